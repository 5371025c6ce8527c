// Where each key of a window is drawn.

import type { Cell, Grid } from "../engine/types.ts";
import { clamp, isStored } from "./parts.ts";
import type { Palette, Pen } from "./pen.ts";

/** A key on screen. */
export interface Spot {
  cell: Cell;
  /** When it took its present state, on the page's clock. */
  since: number;
  /** Its place in a packed grid; -1 if it has none. */
  seat: number;
  x: number;
  y: number;
}

export interface Area {
  top: number;
  width: number;
  height: number;
}

export interface Layout {
  /** How many buckets to ask for, given the table as it was last seen. */
  buckets(width: number, last: Grid | undefined): number;
  /** Sets each spot's position, and returns the room that one key has. */
  place(spots: Spot[], grid: Grid, area: Area): number;
  drawGround(pen: Pen, palette: Palette, grid: Grid): void;
}

const WIDE = 560;
const LARGEST_CELL = 32;
const MOST_BUCKETS = 4096;

/** Keys keep their seats for life, and a newcomer takes a seat that has been left. */
export class PackedLayout implements Layout {
  private seats = 0;
  private tableSize = 0;
  private columns = 1;
  private across = 1;
  private down = 1;
  private top = 0;
  private rows = 0;
  private empty: number[] = [];

  buckets(width: number, last: Grid | undefined): number {
    const mostKeys = width > WIDE ? 1200 : 640;
    if (!last) return 256;
    if (last.keys <= mostKeys) return MOST_BUCKETS;
    // During a rehash, either array may hold nearly all the keys.
    const { buckets, rehashSplit: split } = last;
    const fitting =
      ((mostKeys / 2) * (split === null ? buckets : Math.min(split, buckets - split))) / last.keys;
    return clamp(2 ** Math.floor(Math.log2(fitting)), 16, MOST_BUCKETS);
  }

  place(spots: Spot[], grid: Grid, area: Area): number {
    // A window on a resized table holds other keys than it did.
    if (grid.buckets !== this.tableSize && grid.window.buckets < grid.buckets) this.seats = 0;
    this.tableSize = grid.buckets;
    const stored = spots.filter(({ cell }) => isStored(cell));
    // Some room is spare, so that a removed key can be seen leaving.
    if (stored.length * 1.03 > this.seats)
      this.seats = Math.ceil(stored.length * (this.seats > 0 ? 1.2 : 1.12));
    this.fit(area);
    const taken = new Map(spots.map((spot) => [spot.seat, spot]));
    const all = Array.from({ length: this.rows * this.columns }, (_, seat) => seat);
    const free = all.filter((seat) => !taken.has(seat)).reverse();
    const leaving = spots
      .filter((spot) => !isStored(spot.cell) && spot.seat >= 0 && spot.seat < all.length)
      .sort((a, b) => b.since - a.since);
    const seated = ({ seat }: Spot): boolean => seat >= 0 && seat < all.length;
    let spare = free.length - stored.filter((spot) => !seated(spot)).length;
    for (const spot of spots) {
      if (seated(spot)) continue;
      if (!isStored(spot.cell) && (spot.cell.fade === 0 || --spare < 0)) continue;
      const gone = free.length > 0 ? undefined : leaving.pop();
      spot.seat = gone?.seat ?? free.pop() ?? -1;
      if (gone) gone.seat = -1;
    }
    for (const spot of spots) {
      if (!isStored(spot.cell) && spot.seat >= all.length) spot.seat = -1;
      [spot.x, spot.y] = spot.seat < 0 ? [Number.NaN, Number.NaN] : this.centre(spot.seat);
    }
    this.empty = free;
    return Math.min(this.across, this.down);
  }

  drawGround(pen: Pen, palette: Palette): void {
    for (const seat of this.empty) {
      const [x, y] = this.centre(seat);
      pen.box(x - 1, y - 1, 2, 2, palette.rule);
    }
  }

  // The largest cells that give enough seats.
  private fit({ top, width, height }: Area): void {
    const seats = Math.max(this.seats, (width * height) / LARGEST_CELL ** 2);
    this.rows = Math.max(1, Math.round(Math.sqrt((seats * height) / width)));
    this.columns = Math.ceil(seats / this.rows);
    this.across = width / this.columns;
    this.down = height / this.rows;
    this.top = top;
  }

  private centre(seat: number): [number, number] {
    const row = Math.floor(seat / this.columns);
    const column = seat % this.columns;
    return [(column + 0.5) * this.across, this.top + (row + 0.5) * this.down];
  }
}

/** The table as it is in memory: a row of buckets, each with its chain standing on it. */
export class ChainLayout implements Layout {
  private columns = 1;
  private pitch = 1;
  private shelf = 1;
  private top = 0;

  buckets(width: number): number {
    return width > WIDE ? 128 : 64;
  }

  place(spots: Spot[], { window }: Grid, area: Area): number {
    const half = window.buckets > 16 ? window.buckets / 2 : window.buckets;
    this.columns = Math.max(
      4,
      Math.ceil(area.width > WIDE ? Math.max(half, Math.min(32, window.buckets)) : half),
    );
    this.pitch = area.width / this.columns;
    this.shelf = area.height / Math.max(1, Math.ceil(window.buckets / this.columns));
    this.top = area.top;
    const longest = Math.max(4, ...spots.map(({ cell }) => cell.depth + 1));
    const size = Math.min(this.pitch, 30, (this.shelf - 16) / longest);
    for (const spot of spots) {
      const [x, floor] = this.foot(spot.cell.bucket - window.start);
      spot.x = x;
      spot.y = floor - (spot.cell.depth + 0.5) * size - 1;
    }
    return size;
  }

  drawGround(pen: Pen, palette: Palette, { window, focus, rehashSplit }: Grid): void {
    for (let index = 0; index < window.buckets; ++index) {
      const [x, floor] = this.foot(index);
      const bucket = window.start + index;
      const inNewArray = bucket >= (rehashSplit ?? Infinity);
      const colour = bucket === focus ? palette.ink : inNewArray ? palette.muted : palette.rule;
      pen.box(x - this.pitch / 2 + 1, floor, this.pitch - 2, 3, colour);
      if (bucket === focus) pen.path(`M${x} ${floor + 4}l5 7h-10z`, palette.ink);
    }
  }

  private foot(index: number): [number, number] {
    const row = Math.floor(index / this.columns);
    return [((index % this.columns) + 0.5) * this.pitch, this.top + (row + 1) * this.shelf - 12];
  }
}
