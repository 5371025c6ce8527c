// A loaded figure: its runs, its views, and what the reader does to them.

import { html, noChange, type TemplateResult } from "lit/html.js";
import type { Engine, Language, Step, Text } from "../engine/types.ts";
import { WORDS, type Words } from "../text/words.ts";
import { laneKey } from "../views/lines.ts";
import type { Palette } from "../views/pen.ts";
import type { Scene, Topic, View, ViewKind } from "../views/registry.ts";
import { Controls } from "./controls.ts";
import { textOf } from "./errors.ts";
import { prefersStill } from "./host.ts";
import { layOut, viewKinds } from "./layout.ts";
import type { Deed, Options } from "./options.ts";
import { type Lane, Player } from "./player.ts";
import { StoryPanel } from "./story.ts";
import { renderTransport } from "./transport.ts";
import { Turns } from "./turns.ts";

/** What a figure needs from its element. */
export interface Surroundings {
  language(): Language;
  palette(): Palette;
  /** Nobody is watching: the figure is off screen, or being exported. */
  unwatched(): boolean;
  /** Asks for a redraw on the next animation frame. */
  wake(): void;
  emit(type: string, detail: object): void;
}

export class Figure implements Scene {
  readonly player: Player;
  options!: Options;
  topics: Topic[] = [];
  still = prefersStill();
  /** Whether the last render took new frames from the runs. */
  looked = false;
  private readonly turns = new Turns();
  private readonly engine: Engine;
  private readonly surroundings: Surroundings;
  private kinds: ViewKind[] = [];
  /** By row, then by run. */
  private views: View[][] = [];
  private controls!: Controls;
  private story: StoryPanel | undefined;
  private notice: Text[] = [];
  private spoken = "";
  private speakNarration = false;

  constructor(
    engine: Engine,
    scenario: string | undefined,
    options: Options,
    surroundings: Surroundings,
  ) {
    this.engine = engine;
    this.surroundings = surroundings;
    this.player = new Player(engine, scenario, options);
  }

  get language(): Language {
    return this.surroundings.language();
  }
  get words(): Words {
    return WORDS[this.language];
  }
  get palette(): Palette {
    return this.surroundings.palette();
  }
  get selected(): string | undefined {
    return this.story?.name;
  }

  /** Takes up the options that need no new run. Throws FigureError. */
  configure(options: Options): void {
    const { player } = this;
    const before: Options | undefined = this.options;
    this.options = options;
    const kinds = viewKinds(options, player.lead.frame);
    if (kinds.length !== this.kinds.length || kinds.some((kind, row) => kind !== this.kinds[row])) {
      this.kinds = kinds;
      this.createViews();
    }
    this.topics = [...new Set(kinds.flatMap((kind) => kind.topic ?? []))];
    this.controls = new Controls(this, this.engine.settings(), (name, value) =>
      this.attempt(() => this.set(name, value)),
    );
    const alone = this.topics.length === 1 ? this.topics[0] : "decision";
    player.stepBy =
      options.stepBy ?? (alone === "eviction" ? "eviction-decision" : (alone as Step));
    if (options.speed !== undefined && options.speed !== before?.speed)
      player.speed = options.speed;
    if (options.autoplay !== (before?.autoplay ?? false))
      player.playing = options.autoplay && !prefersStill();
  }

  play(): void {
    this.player.play();
    this.moved();
  }

  pause(): void {
    this.player.pause();
    this.refresh();
  }

  step(kind: Step | "back" = this.player.stepBy): void {
    this.player.playing = false;
    this.player.step(kind);
    this.speakNarration = true;
    this.moved();
  }

  seek(time: number): void {
    this.player.playing = false;
    this.player.seek(time);
    this.moved();
  }

  reset(): void {
    this.player.reset(this.options.changes !== "live");
    this.story = undefined;
    this.createViews();
    this.moved();
  }

  /** Throws the engine's error for a bad name or value. */
  set(name: string, value: string): void {
    const { changes } = this.options;
    if (changes === "restart") this.player.lanes.forEach(({ lab }) => void lab.reset(true));
    this.notice = this.player.set(name, value, changes !== "live");
    if (changes === "restart") {
      this.player.rewind();
      this.player.playing = true;
    }
    this.surroundings.emit("evict-change", { name, value });
    this.refresh();
  }

  select(key: number | string, lane: Lane = this.player.lead, view?: View): void {
    const found = lane.lab.key(key);
    if (!found) return;
    this.player.pause();
    this.story = new StoryPanel(found.key, found.name, lane, view);
    this.surroundings.emit("evict-select", { name: found.name });
    this.announce(`${this.words.story} ${found.name}`);
  }

  closeStory(): void {
    this.story = undefined;
    this.refresh();
  }

  announce(text: string): void {
    this.spoken = text;
    this.refresh();
  }

  refresh(): void {
    this.surroundings.wake();
  }

  /** With `inTurns`, only the parts that are due change, which spreads the work over frames. */
  render(inTurns: boolean): TemplateResult {
    const { player, options, story, language } = this;
    const due = this.turns.take(this.kinds.length + 1, inTurns);
    const frameIsDue = due.includes(0);
    this.still = prefersStill() || this.surroundings.unwatched();
    this.looked = frameIsDue;
    if (frameIsDue) for (const lane of player.lanes) lane.look();
    if (this.speakNarration && !player.working) {
      this.speakNarration = false;
      this.spoken = player.lead.frame.narration.at(-1)?.text[language] ?? "";
    }
    const storyRow = this.views.findIndex((row) => row.some((view) => view === story?.origin));
    const buttons = options.actions.map(
      ({ label, deed }, index) =>
        html`<button type="button" part="action" class="button ${index === 0 ? "primary" : ""}" @click=${() => this.attempt(() => this.perform(deed))}>${label}</button>`,
    );
    const boxes = layOut(options, this.kinds, {
      view: (_, row, lane) =>
        due.includes(row + 1)
          ? this.views[row]?.[lane]?.render(player.lanes[lane] as Lane, this)
          : noChange,
      legend: (kind) => (frameIsDue ? kind.legend?.(this) : noChange),
      after: (row) => (row === storyRow ? story?.render(this, () => this.closeStory()) : ""),
      laneLabel: (lane) => html`${laneKey(lane)}${player.lanes[lane]?.label}`,
      controls: frameIsDue ? this.controls.render() : noChange,
      actions: buttons,
      transport: frameIsDue ? renderTransport(this) : noChange,
    });
    return html`${boxes}<div class="notice" role="status">${this.notice.map((text) => html`<p>${text[language]}</p>`)}</div>
      <div class="unseen" role="status">${this.spoken}</div>`;
  }

  paint(): void {
    for (const view of this.views.flat()) view.paint?.(this);
  }

  private createViews(): void {
    const { lanes } = this.player;
    this.views = this.kinds.map((kind) =>
      kind.shared ? [kind.create()] : lanes.map(() => kind.create()),
    );
  }

  private moved(): void {
    this.notice = [];
    this.refresh();
  }

  // A reader's slip is worth a sentence, not the whole figure.
  private attempt(act: () => void): void {
    try {
      act();
    } catch (error) {
      this.notice = [textOf(error)];
    }
    this.refresh();
  }

  private perform(deed: Deed): void {
    const { player } = this;
    if (deed.op === "step") this.step(deed.kind);
    else if (deed.op === "wait") this.seek((player.goal ?? player.lead.lab.time) + deed.seconds);
    else {
      player.stepping = !player.flowing;
      this.notice = player.lanes.map(({ lab, label }) => {
        const { en, zh } = lab.act(deed);
        return label ? { en: `${label}: ${en}`, zh: `${label}：${zh}` } : { en, zh };
      });
    }
  }
}
