import { formatBytes, formatCount, formatPercent } from "../../src/text/format.ts";
import { type Chapter, claim, type Figure, ofClass, text, tries } from "../chapter.ts";

const REPLICA_SETTING = "replica-ignore-maxmemory";
const POLICIES = ["allkeys", "volatile"].flatMap((pool) =>
  ["lru", "lfu", "random", "lrm"].map((order) => `${pool}-${order}`),
);

const cost: Figure = {
  scenario: "tutorial/key-cost",
  stats: ["keys", "used_memory"],
  show: { views: "memory,stats" },
};

const full: Figure = {
  scenario: "tutorial/full-memory",
  stats: ["keyspace_hits", "rejected_writes", "evicted_keys"],
  charts: ["used_memory", "rejected_writes"],
  show: { views: "memory,stats,charts", speed: 2 },
};

const trap: Figure = {
  scenario: "volatile-oom",
  stats: [
    { label: text("Sessions evicted", "被淘汰的会话"), path: "session/evicted_keys" },
    { label: text("Index keys evicted", "被淘汰的索引键"), path: "index/evicted_keys" },
    "rejected_writes",
  ],
  charts: ["evicted_keys", "rejected_writes"],
  show: { views: "memory,stats,charts", speed: 5 },
};

const replica: Figure = {
  scenario: "replica-divergence",
  compare: [
    { label: text("Default settings", "默认配置"), settings: { [REPLICA_SETTING]: "yes" } },
    { label: text("One setting changed", "改动一项配置"), settings: { [REPLICA_SETTING]: "no" } },
  ],
  show: { views: "replica", speed: 4 },
};

const policy: Figure = {
  scenario: "tutorial/mixed-server",
  controls: { "maxmemory-policy": ["noeviction", ...POLICIES, "volatile-ttl"] },
  stats: [
    { label: text("Carts lost", "丢失的购物车"), path: "cart/evicted_keys" },
    "rejected_writes",
    "hit_ratio",
  ],
  show: { views: "survivors,stats", speed: 8 },
  done: ({ frame }) =>
    frame.ended && frame.totals.rejected_writes + ofClass(frame, "cart", "evicted_keys") === 0,
  moves: tries({ "maxmemory-policy": "volatile-lfu" }),
};

export const memory: Chapter = {
  slug: "memory",
  figures: { cost, full, trap, replica, policy },
  measure({ run, given }) {
    const perKey = (profile: string): number => {
      const { memory, totals } = run(cost, { settings: { profile } }).frame;
      return (memory.keys + memory.tables) / totals.keys;
    };
    const [name, value] = [given(cost, "session", "key-size"), given(cost, "session", "size")];
    claim(Math.abs(perKey("redis-8.8") - 100) < 15, "a key costs about 100 bytes");
    const filled = run(cost).frame;
    const refusing = run(full).frame;
    const { rejected_writes, evicted_keys, keyspace_misses } = refusing.totals;
    claim(rejected_writes > 0 && evicted_keys + keyspace_misses === 0, "only writes fail");
    const trapped = run(trap).frame;
    const sessions = given(trap, "session", "keys");
    claim(trapped.totals.evicted_keys === sessions, "all the sessions go, and nothing else");
    claim(trapped.totals.rejected_writes > 0, "writes then fail");
    const following = run(replica);
    claim(following.lab.census().divergence?.missing_keys === 0, "the replica keeps every key");
    const under = (choice: string) =>
      run(policy, { settings: { "maxmemory-policy": choice } }).frame;
    const volatile = (policy.controls?.["maxmemory-policy"] ?? [])
      .map(String)
      .filter((choice) => choice.startsWith("volatile"))
      .map((choice) => under(choice).totals);
    const best = under("volatile-lfu").totals.hit_ratio;
    claim(
      volatile.every((totals) => totals.rejected_writes === 0 && totals.hit_ratio <= best),
      "every volatile policy works, and volatile-lfu best",
    );
    return {
      name: formatCount(name),
      value: formatCount(value),
      payload: formatCount(name + value),
      count: formatCount(filled.totals.keys),
      added: formatBytes(filled.memory.used - filled.memory.idle),
      perKey: formatCount(perKey("redis-8.8")),
      oldPerKey: formatCount(perKey("redis-7.4")),
      valkeyPerKey: formatCount(perKey("valkey-9.1")),
      idle: formatBytes(refusing.memory.idle),
      limit: formatBytes(refusing.memory.maxmemory),
      refused: formatCount(rejected_writes),
      hits: formatCount(refusing.totals.keyspace_hits),
      sessions: formatCount(sessions),
      trapRefused: formatCount(trapped.totals.rejected_writes),
      orders: formatCount(following.frame.totals.keys),
      missing: formatCount(
        run(replica, { lane: 1 }).lab.census().divergence?.missing_keys ?? Number.NaN,
      ),
      cartsLost: formatCount(ofClass(under("allkeys-lru"), "cart", "evicted_keys")),
      best: formatPercent(best),
    };
  },
};
