// Whole runs. The results are what the command line prints with --json; docs/cli.md explains them.

import type { Config, Counters, Engine, RunOptions, SettingValue, Spread } from "./types.ts";

/** Seconds, or text such as "50ms" and "2h". */
export type Duration = number | string;

/** Each has the meaning of the command line's option of the same name. */
export interface StudyOptions extends RunOptions {
  duration?: Duration;
  /** A trace's contents, uncompressed, in place of a scenario. */
  trace?: string | Uint8Array;
  format?: "csv" | "keys" | "monitor" | "twitter" | "meta" | "oracle-general";
  rate?: number;
  valueSize?: number | string;
  replay?: "application" | "literal";
}

export interface FullEngine extends Engine {
  run(options?: StudyOptions & { interval?: Duration }): Report;
  /** By default, every policy that the profile has, and the ideal ones. */
  compare(options?: StudyOptions & { policies?: string[] }): Reports;
  /** Every combination. Values are a list, or a range such as "2mb..16mb". */
  sweep(options: StudyOptions & { vary: Record<string, SettingValue[] | string> }): Reports;
}

export interface Distribution extends Spread {
  p90: number;
}

/** What is reported both of each class of keys and of all together. */
export interface KeyFigures extends Omit<Counters, "expiry_cpu_ms" | "eviction_cpu_ms"> {
  evicted_dead_keys: number;
  deleted_keys: number;
  keys: number;
  expires: number;
  stored_bytes: number;
  stale_keys: number;
  stale_bytes: number;
  expiry_lag_ms: Distribution & { still_waiting: number };
  age_at_eviction_ms: Distribution;
  client_stall_us: Distribution;
  expiry_cpu_share: number;
  eviction_cpu_share: number;
}

export interface ReportTotals extends KeyFigures {
  duration: number;
  requests: number;
  total_commands_processed: number;
  used_memory: number;
  used_memory_peak: number;
  memory: { idle: number; client_buffers: number; keys: number; tables: number };
  table_resizes: number;
  expired_time_cap_reached_count: number;
  expired_stale_perc: number;
  expire_cycles: {
    slow: number;
    fast: number;
    keys_examined: number;
    longest_us: number;
    rounds_by_outcome: Record<string, number>;
  };
  evictions: {
    longest_us: number;
    most_keys_at_once: number;
    timeouts: number;
    keys_for_tables: number;
    keys_for_client_buffers: number;
    first_time: number | null;
    first_rejection_time: number | null;
  };
  timer_cpu_share?: { heap: number; list: number };
  replica?: Record<"missing_keys" | "outdated_keys" | "evicted_keys" | "used_memory", number>;
}

export interface Outcome {
  profile: string;
  seed: number;
  /** Says so if the policy is an ideal one, which no Redis has. */
  note?: string;
  config: Config;
  totals: ReportTotals;
  classes: (KeyFigures & { name: string })[];
}

/** Counters are cumulative, as in INFO. */
export type Sample = Record<
  | "time"
  | "keyspace_hits"
  | "keyspace_misses"
  | "expired_keys"
  | "evicted_keys"
  | "rejected_writes"
  | "used_memory"
  | "keys"
  | "expires"
  | "stale_keys"
  | "stale_bytes",
  number
>;

export interface Report extends Outcome {
  format: 1;
  findings: { id: string; what: string; evidence: string; change: string }[];
  timeline: Sample[];
}

export interface Reports {
  format: 1;
  runs: Outcome[];
}
