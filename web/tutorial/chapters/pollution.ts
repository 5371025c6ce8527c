import { formatCount, formatPercent } from "../../src/text/format.ts";
import { type Chapter, claim, type Figure, ofClass, text, tries } from "../chapter.ts";

const MOST_MISSES = 180;

export const LRU_AND_LFU = ["lru", "lfu"].map((order) => ({
  label: text(order.toUpperCase(), order.toUpperCase()),
  settings: { "maxmemory-policy": `allkeys-${order}` },
}));

const misses = {
  label: text("Customers' misses", "顾客请求的未命中"),
  path: "product/keyspace_misses",
};

const scan: Figure = {
  scenario: "tutorial/small-scan",
  start: 6,
  stats: [{ label: text("Popular items evicted", "被淘汰的热门商品"), path: "item/evicted_keys" }],
  show: { views: "cards,stats" },
};

const frequency: Figure = {
  scenario: "scan-pollution",
  compare: LRU_AND_LFU,
  start: 15,
  stats: [misses],
  charts: ["hit_ratio"],
  show: { views: "survivors,stats,charts", speed: 3 },
};

const newcomers: Figure = {
  scenario: "lfu-new-keys",
  compare: LRU_AND_LFU,
  stats: [{ label: text("Hit ratio of new keys", "新键的命中率"), path: "new/hit_ratio" }],
  show: { views: "survivors,stats", speed: 3 },
};

const protect: Figure = {
  scenario: "scan-pollution",
  controls: {
    "maxmemory-policy": ["allkeys-lru", "allkeys-random", "allkeys-lfu"],
    "maxmemory-samples": [1, 5, 10],
  },
  start: 15,
  stats: [misses],
  show: { views: "survivors,stats", speed: 8 },
  done: ({ frame }) => frame.ended && ofClass(frame, "product", "keyspace_misses") < MOST_MISSES,
  moves: tries({ "maxmemory-policy": "allkeys-lfu", "maxmemory-samples": 10 }),
};

export const pollution: Chapter = {
  slug: "pollution",
  figures: { scan, frequency, newcomers, protect },
  measure({ run, given }) {
    const small = run(scan).frame;
    const items = given(scan, "item", "keys");
    claim(ofClass(small, "item", "evicted_keys") === items, "every popular item is evicted");
    const missed = (lane: number): number =>
      ofClass(run(frequency, { lane }).frame, "product", "keyspace_misses");
    claim(missed(1) > 0 && missed(1) < missed(0) / 10, "LFU has under a tenth of LRU's misses");
    const fresh = (lane: number): number =>
      ofClass(run(newcomers, { lane }).frame, "new", "hit_ratio");
    claim(fresh(1) < fresh(0), "LFU keeps fewer new keys than LRU");
    const tuned = run(protect, { moves: protect.moves }).frame;
    return {
      seats: formatCount(small.memory.maxKeys),
      items: formatCount(items),
      rows: formatCount(given(scan, "row", "keys")),
      products: formatCount(given(frequency, "product", "keys")),
      manyRows: formatCount(given(frequency, "report", "keys")),
      lruMisses: formatCount(missed(0)),
      lfuMisses: formatCount(missed(1)),
      newKeys: formatCount(given(newcomers, "new", "keys")),
      lruFresh: formatPercent(fresh(0)),
      lfuFresh: formatPercent(fresh(1)),
      mostMisses: formatCount(MOST_MISSES),
      tunedMisses: formatCount(ofClass(tuned, "product", "keyspace_misses")),
    };
  },
};
