import type { Config, Frame } from "../../src/engine/types.ts";
import { formatCount, formatPercent } from "../../src/text/format.ts";
import {
  type Chapter,
  claim,
  type Figure,
  isDone,
  type Move,
  ofClass,
  presses,
  text,
  tries,
} from "../chapter.ts";

const LEAST_RIGHT = 265;
const POOL_WARM_SECONDS = 32.5;

export const trueLru = {
  label: text("True LRU", "真正的 LRU"),
  settings: { "maxmemory-policy": "ideal-lru" },
};

const sampling = (count: number): { label: ReturnType<typeof text>; settings: Config } => ({
  label: text(`${count} ${count === 1 ? "sample" : "samples"}`, `采样 ${count} 个`),
  settings: { "maxmemory-samples": count },
});
const SAMPLE_SIZES = [trueLru, ...[1, 5, 10].map(sampling)];

const rightVictims = {
  label: text("Victims from the older half", "淘汰对了的键（较旧的一半）"),
  path: "older/evicted_keys",
};

const evictions = (count: number): Move[] => presses(...Array<number>(count).fill(0));

const exact: Figure = {
  scenario: "tutorial/small-cache",
  start: 7,
  actions: [{ deed: { op: "get", key: "page:1" } }, { deed: { op: "set", key: "page:7" } }],
  show: { views: "cards", transport: "reset" },
  done: ({ frame }) => frame.totals.evicted_keys > 0,
  moves: presses(0, 1),
  terminal: { variant: "by-hand", options: "--explain" },
};

const stamp: Figure = {
  scenario: "tutorial/one-stamp",
  actions: [
    { label: text("Wait 5 s", "等 5 秒"), deed: { op: "wait", seconds: 5 } },
    { deed: { op: "get", key: "page:1" } },
  ],
  start: 0.5,
  show: { views: "field", watch: "page:1", transport: "reset" },
  done: ({ frame }) => frame.time > 1 && frame.totals.keyspace_hits > 0,
  moves: presses(0, 1),
  terminal: { variant: "by-hand", options: "--explain-key page:1" },
};

const sample: Figure = {
  scenario: "tutorial/one-eviction",
  settings: { "eviction-pool": 0 },
  start: 23.5,
  actions: [{ label: text("Next eviction", "下一次淘汰"), deed: { op: "step", kind: "eviction" } }],
  show: { views: "cards,eviction,narration", transport: "back,reset" },
  done: ({ frame }) => frame.totals.evicted_keys >= 5,
  moves: evictions(5),
  terminal: { options: "--explain" },
};

const pool: Figure = {
  ...sample,
  settings: {},
  start: POOL_WARM_SECONDS,
  done: ({ frame: { eviction } }) =>
    eviction !== null &&
    eviction.time > POOL_WARM_SECONDS &&
    eviction.outcome !== null &&
    eviction.sampled.every(({ key }) => key !== eviction.victim?.key),
  moves: evictions(12),
};

const survivors: Figure = {
  scenario: "tutorial/survivors",
  compare: SAMPLE_SIZES,
  controls: { "eviction-pool": [0, 16] },
  start: 99.9,
  stats: [rightVictims],
  show: { views: "survivors,stats", speed: 10 },
};

const traffic: Figure = {
  scenario: "tutorial/power-law",
  compare: SAMPLE_SIZES,
  stats: ["hit_ratio"],
  show: { views: "stats", speed: 30 },
};

const closer: Figure = {
  scenario: "tutorial/survivors",
  settings: { "maxmemory-samples": 3, "eviction-pool": 0 },
  controls: { "maxmemory-samples": [1, 3, 5, 10], "eviction-pool": [0, 16] },
  start: 99.9,
  stats: [rightVictims, "eviction_cpu_ms"],
  show: { views: "survivors,stats", speed: 20 },
  done: ({ frame }) => frame.ended && ofClass(frame, "older", "evicted_keys") >= LEAST_RIGHT,
  moves: tries({ "maxmemory-samples": 10, "eviction-pool": 16 }),
};

export const lru: Chapter = {
  slug: "lru",
  figures: { exact, stamp, sample, pool, survivors, traffic, closer },
  measure({ run, given }) {
    const listed = run(exact, { moves: exact.moves });
    claim(listed.lab.key("page:2")?.state === "evicted", "page:2 goes");
    claim(run(stamp, { moves: stamp.moves }).lab.key("page:1")?.lru?.idle === 0, "a GET restamps");
    const after = (figure: Figure) =>
      (figure.moves ?? []).map((_, index) => run(figure, { moves: evictions(index + 1) }));
    const victims = after(sample).flatMap(({ frame }) => frame.eviction?.victim ?? []);
    claim(
      victims.some(({ rank }) => rank > 1),
      "the victim is not always the oldest key",
    );
    claim(victims.filter(({ rank, of }) => rank <= of / 2).length > 3, "most victims are old");
    const outsider = after(pool).find((seen) => isDone(pool, seen))?.frame.eviction?.victim;
    claim(Boolean(outsider), "a victim comes from an earlier sample");
    const right = (lane: number, size: number): number =>
      ofClass(
        run(survivors, { lane, settings: { "eviction-pool": size } }).frame,
        "older",
        "evicted_keys",
      );
    const half = given(survivors, "older", "keys");
    claim(right(0, 16) === half, "true LRU evicts exactly the older half");
    claim(right(1, 16) === right(1, 0), "the pool adds nothing to one sample");
    claim(Math.abs(right(2, 16) / half - 0.8) < 0.07, "about four victims in five are right");
    claim(
      Math.abs(right(2, 16) - right(3, 0)) < 0.05 * half,
      "the pool is worth twice the samples",
    );
    claim(Math.max(right(2, 16), right(3, 0)) < LEAST_RIGHT, "the goal needs samples and pool");
    const ratio = (lane: number): number => run(traffic, { lane }).frame.totals.hit_ratio;
    claim(Math.abs(ratio(0) - ratio(2)) < 0.01, "five samples are within a point of true LRU");
    const cpu = (frame: Frame): number => frame.totals.eviction_cpu_ms;
    const usual = run(survivors, { lane: 2 }).frame;
    return {
      seats: formatCount(listed.frame.memory.maxKeys),
      keys: formatCount(victims[0]?.of ?? Number.NaN),
      ranks: victims.map(({ rank }) => rank).join(", "),
      outsider: outsider?.name ?? "",
      capacity: formatCount(usual.memory.maxKeys),
      half: formatCount(half),
      one: formatCount(right(1, 16)),
      five: formatCount(right(2, 16)),
      ten: formatCount(right(3, 16)),
      fiveBare: formatCount(right(2, 0)),
      tenBare: formatCount(right(3, 0)),
      pages: formatCount(given(traffic, "page", "keys")),
      cached: formatCount(run(traffic, { moves: [] }).frame.memory.maxKeys),
      trueRatio: formatPercent(ratio(0)),
      oneRatio: formatPercent(ratio(1)),
      fiveRatio: formatPercent(ratio(2)),
      tenRatio: formatPercent(ratio(3)),
      leastRight: formatCount(LEAST_RIGHT),
      dearer: formatPercent(cpu(run(survivors, { lane: 3 }).frame) / cpu(usual) - 1),
    };
  },
};
