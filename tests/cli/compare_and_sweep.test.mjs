import assert from "node:assert/strict";
import { test } from "node:test";
import { assertRefused, file, json, output, parseCsv, prose, skewedTrace } from "./evictlab.mjs";

const text = skewedTrace(30_000);
const trace = `--trace ${file("skewed.csv", text)}`;
const byPolicy = ({ runs }) =>
  Object.fromEntries(runs.map((run) => [run.config["maxmemory-policy"], run]));

test("compare gives each policy what run gives it", () => {
  const runs = byPolicy(json("compare --trace - --max-keys 300", { input: text }));
  assert.equal(Object.keys(runs).length, 13);
  for (const policy of ["noeviction", "volatile-ttl", "allkeys-lfu", "belady"]) {
    const alone = json(`run ${trace} --max-keys 300 --maxmemory-policy ${policy}`);
    assert.deepEqual(runs[policy].totals, alone.totals, policy);
  }
});

test("compare leaves out the policies that a version lacks", () => {
  const runs = byPolicy(json("compare --duration 1s --profile redis-7.2"));
  assert.ok("allkeys-lru" in runs && !("allkeys-lrm" in runs));
});

test("compare names the best Redis policy, never an ideal one", () => {
  const command = `compare ${trace} --max-keys 300 --maxmemory-policy allkeys-random --policies belady,allkeys-random,allkeys-lfu`;
  assert.match(prose(command), /allkeys-lfu does best.* for the configured allkeys-random/);
});

test("a policy that refuses writes never wins, however many hits it has", () => {
  // The first key stays for ever under noeviction, and is the only one that is read twice.
  const input = `key\n${Array.from({ length: 50 }, (_, i) => `hot\na${i}\nb${i}\n`).join("")}`;
  const settings = "--trace - --max-keys 1 --maxmemory-policy allkeys-lru";
  assert.match(
    prose(`compare ${settings}`, { input }),
    /Of the policies that refuse no writes, none does better than the configured allkeys-lru, which hits 0\.0%/,
  );
  assert.match(
    prose(`sweep ${settings} --vary maxmemory-policy=noeviction,allkeys-lru`, { input }),
    /The hit ratio is 0\.0% \(allkeys-lru\)\. That leaves out the runs that refused writes/,
  );
});

test("compare says so when memory never fills", () => {
  assert.match(prose(`compare ${trace}`), /Memory never filled up/);
});

test("ideal policies are labelled in every form", () => {
  for (const command of [
    "compare --policies allkeys-lru,belady",
    "sweep --vary maxmemory-policy=allkeys-lru,belady",
  ]) {
    for (const form of ["", "--json", "--csv", "--html -"]) {
      assert.match(
        output(`${command} --duration 5s ${form}`),
        /not (a )?Redis setting/,
        `${command} ${form}`,
      );
    }
  }
});

test("sweep runs every combination, in order", () => {
  const { runs } = json(
    `sweep ${trace} --vary max-keys=100,400 --vary maxmemory-policy=allkeys-lru,allkeys-lfu`,
  );
  assert.deepEqual(
    runs.map(({ config }) => `${config["max-keys"]} ${config["maxmemory-policy"]}`),
    ["100 allkeys-lru", "100 allkeys-lfu", "400 allkeys-lru", "400 allkeys-lfu"],
  );
  assert.deepEqual(
    runs[3].totals,
    json(`run ${trace} --max-keys 400 --maxmemory-policy allkeys-lfu`).totals,
  );
});

test("a range is eight geometric steps, and more room never hurts exact LRU", () => {
  const input = text.replace(/,5$/gm, ",");
  const rows = parseCsv(
    output("sweep --trace - --maxmemory-policy ideal-lru --vary max-keys=10..1280 --csv", {
      input,
    }),
  );
  assert.deepEqual(
    rows.map((row) => Number(row["max-keys"])),
    [10, 20, 40, 80, 160, 320, 640, 1280],
  );
  for (let i = 1; i < rows.length; i++)
    assert.ok(Number(rows[i].hit_ratio) > Number(rows[i - 1].hit_ratio));
});

test("results do not depend on --threads, across many batches", () => {
  const long = file("long.csv", skewedTrace(300_000));
  const sweep = (threads) =>
    output(
      `sweep --trace ${long} --maxmemory-policy allkeys-lru --vary max-keys=100,900 --threads ${threads} --json`,
    );
  const expected = sweep(1);
  assert.equal(JSON.parse(expected).runs[1].totals.requests, 300_000);
  for (const threads of [2, 7]) assert.equal(sweep(threads), expected);
});

test("a sweep too large for one wave gives each run its own result", () => {
  const sizes = Array.from({ length: 20 }, (_, i) => 50 + 10 * i);
  const { runs } = json(
    `sweep ${trace} --duration 5s --vary maxmemory-policy=belady,allkeys-lru --vary max-keys=${sizes}`,
  );
  for (const { config, totals } of [runs[0], runs[19], runs[20], runs[39]]) {
    const settings = `--maxmemory-policy ${config["maxmemory-policy"]} --max-keys ${config["max-keys"]}`;
    assert.deepEqual(totals, json(`run ${trace} --duration 5s ${settings}`).totals, settings);
  }
});

test("requests past the first million come back from a temporary file", () => {
  const input = `key\n${"a\nb\nc\nd\n".repeat(300_000)}`;
  const command = "sweep --trace - --maxmemory-policy belady --vary max-keys=3,4";
  const { runs } = json(command, { input });
  assert.deepEqual(
    runs.map(({ totals }) => totals.requests),
    [1_200_000, 1_200_000],
  );
  // With three places for a loop of four, Belady misses every third request.
  assert.deepEqual(
    runs.map(({ totals }) => totals.keyspace_misses),
    [400_002, 4],
  );
  assertRefused(command, /TMPDIR/, { input, env: { ...process.env, TMPDIR: "missing" } });
});

test("a sweep of an expiry setting is about expiry lag", () => {
  assert.match(
    prose(`sweep ${trace} --vary hz=1,100`),
    /a dead key stays in memory for between .* \(hz 100\) and .* \(hz 1\)/,
  );
});

test("a wide sweep keeps its hit ratios", () => {
  const names = [
    "maxmemory-eviction-tenacity",
    "expire-keys-per-round",
    "expire-repeat-percent",
    "lfu-log-factor",
    "lfu-decay-time",
  ];
  const vary = names.map((name) => `--vary ${name}=7`).join(" ");
  assert.match(prose(`sweep ${trace} --duration 1s ${vary}`), /hit ratio 7 7 7 7 7 \d+\.\d%/);
});

test("a MONITOR log is an application's behaviour, unless it is replayed literally", () => {
  // Ten keys are read in turn. Each is stored after its first read, which missed.
  const lines = Array.from({ length: 1000 }, (_, i) => {
    const prefix = (offset) => `${(1700000000 + i / 100 + offset).toFixed(6)} [0 127.0.0.1:5000]`;
    const fill = i < 10 ? `${prefix(0.0002)} "SET" "item:${i}" "secret-value"\n` : "";
    return `${prefix(0)} "GET" "item:${i % 10}"\n${fill}`;
  });
  const log = `--trace ${file("monitor.log", `OK\n${lines.join("")}`)} --maxmemory-policy allkeys-lru`;
  const writes = (command) => {
    const result = json(`${command} ${log}`);
    return (result.runs?.[0] ?? result).totals.writes;
  };
  for (const command of [
    "run --max-keys 2",
    "compare --max-keys 2 --policies allkeys-lru",
    "sweep --vary max-keys=2",
  ]) {
    assert.equal(writes(`${command} --replay literal`), 10, command);
    assert.ok(writes(command) > 500, command);
  }
  assert.doesNotMatch(output(`run ${log} --explain --html -`), /secret-value/);
});

test("a redis.conf is fitted to each version that is swept", () => {
  const conf = file("effort.conf", "active-expire-effort 3\n");
  const { runs } = json(`sweep --duration 1s --conf ${conf} --vary profile=redis-5.0,redis-7.4`);
  assert.deepEqual(
    runs.map((run) => run.config["active-expire-effort"]),
    [undefined, 3],
  );
});

test("bad variations are refused", () => {
  assertRefused("sweep", /Say what to vary/);
  assertRefused("sweep --vary hz", /NAME=A,B,C/);
  assertRefused("sweep --vary maxmemroy=1mb", /“maxmemory”/);
  assertRefused("sweep --vary hz=50..5", /not a range/);
  assertRefused("sweep --vary hz=1 --vary hz=2", /varied twice/);
  assertRefused(
    "sweep --vary hz=1..500 --vary max-keys=10..9999 --vary clients=1..999 --vary maxmemory=1mb..1gb",
    /more than 1,000 combinations/,
  );
});
