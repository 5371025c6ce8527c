import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  assertRefused,
  evictlab,
  file,
  folder,
  json,
  output,
  parseCsv,
  prose,
  skewedTrace,
} from "./evictlab.mjs";

const trace = `--trace ${file("skewed.csv", skewedTrace(20_000))}`;
const scenario = file(
  "shop.json",
  JSON.stringify({
    format: 1,
    duration: "10s",
    settings: { maxmemory: "1mb", "maxmemory-policy": "allkeys-lru" },
    streams: [{ name: "item", keys: 2000, pattern: "zipf", rate: 2000, size: 400 }],
  }),
);

test("the lines for redis.conf give what advise predicts for a scenario", () => {
  const advice = json(`advise ${scenario} --target-hit-ratio 85%`);
  assert.equal(advice.verdict, "reachable");
  const conf = file("advised.conf", advice.redis_conf.join("\n"));
  const run = json(`run ${scenario} --conf ${conf}`);
  assert.deepEqual(run.config, advice.recommended);
  assert.equal(run.totals.hit_ratio, advice.best.hit_ratio);
  assert.ok(run.totals.hit_ratio >= 0.85);
});

test("--vary gives one prediction for each combination, in every form", () => {
  const command = `advise ${trace} --target-hit-ratio 0.6 --vary maxmemory=1mb,2mb --vary maxmemory-policy=allkeys-lru,allkeys-lfu`;
  const { predictions } = json(command);
  const rows = parseCsv(output(`${command} --csv`));
  assert.deepEqual(
    rows.map((row) => [
      +row.maxmemory,
      row["maxmemory-policy"],
      +row.low,
      +row.hit_ratio,
      +row.high,
    ]),
    predictions.map((p) => [
      p.config.maxmemory,
      p.config["maxmemory-policy"],
      p.low,
      p.hit_ratio,
      p.high,
    ]),
  );
  assert.equal(rows.length, 4);
  assert.equal(rows.filter((row) => row.recommended === "yes").length, 1);
  assert.match(prose(`${command} --html advice.html`), /60% is reachable: use allkeys-l.u at/);
  assert.match(readFileSync(join(folder, "advice.html"), "utf8"), /<svg/);
  assert.equal(output(`${command} --json --threads 1`), output(`${command} --json --threads 3`));
});

test("a target that is not met exits with 1, and still predicts", () => {
  const { status, stdout } = evictlab(`advise ${trace} --target-hit-ratio 0.99 --json`);
  const advice = JSON.parse(stdout);
  assert.equal(status, 1);
  assert.equal(advice.verdict, "unreachable");
  assert.equal(advice.recommended, null);
  assert.match(advice.reasons.join(" "), /TTLs cause/);
  assert.ok(advice.predictions.length > 0);
});

test("bad questions are refused", () => {
  assertRefused(`advise ${trace}`, /--target-hit-ratio/);
  assertRefused(`advise ${trace} --target-hit-ratio 1.5`, /0\.9/);
  assertRefused(`advise ${trace} --target-hit-ratio 0.9 --duration 5s`, /--duration/);
  const writes = file("writes.csv", "op,key,size\nset,a,1\n");
  assertRefused(`advise --trace ${writes} --target-hit-ratio 0.9`, /reads no key/);
});
