// What a chapter declares once for both languages: its figures, and the facts that its prose quotes.

import type { Deed } from "../src/element/options.ts";
import type {
  Config,
  Counters,
  Frame,
  Lab,
  SettingValue,
  Text,
  Timeline,
} from "../src/engine/types.ts";

/** A figure as it stands: its first run, and a frame for each run compared. */
export interface Seen {
  lab: Lab;
  frame: Frame;
  frames: Frame[];
}

/** Something that a reader does: press an action's button, choose a value, or play to the end. */
export type Move = { press: number } | { choose: string; value: SettingValue } | "end";

export interface Figure {
  /** A built-in scenario, as the command line names it. */
  scenario: string;
  settings?: Config;
  compare?: { label: Text; settings: Config }[];
  /** Each setting that the reader may change, with its choices. A change restarts the run. */
  controls?: Record<string, SettingValue[]>;
  actions?: { label?: Text; deed: Deed }[];
  stats?: (string | { label: Text; path: string })[];
  charts?: (keyof Timeline)[];
  start?: number;
  /** The element's other attributes. */
  show: Record<string, string | number>;
  /** When the answer is out, or the goal reached. By default, at the end of the run. */
  done?(seen: Seen): boolean;
  /** One way to get there. By default, playing to the end. */
  moves?: Move[];
  /** For the command line: a variant that scripts the reader's commands, and further options. */
  terminal?: { variant?: string; options?: string };
}

export interface Trial {
  /** Which of the compared runs; by default the first. */
  lane?: number;
  settings?: Config;
  /** By default, playing to the end. */
  moves?: Move[];
}

/** Runs figures on the core while the site is built. */
export interface Bench {
  run(figure: Figure, trial?: Trial): Seen;
  /** A number in the figure's scenario, such as a stream's `keys` or `rate`. */
  given(figure: Figure, stream: string, field: string): number;
}

export interface Chapter {
  /** Names its pages and their sources. */
  slug: string;
  figures: Record<string, Figure>;
  /** What `{name}` stands for in the prose. Throws if a claim of the prose does not hold. */
  measure(bench: Bench): Record<string, string>;
}

export const text = (en: string, zh: string): Text => ({ en, zh });

export const presses = (...buttons: number[]): Move[] => buttons.map((press) => ({ press }));

/** Chooses each value, then plays to the end. */
export const tries = (settings: Config): Move[] => [
  ...Object.entries(settings).map(([choose, value]) => ({ choose, value })),
  "end",
];

export function isDone(figure: Figure, seen: Seen): boolean {
  return figure.done?.(seen) ?? seen.frames.every((frame) => frame.ended);
}

export function claim(holds: boolean, what: string): void {
  if (!holds) throw new Error(`The prose says that ${what}, and the core disagrees.`);
}

/** One counter of one class of keys. A class is listed only once a key of it has been used. */
export function ofClass(
  frame: Frame,
  name: string,
  counter: Exclude<keyof Counters, "misses_by_cause">,
): number {
  return frame.classes.find((row) => row.name === name)?.[counter] ?? 0;
}
