import { formatCount, formatMs } from "../../src/text/format.ts";
import { type Chapter, claim, type Figure, presses, text, tries } from "../chapter.ts";

const MOST_STALL_MS = 5;

const misses = {
  label: text("Reads sent to the database", "打到数据库的读"),
  path: "keyspace_misses",
};

const together: Figure = {
  scenario: "ttl-avalanche",
  start: 7,
  stats: ["stall_ms.max", misses],
  charts: ["stall_ms", "misses"],
  show: { views: "keys,stats,charts", speed: 1.5 },
};

const modes: Figure = {
  scenario: "ttl-avalanche",
  start: 9.99,
  actions: [{ label: text("Next cycle", "下一次定期删除"), deed: { op: "step", kind: "cycle" } }],
  stats: ["stale_keys", { label: text("Fast cycles", "快模式次数"), path: "fast_cycles" }],
  show: { views: "expiry,stats,narration", transport: "back,reset" },
  done: ({ frame }) => frame.totals.fast_cycles >= 2,
  moves: presses(0, 0, 0),
  terminal: { options: "--explain --explain-from 10s" },
};

const jitter: Figure = { ...together, scenario: "ttl-avalanche:jitter" };

const shorter: Figure = {
  ...together,
  controls: { hz: [10, 50, 100], "active-expire-effort": [1, 10] },
  charts: ["stall_ms", "misses"],
  show: { views: "stats,charts", speed: 4 },
  done: ({ frame }) => frame.ended && frame.totals.stall_ms.max < MOST_STALL_MS,
  moves: tries({ hz: 100 }),
};

export const avalanche: Chapter = {
  slug: "avalanche",
  figures: { together, modes, jitter, shorter },
  measure({ run, given }) {
    const hit = run(together).frame.totals;
    claim(hit.stall_ms.max > 24 && hit.stall_ms.max < 30, "clients wait about 25 ms");
    const first = run(modes, { moves: presses(0) }).frame;
    const second = run(modes, { moves: presses(0, 0) }).frame;
    claim(first.cycle?.timedOut === true && !first.cycle.fast, "a slow cycle runs out of time");
    claim(second.cycle?.fast === true && second.time - first.time < 0.003, "a fast one follows");
    const spread = run(jitter).frame.totals;
    claim(spread.expired_time_cap_reached_count === 0, "no cycle runs out of time with jitter");
    claim(spread.keyspace_misses < hit.keyspace_misses / 5, "jitter flattens the misses");
    const loaded = run(jitter, { moves: [] }).frame.totals;
    claim(loaded.stall_ms.max === spread.stall_ms.max, "the stall came during loading");
    const tuned = run(shorter, { moves: shorter.moves }).frame;
    const harder = run(shorter, { settings: { "active-expire-effort": 10 } }).frame.totals;
    claim(harder.stall_ms.max > hit.stall_ms.max, "more effort stalls clients for longer");
    claim(tuned.totals.keyspace_misses === hit.keyspace_misses, "hz leaves the misses as they are");
    return {
      products: formatCount(given(together, "product", "keys")),
      rate: formatCount(given(together, "product", "rate")),
      stall: formatMs(hit.stall_ms.max),
      misses: formatCount(hit.keyspace_misses),
      removed: formatCount(first.cycle?.expired ?? Number.NaN),
      left: formatCount(first.totals.stale_keys),
      fastCycles: formatCount(hit.fast_cycles),
      jitterCycle: formatMs(spread.longest_cycle_ms),
      jitterMisses: formatCount(spread.keyspace_misses),
      mostStall: formatMs(MOST_STALL_MS),
      hz: tuned.settings.hz?.text ?? "",
      tunedStall: formatMs(tuned.totals.stall_ms.max),
      effortStall: formatMs(harder.stall_ms.max),
    };
  },
};
