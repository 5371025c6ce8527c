// The contract between the C++ core and whatever draws it. Times are seconds since the run began,
// unless a name gives another unit. Every decision here was made by the core.

export type Language = "en" | "zh";
/** Plain text, never markup, in both languages. */
export type Text = Record<Language, string>;

/** Spelt as in redis.conf: "12mb", "allkeys-lru", 10. A bare number counts the setting's unit. */
export type SettingValue = string | number | boolean;
export type Config = Record<string, SettingValue>;

export interface RunOptions {
  /** A built-in scenario's name, a scenario as JSON text or as an object, or `Saved.scenario`. */
  scenario?: string | object;
  /** These win over the scenario's own. */
  settings?: Config;
  seed?: number;
}

export interface ScenarioSummary {
  name: string;
  title: Text;
  description: Text;
  /** Ask for one as "NAME:VARIANT". */
  variants: { name: string; title: Text }[];
}

/** Methods here and on `Lab` throw `EngineError` for bad input, and change nothing. */
export interface Engine {
  scenarios(): ScenarioSummary[];
  /** A scenario as tidy JSON text, to edit. It takes what `RunOptions.scenario` does. */
  scenario(name: string): string;
  /** Every setting, in the order of the reference page. */
  settings(): SettingInfo[];
  /** Two labs with the same scenario and seed see identical traffic, whatever their settings. */
  createLab(options?: RunOptions): Lab;
}

// ---- Settings

export interface SettingInfo {
  name: string;
  group: "redis" | "deployment" | "teaching" | "cost";
  unit: "count" | "percent" | "bytes" | "nanoseconds" | "yes-no" | "choice";
  min: number;
  max: number;
  default: string;
  choices: string[];
  /** Otherwise a change replays the run to the same moment. */
  live: boolean;
  help: Text;
}

export interface SettingState {
  /** The value in force: a number in the setting's unit, or the index of a choice. */
  value: number;
  /** The same, as redis.conf spells it. */
  text: string;
  /** False if the current profile lacks the setting. */
  available: boolean;
  /** The choices that the current profile has; absent unless the unit is "choice". */
  choices?: string[];
}

// ---- The live run

/**
 * "decision" stops at the next thing worth a sentence: a key examined, a round's test, a key
 * sampled, a victim, a request. "expiry" and "eviction-decision" do so for one mechanism only.
 * "round", "cycle", "eviction" and "request" stop when the next one has ended.
 */
export type Step =
  "decision" | "expiry" | "eviction-decision" | "round" | "cycle" | "eviction" | "request";

/** "working": the bound on work was reached first. Make the same call again, next frame. */
export type Progress = "done" | "working" | "ended";

/** Something that the reader does to the server. `key` is a name. */
export type Action =
  | { op: "get" | "del" | "persist"; key: string; times?: number }
  | { op: "set"; key: string; size?: number; ttl?: number }
  | { op: "expire"; key: string; ttl: number }
  | { op: "flushall" };

export interface Saved {
  /** Versioned JSON with the scenario, settings, inputs and time; `createLab` takes it back. */
  scenario: string;
  /** The settings in force that Redis has, as lines of redis.conf. */
  conf: string;
  /** A shell command that repeats the run. */
  command: string;
  /** False if `command` has to leave out some inputs, such as console lines. */
  exact: boolean;
  /** The file that `command` names, if a built-in scenario and flags do not suffice. */
  file: { name: string; text: string } | null;
}

/** Each call does a few milliseconds of work at most, so none blocks a page. */
export interface Lab {
  readonly time: number;
  /** Runs on for `seconds` of virtual time. If "working", it fell short; see `Frame.time`. */
  advance(seconds: number): Progress;
  step(kind?: Step): Progress;
  /** Undoes the last `step`. */
  stepBack(): Progress;
  /**
   * Goes to any moment, replaying the reader's inputs on the way. Time 0 means just after the
   * scenario's keys are preloaded, if that takes no more than a second.
   */
  seek(time: number): Progress;
  /** Goes on with a seek, or with a replay begun by `set` or `createLab`; see `Frame.busy`. */
  resume(): Progress;
  /** Back to time 0, forgetting the reader's inputs. With `keepSettings`, those now in force stay. */
  reset(keepSettings?: boolean): void;
  /**
   * Changes a setting now, dropping any inputs that lay ahead. With `fromStart`, or if the setting
   * is not live, the run is replayed as if it had always been so. Returns notes for the reader.
   */
  set(name: string, value: SettingValue, fromStart?: boolean): Text[];
  /** Returns what happened, in a sentence. */
  act(action: Action): Text;
  /** One line of the console; the reply is as redis-cli prints it. Only if `hasConsole`. */
  command(line: string, language?: Language): string;
  readonly hasConsole: boolean;

  frame(view?: View): Frame;
  grid(view?: View): Grid;
  /** Neighbouring intervals are merged to keep within `mostPoints`. */
  timeline(mostPoints?: number): Timeline;
  /** By `Cell.key` or by name. Null if there has been no such key. */
  key(key: number | string): KeyDetail | null;
  /** Rebuilt by replay, up to the present. Call again while `complete` is false. */
  story(key: number | string): Story;
  /** Which keys are still stored, in order of first writing, in at most `tiles` tiles. */
  survivors(tiles?: number): Survivors;
  /** Figures that need a visit to every key, so ask a few times a second at most. */
  census(): Census;
  /** Not in an embedded figure's engine. */
  save(): Saved;
  /** Frees memory at once. Optional: the garbage collector does it otherwise. */
  dispose(): void;
}

export type Table = "keys" | "expires";

export interface View {
  /** Default: "keys". */
  table?: Table;
  /** Default: the database where the action is. */
  db?: number;
  /** The most tiles in the overview (default 1,024; 0 for none). */
  tiles?: number;
  /** The most buckets in the window (default 256, at most 4,096; 0 for none). */
  buckets?: number;
  /** The window's first bucket, or "follow" (default) to keep the action in it. */
  start?: number | "follow";
  /** Default: "frequency" under an LFU policy, else "recency". */
  heat?: "recency" | "frequency";
  /** For how long, in virtual time, removed keys and marks are shown. Default: 1. */
  fadeSeconds?: number;
}

export interface Frame {
  time: number;
  duration: number;
  /** A seek or replay is unfinished: call `resume()`. */
  busy: boolean;
  ended: boolean;
  /** The mechanism that the run is paused inside, after a step. */
  inside: "cycle" | "eviction" | null;
  title: Text;
  description: Text;
  settings: Record<string, SettingState>;
  grid: Grid;
  /** The current or last one; null before the first. */
  cycle: Cycle | null;
  eviction: Eviction | null;
  memory: Memory;
  /** The latest six lines of each topic, oldest first. */
  narration: Line[];
  totals: Totals;
  /** Indexed by `Cell.class`. */
  classes: (Counters & { name: string })[];
  /** The databases that hold keys. */
  databases: { db: number; keys: number; expires: number }[];
  /** Null unless the `replica` setting is on. */
  replica: { keys: number; used_memory: number; evicted_keys: number } | null;
  /** The reader's inputs, for marks on a scrubber. Some lie ahead after a seek back. */
  inputs: { time: number; label: string }[];
}

// ---- Keys

export type CellState = "live" | "stale" | "expired" | "evicted" | "deleted";
/** A key's part in the current or last round or sample, or in the last request. */
export type CellMark = "none" | "examined" | "sampled" | "pooled" | "victim" | "read" | "written";

export interface Cell {
  key: number;
  /** Only in windows of at most 256 cells. */
  name?: string;
  bucket: number;
  /** Its place among the bucket's cells, from 0. The oldest key comes first. */
  depth: number;
  state: CellState;
  mark: CellMark;
  /** The key of the latest decision. */
  current: boolean;
  /** 0 (cold) to 1 (hot). */
  heat: number;
  /** For a removed key: 1 when it has just gone, falling to 0. */
  fade: number;
  class: number;
  /** Seconds left, negative once stale; null with no deadline. */
  ttl: number | null;
  /** The Morris counter after decay under an LFU policy, else null. */
  counter: number | null;
  /** Seconds since its last use. */
  idle: number;
}

export interface Grid {
  table: Table;
  db: number;
  /** While a table is rehashed, the new array's buckets follow the old one's. */
  buckets: number;
  /** The first bucket of the new array; null unless rehashing. */
  rehashSplit: number | null;
  keys: number;
  heat: "recency" | "frequency";
  /** Tile i sums up the `bucketsPerTile` buckets from i * bucketsPerTile. */
  overview: {
    bucketsPerTile: number;
    /** False while that of a large table lags behind the run: each call brings it nearer. */
    settled: boolean;
    /** Stored keys, stale ones included. */
    keys: Float32Array;
    stale: Float32Array;
    /** Just removed. */
    expired: Float32Array;
    evicted: Float32Array;
    /** The mean of its keys. */
    heat: Float32Array;
  };
  /** Cells are in order of bucket, then depth. */
  window: { start: number; buckets: number; cells: Cell[] };
  /** The bucket of the latest decision in this table. */
  focus: number | null;
}

export interface KeyDetail {
  key: number;
  name: string;
  class: number;
  db: number;
  state: CellState | "absent";
  /** The rest is 0 or null unless the key is stored. */
  bytes: number;
  ttl: number | null;
  idle: number;
  /** The 24 bits as stored. */
  field: number;
  /** Under an LFU policy. `odds` is the chance that the next use raises the counter. */
  lfu: { minute: number; clock: number; counter: number; decayed: number; odds: number } | null;
  /** Otherwise: the stamp, the clock now, and the idle seconds that Redis works out from them. */
  lru: { stamp: number; clock: number; idle: number } | null;
}

export interface Story {
  name: string;
  complete: boolean;
  lines: Line[];
}

export interface Survivors {
  keysPerTile: number;
  written: number;
  /** By tile, oldest first: the share of its keys that are still stored. */
  kept: Float32Array;
  /** By tile: the class of its first key. */
  class: Float32Array;
}

// ---- Expiry

export type RoundOutcome =
  | "repeat"
  | "repeat-empty"
  | "few-dead"
  | "cursor-wrapped"
  | "no-keys-left"
  | "too-sparse"
  | "out-of-time";

export interface Round {
  db: number;
  sampled: number;
  dead: number;
  /** Null while the round is under way. */
  outcome: RoundOutcome | null;
}

export interface Cycle {
  time: number;
  fast: boolean;
  walk: "random" | "cursor";
  running: boolean;
  timedOut: boolean;
  budgetMs: number;
  usedMs: number;
  /** Keys wanted in a round, and the share of dead ones above which it repeats. */
  wanted: number;
  repeatPercent: number;
  roundCount: number;
  sampled: number;
  expired: number;
  /** The latest rounds, oldest first; at most 32. */
  rounds: Round[];
  /** The keys that the latest round has examined so far. */
  picks: { key: number; name: string; bucket: number; dead: boolean }[];
  /** The bucket of the last of them. */
  cursor: number | null;
  /** The latest round's test, in words; null while it is under way. */
  verdict: Text | null;
}

// ---- Eviction

export interface Memory {
  used: number;
  /** 0 for no limit. */
  maxmemory: number;
  maxKeys: number;
  /** These four sum to `used`. */
  idle: number;
  clientBuffers: number;
  keys: number;
  tables: number;
}

export interface Candidate {
  key: number;
  name: string;
  /** In the keys table. */
  bucket: number;
  /** The highest goes first. */
  score: number;
  /** The score for people: "idle 12 s", "counter 5", "3 s left". */
  label: Text;
}

export type EvictionOutcome =
  "enough-freed" | "out-of-time" | "forbidden" | "no-candidates" | "empty-sample";

export interface Eviction {
  time: number;
  /** When it began, in bytes or in keys. */
  used: number;
  limit: number;
  unit: "bytes" | "keys";
  /** The latest sample. */
  sampled: (Candidate & { enteredPool: boolean })[];
  /** Best victim first. `gone`: the key has left since; `fresh`: from the latest sample. */
  pool: (Candidate & { gone: boolean; fresh: boolean })[];
  poolSize: number;
  /**
   * `rank` is its place in true LRU order among `of` candidates: 1 is the least recently used.
   * Among more than 2,048 keys it is an estimate, and not `exact`.
   */
  victim: (Candidate & { rank: number; of: number; exact: boolean }) | null;
  /** Victims by tenth of true LRU order, least recent first. At speed, only some are counted. */
  rankDeciles: number[];
  evicted: number;
  freedBytes: number;
  /** Null while it is under way. */
  outcome: EvictionOutcome | null;
}

// ---- Words and figures

export interface Line {
  /** Rises with each line of a run. */
  serial: number;
  time: number;
  topic: "request" | "expiry" | "eviction" | "server";
  /** The phrase's id, such as "narrate.victim". */
  id: string;
  text: Text;
}

/** Names that INFO has mean what they mean there. */
export interface Counters {
  keyspace_hits: number;
  keyspace_misses: number;
  /** 0 to 1, since the start. */
  hit_ratio: number;
  misses_by_cause: Record<
    "first_seen" | "expired" | "evicted" | "deleted" | "write_rejected",
    number
  >;
  writes: number;
  rejected_writes: number;
  expired_keys: number;
  /** By the cycle or a timer; the rest were met by a command. */
  expired_keys_active: number;
  evicted_keys: number;
  dead_values_served: number;
  expiry_cpu_ms: number;
  eviction_cpu_ms: number;
}

export interface Spread {
  count: number;
  mean: number;
  p50: number;
  p99: number;
  max: number;
}

export interface Totals extends Counters {
  requests: number;
  used_memory: number;
  keys: number;
  expires: number;
  /** With over 100,000 keys, as of the timeline's last sample. */
  stale_keys: number;
  stale_bytes: number;
  slow_cycles: number;
  fast_cycles: number;
  keys_examined: number;
  expired_time_cap_reached_count: number;
  longest_cycle_ms: number;
  /** Under timer expiry, what each kind of queue would have cost. */
  timer_heap_cpu_ms: number;
  timer_list_cpu_ms: number;
  expiry_lag_ms: Spread;
  age_at_eviction_ms: Spread;
  stall_ms: Spread;
}

export interface Census {
  /** Indexed by `Cell.class`. `waiting_ms`: how long the stale keys have been dead so far. */
  classes: { name: string; keys: number; bytes: number; stale_keys: number; waiting_ms: Spread }[];
  /** Under an LFU policy, how many keys have each counter value from 0 to 255; else empty. */
  counters: number[];
  /** Null unless the `replica` setting is on. */
  divergence: { missing_keys: number; outdated_keys: number } | null;
}

/** Columns of equal length, at most 1,001, up to the present. Counts are per interval. */
export interface Timeline {
  time: Float64Array;
  /** Within the interval; NaN where nothing was read. */
  hit_ratio: Float64Array;
  misses: Float64Array;
  used_memory: Float64Array;
  maxmemory: Float64Array;
  keys: Float64Array;
  stale_keys: Float64Array;
  stale_bytes: Float64Array;
  expired_keys: Float64Array;
  evicted_keys: Float64Array;
  rejected_writes: Float64Array;
  /** The mean wait of the requests that stalled; of merged intervals, the highest. */
  stall_ms: Float64Array;
  /** Share of the interval spent on expiry, 0 to 1. */
  expiry_cpu: Float64Array;
}
