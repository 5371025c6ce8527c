// A table's keys on a canvas: all of them if they fit, or else the whole table as a strip above a
// zoomed window.

import { html, type TemplateResult } from "lit/html.js";
import type { Lane } from "../element/player.ts";
import type { Cell, Grid, Table } from "../engine/types.ts";
import { formatCount } from "../text/format.ts";

import type { Layout, Spot } from "./key_layouts.ts";
import { clamp, drawOverview, heatOf, isStored } from "./parts.ts";
import { draw, type Pen } from "./pen.ts";
import type { Scene, View } from "./registry.ts";

const ARRIVE_MS = 260;
const LEAVE_MS = 1100;
// Rounded corners are slow to draw, and too small to see at this size.
const LARGEST_PLAIN = 9;
const STRIP_HEIGHT = 30;
const WINDOW_TOP = 54;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

// LFU counters climb so slowly that, on their full scale, every key would be the same shade.
function stretchHeat(cells: Cell[]): void {
  const heats = cells.filter(isStored).map(({ heat }) => heat);
  const low = Math.min(...heats);
  const range = Math.max(...heats) - low;
  for (const cell of cells) cell.heat = clamp((cell.heat - low) / range) ** 0.7;
}

export class KeyCanvas implements View {
  private readonly canvas = document.createElement("canvas");
  private readonly table: Table;
  private readonly layout: Layout;
  private spots = new Map<number, Spot>();
  private grid: Grid | undefined;
  private painted: Grid | undefined;
  private paintedAt = 0;
  private movingUntil = 0;
  private room = 0;
  private pannedAt: number | undefined;
  private start = 0;
  private pointed: number | undefined;
  private chosen: number | undefined;

  constructor(table: Table, layout: Layout) {
    this.table = table;
    this.layout = layout;
  }

  render(lane: Lane, scene: Scene): TemplateResult {
    const { words } = scene;
    const grid = this.look(lane, scene);
    const { start, buckets } = grid.window;
    this.chosen = scene.selected === undefined ? undefined : lane.lab.key(scene.selected)?.key;
    const title = words.tables[this.table];
    const facts = [
      words.keyCount(formatCount(grid.keys)),
      grid.db > 0 || lane.frame.databases.length > 1 ? `db ${grid.db}` : "",
      this.zoomed
        ? words.zoom(
            formatCount(start),
            formatCount(start + buckets - 1),
            formatCount(grid.buckets),
          )
        : "",
      this.table === "expires" && !this.zoomed ? words.bucketCount(formatCount(grid.buckets)) : "",
      this.zoomed && grid.rehashSplit !== null ? words.rehashing : "",
    ].filter(Boolean);
    const pan = (event: Event): void => {
      this.start = (event.target as HTMLInputElement).valueAsNumber;
      this.pannedAt = lane.frame.time;
      scene.refresh();
    };
    return html`<div class="head"><span class="title">${title}</span><span class="note">${facts.join(" · ")}</span></div>
      <div class="canvas-box">
        ${this.zoomed ? html`<input class="pan" type="range" aria-label=${words.pan} max=${grid.buckets - buckets} step=${buckets} .value=${String(start)} @input=${pan}>` : ""}
        <div class="picker" role="application" tabindex="0" aria-label="${title}. ${words.gridHelp}"
          @pointermove=${(event: PointerEvent) => this.point(this.under(event), scene)}
          @pointerleave=${() => this.point(undefined, scene)}
          @click=${(event: MouseEvent) => this.open(this.under(event)?.cell.key, lane, scene)}
          @keydown=${(event: KeyboardEvent) => this.onKey(event, lane, scene)}>${this.canvas}</div>
        ${this.tip(lane)}
      </div>`;
  }

  paint(scene: Scene): void {
    const { grid } = this;
    if (!grid) return;
    const now = performance.now();
    const fresh = this.painted !== grid;
    // A slow frame can leap past the end of a motion, which must still be drawn finished.
    if (!fresh && (scene.still || this.paintedAt > this.movingUntil)) return;
    this.painted = grid;
    this.paintedAt = now;
    draw(this.canvas, (pen, width, height) => {
      const top = this.zoomed ? WINDOW_TOP : 3;
      const spots = [...this.spots.values()];
      if (fresh)
        this.room = this.layout.place(spots, grid, { top, width, height: height - top - 3 });
      if (this.zoomed) this.drawZoom(pen, grid, scene, width);
      this.layout.drawGround(pen, scene.palette, grid);
      for (const spot of spots) {
        if (!Number.isNaN(spot.x))
          this.drawKey(pen, spot, scene, scene.still ? Infinity : now - spot.since);
      }
    });
  }

  private get zoomed(): boolean {
    return this.grid !== undefined && this.grid.window.buckets < this.grid.buckets;
  }

  private look(lane: Lane, scene: Scene): Grid {
    const { flowing, stepping, speed } = scene.player;
    const width = this.canvas.clientWidth || 800;
    // In play the action leaps about the table, so only a step moves the window.
    const follow = stepping && this.pannedAt !== lane.frame.time;
    const ask = (buckets: number): Grid =>
      lane.lab.grid({
        table: this.table,
        db:
          scene.options.db ??
          (flowing && lane.frame.databases.length > 1 ? this.grid?.db : undefined),
        tiles: width > 560 ? 256 : 64,
        buckets,
        start: follow ? "follow" : this.start - (this.start % buckets),
        fadeSeconds: (speed === "step" ? 1 : speed) * (LEAVE_MS / 1000),
      });
    const wanted = this.layout.buckets(width, this.grid);
    let grid = ask(wanted);
    const fitting = this.layout.buckets(width, grid);
    if (fitting !== wanted) grid = ask(fitting);
    // A rehash empties the old array from its start, which is where the window opens.
    const { keys, bucketsPerTile } = grid.overview;
    if (
      !follow &&
      this.pannedAt === undefined &&
      grid.keys > 0 &&
      !grid.window.cells.some(isStored)
    ) {
      this.start = keys.indexOf(Math.max(...keys)) * bucketsPerTile;
      grid = ask(fitting);
    }
    if (!grid.overview.settled && !flowing && !scene.player.working) scene.refresh();
    this.keep(grid, flowing);
    return grid;
  }

  private keep(grid: Grid, flowing: boolean): void {
    const moved = grid.window.start !== this.grid?.window.start;
    const now = moved ? Number.NEGATIVE_INFINITY : performance.now();
    const before = moved ? undefined : this.spots;
    this.spots = new Map();
    if (grid.heat === "frequency") stretchHeat(grid.window.cells);
    for (const cell of grid.window.cells) {
      const spot = before?.get(cell.key) ?? { cell, since: now, seat: -1, x: 0, y: 0 };
      if (isStored(spot.cell) !== isStored(cell)) spot.since = now;
      spot.cell = cell;
      this.movingUntil = Math.max(
        this.movingUntil,
        spot.since + (isStored(cell) ? ARRIVE_MS : LEAVE_MS) + 50,
      );
      if (!isStored(cell) && flowing && now - spot.since >= LEAVE_MS) {
        Object.assign(spot, { seat: -1, cell: { ...cell, fade: 0 } });
      }
      this.spots.set(cell.key, spot);
    }
    this.grid = grid;
    this.start = grid.window.start;
  }

  private drawZoom(pen: Pen, grid: Grid, scene: Scene, width: number): void {
    const { palette } = scene;
    drawOverview(pen, grid, scene, width, 2, STRIP_HEIGHT);
    const span = Math.max(3, (grid.window.buckets / grid.buckets) * width);
    const left = Math.min((grid.window.start / grid.buckets) * width, width - span);
    const foot = STRIP_HEIGHT + 7;
    pen.path(`M${left} ${foot}h${span}L${width} ${WINDOW_TOP - 3}H0z`, palette.muted, 0.16);
    pen.path(
      `M${left} 0h${span}v${foot}h${-span}zm1.5 1.5v${foot - 3}h${span - 3}v${3 - foot}z`,
      palette.ink,
    );
  }

  private drawKey(pen: Pen, { cell, x, y }: Spot, scene: Scene, ageMs: number): void {
    const { palette, player } = scene;
    const size = this.room * 0.76;
    if (cell.state === "live" || cell.state === "stale") {
      const grown = size * (1 - (1 - clamp(ageMs / ARRIVE_MS)) ** 2);
      const colour = heatOf(cell.heat, scene);
      if (cell.state === "stale") pen.glyph("stale", x, y, grown * 1.16, palette.expiry);
      else if (size > LARGEST_PLAIN) pen.glyph("live", x, y, grown, colour);
      else pen.box(x - grown / 2, y - grown / 2, grown, grown, colour);
    } else if (cell.fade > 0) {
      const colour = { expired: palette.expiry, evicted: palette.eviction, deleted: palette.muted };
      const burst = 1 + 0.7 * (1 - clamp(ageMs / ARRIVE_MS)) ** 2;
      const alpha =
        player.flowing && !scene.still
          ? clamp(2.5 * (1 - ageMs / LEAVE_MS))
          : clamp(cell.fade + 0.3);
      pen.glyph(cell.state, x, y, size * burst * 1.05, colour[cell.state], alpha);
    }
    const ring = this.ringOf(cell, scene);
    if (ring)
      pen.glyph("outline", x, y, this.room * (cell.current && player.stepping ? 1.3 : 1.04), ring);
  }

  private ringOf({ key, mark, current, state }: Cell, { palette, player }: Scene): string | null {
    if (key === this.chosen || key === this.pointed) return palette.ink;
    if (mark === "pooled" && (state === "live" || state === "stale")) return palette.eviction;
    // Samples come and go too fast to follow at ordinary speeds.
    if (!player.stepping && Number(player.speed) >= 0.1) return null;
    if (mark === "victim") return palette.eviction;
    const { narration } = player.lead.frame;
    const inPlay = narration.at(-1)?.topic === "eviction" ? "sampled" : "examined";
    return current || mark === inPlay ? palette.ink : null;
  }

  private tip(lane: Lane): unknown {
    const spot = this.spots.get(this.pointed ?? -1);
    if (!spot || Number.isNaN(spot.x)) return "";
    const left = clamp(spot.x, 50, this.canvas.clientWidth - 50);
    const place = `left:${left}px;top:${spot.y - this.room / 2 - 4}px`;
    return html`<span class="tip" .style=${place}>${lane.lab.key(spot.cell.key)?.name}</span>`;
  }

  private nearest(x: number, y: number, among: (spot: Spot) => boolean): Spot | undefined {
    const distance = (spot: Spot): number => Math.hypot(spot.x - x, spot.y - y);
    const spots = [...this.spots.values()].filter((spot) => !Number.isNaN(spot.x) && among(spot));
    return spots.sort((a, b) => distance(a) - distance(b))[0];
  }

  // A finger covers more than one small key, so the nearest is near enough.
  private under({ offsetX: x, offsetY: y }: MouseEvent): Spot | undefined {
    return this.nearest(
      x,
      y,
      (spot) => Math.hypot(spot.x - x, spot.y - y) < Math.max(18, this.room),
    );
  }

  private point(spot: Spot | undefined, scene: Scene): void {
    if (spot?.cell.key === this.pointed) return;
    this.pointed = spot?.cell.key;
    scene.refresh();
  }

  private open(key: number | undefined, lane: Lane, scene: Scene): void {
    if (key !== undefined) scene.select(key, lane, this);
  }

  private onKey(event: KeyboardEvent, lane: Lane, scene: Scene): void {
    const arrow = ARROWS[event.key];
    if (!arrow && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!arrow) {
      this.open(this.pointed, lane, scene);
      return;
    }
    const from = this.spots.get(this.pointed ?? -1);
    const [dx, dy] = arrow;
    const next =
      from && !Number.isNaN(from.x)
        ? this.nearest(from.x, from.y, ({ x, y }) => (x - from.x) * dx + (y - from.y) * dy > 1)
        : this.nearest(0, 0, () => true);
    if (!next) return;
    this.point(next, scene);
    scene.announce(`${lane.lab.key(next.cell.key)?.name}, ${scene.words.states[next.cell.state]}`);
  }
}
