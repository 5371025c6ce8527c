// Turns the engine's flat figures into the shapes of types.ts. core/watch/lab_json.h gives their
// order. `numbers` is a view of the engine's memory, so everything kept is copied.

import type { Cell, CellMark, CellState, Grid, Survivors, Timeline } from "./types.ts";

// In the order of the enumerations in core/watch/grid.h.
const STATES: CellState[] = ["live", "stale", "expired", "evicted", "deleted"];
const MARKS: CellMark[] = ["none", "read", "written", "examined", "pooled", "sampled", "victim"];
const OVERVIEW_COLUMNS = 5;

export interface GridHeading extends Omit<Grid, "overview" | "window"> {
  tiles: number;
  bucketsPerTile: number;
  settled: boolean;
  windowStart: number;
  windowBuckets: number;
  names: string[];
}

function columnOf(numbers: Float64Array, index: number, length: number): Float64Array {
  return numbers.subarray(index * length, (index + 1) * length);
}

function decodeCells(rows: Float64Array, names: string[]): Cell[] {
  const cells: Cell[] = [];
  let at = 0;
  const next = (): number => rows[at++] as number;
  const orNull = (value: number): number | null => (Number.isNaN(value) ? null : value);
  while (at < rows.length) {
    cells.push({
      name: names[cells.length],
      key: next(),
      bucket: next(),
      depth: next(),
      state: STATES[next()] as CellState,
      mark: MARKS[next()] as CellMark,
      current: next() === 1,
      heat: next(),
      fade: next(),
      class: next(),
      ttl: orNull(next()),
      counter: orNull(next()),
      idle: next(),
    });
  }
  return cells;
}

export function decodeGrid(heading: GridHeading, numbers: Float64Array): Grid {
  const { tiles, bucketsPerTile, settled, windowStart, windowBuckets, names, ...rest } = heading;
  const column = (index: number): Float32Array => new Float32Array(columnOf(numbers, index, tiles));
  return {
    ...rest,
    overview: {
      bucketsPerTile,
      settled,
      keys: column(0),
      stale: column(1),
      expired: column(2),
      evicted: column(3),
      heat: column(4),
    },
    window: {
      start: windowStart,
      buckets: windowBuckets,
      cells: decodeCells(numbers.subarray(OVERVIEW_COLUMNS * tiles), names),
    },
  };
}

export function decodeTimeline(names: (keyof Timeline)[], numbers: Float64Array): Timeline {
  const copy = numbers.slice();
  const timeline = {} as Timeline;
  names.forEach((name, index) => {
    timeline[name] = columnOf(copy, index, copy.length / names.length);
  });
  return timeline;
}

export function decodeSurvivors(
  heading: Pick<Survivors, "keysPerTile" | "written">,
  numbers: Float64Array,
): Survivors {
  const column = (index: number): Float32Array =>
    new Float32Array(columnOf(numbers, index, numbers.length / 2));
  return { ...heading, kept: column(0), class: column(1) };
}
