// To add a view, put NAME.view.ts in this folder and export a ViewKind from it. A NAME.css here is
// added to the element's style sheet.

import type { Options } from "../element/options.ts";
import type { Lane, Player } from "../element/player.ts";
import type { Language, Step } from "../engine/types.ts";
import type { Words } from "../text/words.ts";
import type { Palette } from "./pen.ts";

export type Topic = "expiry" | "eviction";

/** The figure, as its views see it. */
export interface Scene {
  readonly player: Player;
  readonly options: Options;
  readonly language: Language;
  readonly words: Words;
  readonly palette: Palette;
  /** Motions are to be skipped, as when the reader prefers reduced motion. */
  readonly still: boolean;
  /** The mechanisms that its views show. */
  readonly topics: Topic[];
  /** The name of the key whose story is open. */
  readonly selected: string | undefined;
  select(key: number | string, lane: Lane, view?: View): void;
  step(kind: Step): void;
  /** Says something to a screen reader. */
  announce(text: string): void;
  refresh(): void;
}

export interface View {
  /** A Lit template. Called about ten times a second in play, and after every change. */
  render(lane: Lane, scene: Scene): unknown;
  /** Draws on a canvas: after each render, and on every animation frame while things move. */
  paint?(scene: Scene): void;
}

export interface ViewKind {
  name: string;
  topic?: Topic;
  /** In pixels, held for it from the start. */
  height: number;
  /** Two such views share a row where there is room. */
  half?: boolean;
  /** One view serves all the compared runs. Otherwise each has its own. */
  shared?: boolean;
  create(): View;
  /** Shown once, under all the compared runs. */
  legend?(scene: Scene): unknown;
}

const modules = import.meta.glob<Record<string, ViewKind>>("./*.view.ts", { eager: true });

export const VIEWS = new Map(
  Object.values(modules)
    .flatMap((module) => Object.values(module))
    .map((kind) => [kind.name, kind]),
);

export const VIEW_STYLES = Object.values(
  import.meta.glob<string>("./*.css", { eager: true, query: "?inline", import: "default" }),
);
