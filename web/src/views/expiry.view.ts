// One expire cycle, stage by stage. In play it replays a recent cycle slowly enough to follow.

import { keyed } from "lit/directives/keyed.js";
import { html, type TemplateResult } from "lit/html.js";
import type { Lane } from "../element/player.ts";
import type { Cycle, Grid } from "../engine/types.ts";
import { formatClock, formatCount, formatMs } from "../text/format.ts";
import { icon } from "./glyphs.ts";
import { drawOverview, Held, panelHead, percent, stage } from "./parts.ts";
import { draw } from "./pen.ts";
import type { Scene, View, ViewKind } from "./registry.ts";

const HOLD_MS = 2600;
const WALK_MS = 1100;
const GLIDE_MS = 400;

interface Moment {
  cycle: Cycle;
  grid: Grid;
}

const NO_CYCLE: Cycle = {
  time: -1,
  fast: false,
  walk: "cursor",
  running: false,
  timedOut: false,
  budgetMs: 0,
  usedMs: 0,
  wanted: 20,
  repeatPercent: 0,
  roundCount: 0,
  sampled: 0,
  expired: 0,
  rounds: [],
  picks: [],
  cursor: null,
  verdict: null,
};

class Expiry implements View {
  private readonly canvas = document.createElement("canvas");
  private readonly held = new Held<Moment | null>(HOLD_MS);
  private shown: Moment | null = null;
  private painted: Moment | null = null;
  private beganAt = 0;
  private shownAt = 0;
  private cursorX = 0;

  render(lane: Lane, scene: Scene): TemplateResult {
    const { words } = scene;
    const mode = lane.frame.settings.expiry?.text ?? "";
    const runs = mode.includes("periodic");
    const latest = runs ? lane.frame.cycle : null;
    const db = latest?.rounds.at(-1)?.db;
    const grid = lane.lab.grid({ table: "expires", db, tiles: 128, buckets: 0 });
    const burst = (latest?.expired ?? 0) > 10 * ((this.shown?.cycle.expired ?? 0) + 5);
    const shown = this.held.take(latest && { cycle: latest, grid }, scene, burst);
    if (shown && shown.cycle.time !== this.shown?.cycle.time) this.beganAt = performance.now();
    if (!scene.player.flowing) this.shownAt = performance.now();
    this.shown = shown ?? { cycle: NO_CYCLE, grid };
    const { cycle } = this.shown;

    const picks = cycle.picks.slice(0, this.picksShown(cycle, scene));
    const settled = picks.length === cycle.picks.length;
    const dead = picks.filter((pick) => pick.dead).length;
    const slots = Array.from({ length: Math.max(cycle.wanted, cycle.picks.length) }, (_, index) => {
      const pick = picks[index];
      return pick
        ? html`<span title=${pick.name}>${icon(pick.dead ? "stale" : "live")}</span>`
        : html`<i></i>`;
    });
    const idle = runs ? words.noCycle : words.cycleOff(mode);
    const verdict = shown ? (settled ? cycle.verdict?.[scene.language] : "") : idle;
    const threshold = shown
      ? cycle.repeatPercent
      : (lane.frame.settings["expire-repeat-percent"]?.value ?? 0);

    const button = html`<button type="button" class="button small" aria-label=${words.stepCycle} ?disabled=${!runs} @click=${() => scene.step("expiry")}>${icon("step")}${words.step}</button>`;
    return html`${panelHead(html`${icon("stale")}${words.topics.expiry}`, shown ? words.cycleAt(cycle.fast, formatClock(cycle.time, 3)) : "", button)}
      ${stage(1, words.walk[cycle.walk], words.keyCount(formatCount(this.shown.grid.keys)), html`<div class="dict">${this.canvas}</div>`)}
      ${stage(2, words.check, shown ? words.deadOf(dead, picks.length) : "", html`<div class="picks">${keyed(cycle.time, slots)}</div>`)}
      ${stage(
        3,
        words.test(threshold),
        shown ? words.round(formatCount(Math.max(1, cycle.roundCount))) : "",
        html`<div class="meter"><i class="part-dead" .style=${`width:${percent(dead / Math.max(cycle.running ? cycle.wanted : 1, cycle.picks.length))}`}></i><i class="limit" .style=${`left:${percent(threshold / 100)}`}></i></div>
          <p class="verdict">${verdict}</p>`,
      )}
      ${stage(
        4,
        words.budget,
        shown ? words.spent(formatMs(cycle.usedMs), formatMs(cycle.budgetMs)) : "",
        html`<div class="meter thin"><i class="part-budget" .style=${`width:${percent(settled ? cycle.usedMs / cycle.budgetMs : 0)}`}></i></div>`,
      )}`;
  }

  paint(scene: Scene): void {
    if (!this.shown) return;
    const { cycle, grid } = this.shown;
    const { palette } = scene;
    const walking = performance.now() - Math.max(this.beganAt + WALK_MS, this.shownAt) < GLIDE_MS;
    if (this.painted === this.shown && !walking) return;
    this.painted = this.shown;
    draw(this.canvas, (pen, width, height) => {
      drawOverview(pen, grid, scene, width, 18, height - 23);
      const { bucketsPerTile, keys } = grid.overview;
      const xOf = (bucket: number): number =>
        Math.min(width - 3, ((Math.floor(bucket / bucketsPerTile) + 0.5) / keys.length) * width);
      const picks = cycle.picks.slice(0, this.picksShown(cycle, scene));
      for (const { bucket, dead } of picks) {
        pen.glyph(
          dead ? "stale" : "live",
          xOf(bucket),
          13,
          dead ? 8 : 5,
          dead ? palette.expiry : palette.live,
        );
      }
      const last = picks.at(-1);
      if (!last) return;
      this.cursorX += (xOf(last.bucket) - this.cursorX) * (scene.still ? 1 : 0.45);
      pen.glyph("cursor", this.cursorX, 3, 10, palette.ink);
    });
  }

  private picksShown({ picks }: Cycle, scene: Scene): number {
    if (!scene.player.flowing || scene.still) return picks.length;
    return Math.ceil((picks.length * (performance.now() - this.beganAt)) / WALK_MS);
  }
}

export const expiry: ViewKind = {
  name: "expiry",
  topic: "expiry",
  height: 276,
  half: true,
  create: () => new Expiry(),
};
