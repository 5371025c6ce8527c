// What the playground's figure is showing, and the ways to replace it.

import { textOf } from "../element/errors.ts";
import type { EvictLab } from "../element/evict_lab.ts";
import type {
  Engine,
  Frame,
  Language,
  RunOptions,
  Saved,
  ScenarioSummary,
} from "../engine/types.ts";
import { isLimited } from "../views/parts.ts";
import { encodeLink, type LinkState } from "./link.ts";
import { VIEWS } from "./views.ts";
import { PLAYGROUND_WORDS, type PlaygroundWords } from "./words.ts";

export interface Tab {
  render(): unknown;
}

export class Bench {
  readonly engine: Engine;
  readonly scenarios: ScenarioSummary[];
  readonly figure: EvictLab;
  readonly language: Language;
  readonly words: PlaygroundWords;
  readonly redraw: () => void;
  /** A built-in scenario's name, or a scenario's JSON. */
  source = "";
  compare = "";
  /** Why the last request was refused. */
  problem = "";
  /** Names that the reader has set. Others, such as an "auto" budget, only follow from them. */
  readonly touched = new Set<string>();
  private usual: Frame["settings"] = {};

  constructor(engine: Engine, figure: EvictLab, language: Language, redraw: () => void) {
    this.engine = engine;
    this.scenarios = engine.scenarios();
    this.figure = figure;
    this.language = language;
    this.words = PLAYGROUND_WORDS[language];
    this.redraw = redraw;
  }

  get isBuiltIn(): boolean {
    return !this.source.startsWith("{");
  }

  /** The settings that differ from the scenario's own, apart from those being compared. */
  changedSettings(): Record<string, string> {
    const [lead, ...others] = this.figure.frames;
    const changed = Object.entries(lead?.settings ?? {}).filter(
      ([name, { text }]) =>
        this.touched.has(name) &&
        text !== this.usual[name]?.text &&
        others.every((frame) => frame.settings[name]?.text === text),
    );
    return Object.fromEntries(changed.map(([name, { text }]) => [name, text]));
  }

  /** The scenario as JSON, with the reader's settings in it. */
  scenarioText(): string {
    const text = this.isBuiltIn ? this.engine.scenario(this.source) : this.source;
    const changed = this.changedSettings();
    if (Object.keys(changed).length === 0) return text;
    const scenario = JSON.parse(text);
    return JSON.stringify({ ...scenario, settings: { ...scenario.settings, ...changed } }, null, 2);
  }

  saved(): Saved | undefined {
    return this.figure.labs[0]?.save();
  }

  /** Starts a run, unless the engine refuses it: then the present one goes on. */
  open(source: string, compare = this.compare): boolean {
    return this.attempt(() => {
      this.adopt(source, compare);
      this.show({ scenario: source, compare, speed: "", autoplay: "true" });
    });
  }

  /** The same for text that the reader wrote, which must never be taken for a URL. */
  openJson(text: string): void {
    let tidy = "";
    if (this.attempt(() => (tidy = this.engine.scenario(text)))) this.open(tidy);
  }

  restore({ source, saved, touched, compare, speed }: LinkState): boolean {
    return this.attempt(() => {
      this.trial({ scenario: saved });
      this.adopt(source, compare);
      for (const name of touched.split(",")) this.touched.add(name);
      this.show({ scenario: saved, compare, speed, autoplay: "" });
    });
  }

  async link(): Promise<string> {
    const { source, compare } = this;
    return encodeLink({
      source,
      compare,
      touched: [...this.touched].join(),
      saved: this.saved()?.scenario ?? "",
      speed: String(this.figure.pace),
    });
  }

  attempt(act: () => void): boolean {
    this.problem = "";
    try {
      act();
    } catch (error) {
      this.problem = textOf(error)[this.language];
    }
    this.redraw();
    return this.problem === "";
  }

  /** Throws what the figure would have shown in its place. */
  trial(options: RunOptions): Frame {
    const lab = this.engine.createLab(options);
    const frame = lab.frame({ tiles: 0, buckets: 0 });
    lab.dispose();
    return frame;
  }

  private adopt(source: string, compare: string): void {
    const frame = this.trial({ scenario: source });
    this.usual = frame.settings;
    this.show({
      views: compare ? VIEWS.compared : VIEWS.alone,
      charts: `hit_ratio,used_memory,stale_keys${isLimited(frame) ? "" : ",stall_ms"}`,
    });
    this.source = source.trim().startsWith("{") ? this.engine.scenario(source) : source;
    this.compare = compare;
    this.touched.clear();
  }

  private show(attributes: Record<string, string>): void {
    for (const [name, value] of Object.entries(attributes)) {
      if (value) this.figure.setAttribute(name, value);
      else this.figure.removeAttribute(name);
    }
  }
}
