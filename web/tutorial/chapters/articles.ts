import { formatCount, formatPercent } from "../../src/text/format.ts";
import { type Chapter, claim, type Figure, text, tries } from "../chapter.ts";
import { cycle } from "./cycle.ts";
import { lru, trueLru } from "./lru.ts";

const PROFILES = ["redis-5.0", "redis-6.2", "redis-7.2", "redis-7.4", "redis-8.8", "valkey-9.1"];

const rush: Figure = {
  scenario: "tutorial/fast-traffic",
  compare: [
    trueLru,
    ...["allkeys-lru", "allkeys-random"].map((policy) => ({
      label: text(policy, policy),
      settings: { "maxmemory-policy": policy },
    })),
  ],
  stats: ["hit_ratio"],
  show: { views: "stats", speed: 0.7 },
};

const version: Figure = {
  scenario: "tutorial/one-cycle",
  controls: { profile: PROFILES },
  start: 0.06,
  show: { views: "expiry", transport: "none" },
  done: ({ frame }) => frame.cycle?.walk === "random",
  moves: tries({ profile: "redis-5.0" }).slice(0, 1),
  terminal: { options: "--explain" },
};

export const articles: Chapter = {
  slug: "articles",
  figures: { rush, version },
  measure(bench) {
    const { run, given } = bench;
    const ratio = (lane: number): number => run(rush, { lane }).frame.totals.hit_ratio;
    claim(ratio(1) - ratio(2) < ratio(0) - ratio(1), "LRU ends nearer to random than to true LRU");
    const random = PROFILES.filter(
      (profile) => run(version, { settings: { profile } }).frame.cycle?.walk === "random",
    );
    claim(random.join() === "redis-5.0", "only 5.0 picks at random");
    const { oldShare = "", newShare = "" } = cycle.measure(bench);
    const slowRate = given(lru.figures.traffic as Figure, "page", "rate");
    return {
      oldShare,
      newShare,
      slowRate: formatCount(slowRate),
      rate: formatCount(given(rush, "page", "rate")),
      trueRatio: formatPercent(ratio(0)),
      lruRatio: formatPercent(ratio(1)),
      randomRatio: formatPercent(ratio(2)),
    };
  },
};
