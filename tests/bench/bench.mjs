// Prints the table of docs/speed.md. Arguments pick rows by name.

import path from "node:path";
import { csv, gzipped, monitorLog, oracleGeneral, scenario } from "./inputs.mjs";
import { race } from "./measure.mjs";

const evictlab = path.resolve(process.env.EVICTLAB ?? "build/native/evictlab");
const cachesim = process.env.CACHESIM && path.resolve(process.env.CACHESIM);

const M = 1_000_000;
const CAPACITY = 78_058;
const CSV_COLUMNS = [
  "-t",
  "time-col=1,obj-id-col=2,obj-size-col=3,has-header=true,obj-id-is-num=1",
];

function ours(trace, { keys = CAPACITY, policy = "allkeys-lru" } = {}) {
  const limit = ["--max-keys", keys, "--maxmemory-policy", policy];
  return [evictlab, "run", "--trace", trace, ...limit, "--threads", 1, "--json"];
}

function peer(trace, { keys = CAPACITY, policy = "LRU" } = {}) {
  if (!cachesim) return undefined;
  const isCsv = trace.endsWith(".csv");
  const options = ["--ignore-obj-size", 1, "--num-thread", 1, ...(isCsv ? CSV_COLUMNS : [])];
  return [cachesim, trace, isCsv ? "csv" : "oracleGeneral", policy, keys, ...options];
}

const time = (run) => (run ? `${run.seconds.toFixed(2)} s` : "");
const both = (run) => (run ? `${time(run)}, ${run.mebibytes.toFixed(0)} MiB` : "");

function row(work, measured, other, result, target, met) {
  const verdict = met === undefined ? "" : met ? "yes" : "**no**";
  console.log(`| ${[work, measured, other, result, target, verdict].join(" | ")} |`);
}

function faster(work, [a, b], times, show = time) {
  const ratio = b && b.seconds / a.seconds;
  row(
    work,
    show(a),
    show(b),
    b ? `${ratio.toFixed(2)}× as fast` : "",
    `${times}×`,
    b && ratio >= times,
  );
}

function within(work, [a, b], times) {
  const ratio = a.seconds / b.seconds;
  row(work, time(a), time(b), `${ratio.toFixed(2)}× the time`, `${times}× at most`, ratio <= times);
}

function under(work, value, limit, unit) {
  row(
    work,
    `${value.toFixed(unit === "s" ? 2 : 1)} ${unit}`,
    "",
    "",
    `under ${limit} ${unit}`,
    value < limit,
  );
}

const rows = {
  oracle() {
    const trace = oracleGeneral(10 * M, M);
    const [a, b] = race([ours(trace), peer(trace)]);
    faster("10M requests over 1M keys, oracleGeneral", [a, b], 2);
    const share = b && a.mebibytes / b.mebibytes;
    const size = (run) => (run ? `${run.mebibytes.toFixed(0)} MiB` : "");
    row(
      "its peak memory",
      size(a),
      size(b),
      b ? `${share.toFixed(2)}× the size` : "",
      "0.25× at most",
      b && share <= 0.25,
    );
  },
  csv() {
    const trace = csv(10 * M, M);
    faster("The same as CSV", race([ours(trace), peer(trace)], 3), 5);
  },
  sweep() {
    const trace = csv(10 * M, M);
    const sizes = [1, 2, 3, 4, 5, 6, 7, 8].map((n) => Math.round((CAPACITY * n) / 4)).join();
    const sweep = (threads) => [
      evictlab,
      "sweep",
      "--trace",
      trace,
      "--maxmemory-policy",
      "allkeys-lru",
      "--vary",
      `max-keys=${sizes}`,
      "--threads",
      threads,
      "--json",
    ];
    const [one, two] = race([sweep(1), sweep(2)], 3);
    faster("The CSV at 8 sizes, one thread", [one, ...race([peer(trace, { keys: sizes })], 1)], 8);
    faster("on two threads, against one", [two, one], 1.8);
  },
  small() {
    const trace = oracleGeneral(10 * M, 10_000);
    faster(
      "10M requests over 10,000 keys, room for 1,000",
      race([ours(trace, { keys: 1000 }), peer(trace, { keys: 1000 })]),
      1,
    );
  },
  belady() {
    const trace = oracleGeneral(10 * M, M);
    faster(
      "`belady` on the first trace",
      race([ours(trace, { policy: "belady" }), peer(trace, { policy: "Belady" })], 3),
      2,
      both,
    );
  },
  policies() {
    const [plain, expiring] = [csv(10 * M, M), csv(10 * M, M, { ttls: true })];
    const others = [
      ...[
        "noeviction",
        "allkeys-lfu",
        "allkeys-lrm",
        "allkeys-random",
        "ideal-lru",
        "ideal-lfu",
      ].map((p) => [p, plain]),
      ...[
        "allkeys-lru",
        "volatile-lru",
        "volatile-lfu",
        "volatile-lrm",
        "volatile-random",
        "volatile-ttl",
      ].map((p) => [p, expiring]),
    ];
    const [lru, ...runs] = race(
      [ours(plain), ...others.map(([policy, trace]) => ours(trace, { policy }))],
      3,
    );
    for (const [index, [policy, trace]] of others.entries()) {
      within(
        `\`${policy}\`${trace === plain ? "" : ", a TTL on every key"}, against \`allkeys-lru\` with none`,
        [runs[index], lru],
        1.5,
      );
    }
  },
  wasm() {
    const file = scenario("zipf", {
      duration: 2000,
      settings: { "max-keys": CAPACITY, "maxmemory-policy": "allkeys-lru" },
      streams: [{ name: "key", pattern: "zipf", alpha: 0.99, keys: M, rate: 10_000, size: 100 }],
    });
    const inNode = [process.execPath, path.resolve("tests/bench/wasm-run.mjs"), file];
    within(
      "A scenario of 20M requests in WASM, against native",
      race([inNode, [evictlab, "run", file, "--threads", 1, "--json"]], 3),
      1.5,
    );
  },
  monitor() {
    const log = monitorLog(2 * M);
    const read = [evictlab, "run", "--trace", log, "--replay", "literal", "--threads", 1, "--json"];
    faster(
      "Replaying a MONITOR log, against `gzip -d` writing it",
      race([read, ["gzip", "-dc", gzipped(log)]], 3),
      3,
    );
  },
  advise() {
    const given = process.env.CAPTURE && path.resolve(process.env.CAPTURE);
    const evidence = given
      ? [
          "--trace",
          `${given}/capture.log.gz`,
          "--info",
          `${given}/before.info`,
          "--info",
          `${given}/after.info`,
        ]
      : [
          "--trace",
          gzipped(monitorLog(200_000)),
          "--maxmemory",
          "20mb",
          "--maxmemory-policy",
          "allkeys-lru",
        ];
    const [run] = race([[evictlab, "advise", ...evidence, "--target-hit-ratio", 0.9, "--json"]], 3);
    under("`advise` on 40 s of MONITOR, 200,000 reads", run.seconds, 2, "s");
  },
  week() {
    const file = scenario("week", {
      duration: "7d",
      streams: [
        {
          name: "key",
          keys: 1000,
          preload: true,
          rate: 1 / 60,
          size: 100,
          ttl: "1d",
          jitter: "7d",
        },
      ],
    });
    const [run] = race([[evictlab, "run", file, "--json"]]);
    under("A week with 1,000 expiring keys and a request a minute", run.seconds, 1, "s");
  },
  async page() {
    const { measurePage } = await import("./page.mjs");
    const { frameMs, longestTaskMs, scrubMs } = await measurePage();
    under("The page with 1M keys: work in a frame, p99", frameMs, 8, "ms");
    under("its longest task", longestTaskMs, 50, "ms");
    under("Scrubbing a tutorial figure, at worst", scrubMs, 100, "ms");
  },
  scale() {
    const large = ours(oracleGeneral(100 * M, 10 * M), { keys: 10 * CAPACITY });
    const [a, b] = race([large, ours(oracleGeneral(10 * M, M))], 2);
    const ratio = a.seconds / b.seconds;
    row(
      "100M requests over 10M keys, against the first row",
      both(a),
      both(b),
      `${ratio.toFixed(1)}× the time`,
      "15× at most",
      ratio <= 15,
    );
  },
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(rows);
if (!chosen.every((name) => Object.hasOwn(rows, name))) {
  console.error(`usage: tests/bench.sh [ROW...]\nRows: ${Object.keys(rows).join(" ")}`);
  process.exit(2);
}
console.log(
  "| Work | evictlab | Compared with | Result | Target | Met |\n|---|---|---|---|---|---|",
);
for (const name of chosen) await rows[name]();
