import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  assertRefused,
  evictlab,
  file,
  json,
  output,
  parseCsv,
  prose,
  skewedTrace,
} from "./evictlab.mjs";

// With room for two keys under exact LRU: a and b are new, and a hits. c evicts b, so b misses and
// evicts a. c is deleted and then missed, and b is read after its deadline.
const worked = file(
  "worked.csv",
  `time,op,key,size,ttl
0.1,get,a,10,
0.2,get,b,10,
0.3,get,a,10,
1.1,get,c,10,
1.2,get,b,10,1
1.3,del,c,,
1.4,get,c,,
3.5,get,b,,
`,
);
const workedRun = `run --trace ${worked} --max-keys 2 --maxmemory-policy ideal-lru`;
const skewed = file("skewed.csv", skewedTrace(20_000));

test("a worked trace gives every miss its cause", () => {
  const { format, profile, seed, config, totals } = json(workedRun);
  assert.deepEqual([format, profile, seed, config["max-keys"]], [1, "redis-8.8", 1, 2]);
  assert.deepEqual(totals.misses_by_cause, {
    first_seen: 3,
    expired: 1,
    evicted: 1,
    deleted: 1,
    write_rejected: 0,
  });
  assert.equal(totals.evicted_keys, 2);
  assert.equal(totals.expired_keys, 1);
  assert.ok(Math.abs(totals.hit_ratio - 1 / 7) < 1e-8);
});

test("the timeline has a sample at each interval, past the last request too", () => {
  const { timeline } = json(`${workedRun} --duration 5s --interval 1s`);
  assert.deepEqual(
    timeline.map((sample) => [sample.time, sample.keyspace_misses, sample.keys]),
    [
      [0, 0, 0],
      [1, 2, 2],
      [2, 5, 1],
      [3, 5, 0],
      [4, 6, 0],
      [5, 6, 0],
    ],
  );
});

test("--duration drops later requests", () => {
  assert.equal(json(`${workedRun} --duration 1.2s`).totals.requests, 4);
});

test("expiry lag counts the keys that are still waiting", () => {
  const input = "time,op,key,size,ttl\n0.5,set,a,10,1\n";
  const { totals } = json("run --trace - --expiry lazy --duration 10s", { input });
  assert.equal(totals.expired_keys, 0);
  assert.equal(totals.stale_keys, 1);
  assert.equal(totals.expiry_lag_ms.still_waiting, 1);
  assert.equal(totals.expiry_lag_ms.max, 8499);
});

test("timer expiry reports the cost of a list beside a heap's", () => {
  const { heap, list } = json(`run --trace ${skewed} --expiry timer`).totals.timer_cpu_share;
  assert.ok(heap > 0 && list > 5 * heap, `${heap} and ${list}`);
});

test("totals do not depend on the interval, the threads, compression or a pipe", () => {
  const settings = "--maxmemory 900kb --maxmemory-policy allkeys-lfu";
  const totals = (more, options) => json(`run ${more} ${settings}`, options).totals;
  const expected = totals(`--trace ${skewed} --threads 1`);
  assert.ok(expected.evicted_keys > 0 && expected.expired_keys > 0);
  assert.deepEqual(totals(`--trace ${skewed} --threads 3 --interval 7ms`), expected);
  assert.deepEqual(totals("--trace -", { input: gzipSync(skewedTrace(20_000)) }), expected);
});

test("the seed decides the run", () => {
  const run = (seed) => output(`run --duration 10s --seed ${seed} --csv`);
  assert.equal(run(5), run(5));
  assert.notEqual(run(5), run(6));
});

test("classes add up to the totals", () => {
  const { totals, classes } = json("run --duration 20s");
  assert.ok(classes.length > 1);
  for (const field of ["keyspace_hits", "evicted_keys", "expired_keys", "keys", "stale_bytes"]) {
    assert.equal(
      classes.reduce((sum, part) => sum + part[field], 0),
      totals[field],
      field,
    );
  }
});

test("--csv is the timeline", () => {
  const command = `${workedRun} --interval 500ms`;
  const numbers = (row) =>
    Object.fromEntries(Object.entries(row).map(([name, cell]) => [name, Number(cell)]));
  assert.deepEqual(parseCsv(output(`${command} --csv`)).map(numbers), json(command).timeline);
});

test("belady works from a pipe", () => {
  // A loop of three keys through two places defeats LRU; Belady keeps one of each pair.
  const input = "key\na\nb\nc\na\nb\nc\na\nb\nc\n";
  const hits = (policy) =>
    json(`run --trace - --max-keys 2 --maxmemory-policy ${policy}`, { input }).totals.keyspace_hits;
  assert.deepEqual([hits("ideal-lru"), hits("belady")], [0, 3]);
});

test("flags win over --conf, which wins over --info, which wins over the scenario", () => {
  const info = file(
    "a.info",
    "redis_version:7.2.11\nhz:20\nconfigured_hz:20\nmaxmemory:7340032\nmaxmemory_policy:volatile-lru\n",
  );
  const conf = file("a.conf", "requirepass hunter2\nhz 30\nmaxmemory-policy allkeys-lfu\n");
  const command = `run --duration 1s --hz 40 --conf ${conf} --info ${info}`;
  const { config } = json(command);
  assert.deepEqual(
    [config.profile, config.maxmemory, config["maxmemory-policy"], config.hz],
    ["redis-7.2", 7340032, "allkeys-lfu", 40],
  );
  assert.doesNotMatch(output(command), /hunter2/);
});

test("the summary leads with what happened and why", () => {
  const text = prose(workedRun);
  assert.match(
    text,
    /14\.3% of 7 reads hit\. 50\.0% of the misses were for a key that had never been stored/,
  );
  assert.match(text, /ideal-lru evicted 2 keys/);
  assert.match(text, /ideal-lru \(not a Redis setting\)/);
});

test("findings are in the summary and in the JSON", () => {
  const command = `run --trace ${skewed} --maxmemory 800kb`;
  const { findings, totals } = json(command);
  assert.ok(totals.rejected_writes > 0);
  assert.ok(prose(command).includes(findings[0].what));
});

test("an assumed rate is shown, and stays out of the data", () => {
  const options = { input: "key\na\nb\n" };
  assert.match(prose("run --trace -", options), /10,000/);
  assert.match(evictlab("run --trace - --json", options).stderr, /^note: .*10,000/m);
  assert.equal(json("run --trace - --rate 0.5", options).totals.duration, 3);
});

test("--explain is bounded, can start later, and changes no result", () => {
  const steps = (more) => output(`run --duration 10s ${more}`).split("Step by step")[1];
  assert.ok(steps("--explain").split("\n").length < 200);
  assert.match(steps("--explain-steps 5"), /Stopped after 5 steps/);
  assert.match(steps("--explain-from 8s"), /^\s+8\.\d{3} s/);
  assert.deepEqual(json("run --duration 10s --explain"), json("run --duration 10s"));
});

test("--explain reaches the cycle behind a flood of lazy deletions", () => {
  const steps = prose("run ttl-avalanche --explain").split("Step by step")[1];
  assert.match(steps, /Lazy deletion.*slow cycle/);
});

test("--explain-key tells a key's life, or that it has none", () => {
  const [, b, z] = prose(`${workedRun} --explain-key b --explain-key z`).split("The life of ");
  assert.match(b, /evict/i);
  assert.match(z, /No request of this run named that key/);
});

test("a bad row is refused with its file and line, on any number of threads", () => {
  const bad = file("bad.csv", `${skewedTrace(50_000)}soon,item:1,200,\n`);
  for (const threads of [1, 3])
    assertRefused(`run --trace ${bad} --threads ${threads}`, /bad\.csv.*50,?002/);
});

test("a timeline past the limit is refused", () => {
  assertRefused("run --duration 1d --interval 1ms", /more than 1,000,000 samples/);
  assertRefused("run --trace - --interval 1ms", /more than 1,000,000 samples/, {
    input: "time,key\n0.5,a\n90000.5,a\n",
  });
});
