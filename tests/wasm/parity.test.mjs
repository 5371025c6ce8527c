// WASM and the native program must agree byte for byte.

import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { unwrap } from "../../web/src/engine/module.ts";
import { fullEngineOf } from "../../web/src/engine/study.ts";
import { cli, loadModule } from "./engines.mjs";

const module = await loadModule("full");
const engine = fullEngineOf(module);
const printed = (options) => unwrap(module.run(JSON.stringify(options), ""));

const builtins = readdirSync(new URL("../../core/scenarios", import.meta.url), { recursive: true })
  .filter((file) => file.endsWith(".json"))
  .map((file) => file.slice(0, -".json".length));

test("every built-in scenario, and each of its variants, gives the same JSON", () => {
  assert.ok(builtins.length >= engine.scenarios().length);
  for (const name of builtins) {
    const variants = Object.keys(JSON.parse(engine.scenario(name)).variants ?? {});
    for (const scenario of [name, ...variants.map((variant) => `${name}:${variant}`)]) {
      assert.equal(printed({ scenario }), cli(["run", scenario, "--json"]), scenario);
    }
  }
});

test("so does every policy of every profile", () => {
  for (const profile of engine.settings().find(({ name }) => name === "profile").choices) {
    const options = { scenario: "cache-in-motion", duration: 60, seed: 9, settings: { profile } };
    const flags = ["--duration", "60", "--seed", "9", "--profile", profile, "--json"];
    assert.deepEqual(
      engine.compare(options),
      JSON.parse(cli(["compare", options.scenario, ...flags])),
    );
  }
});

test("and a sweep over a trace, in each kind of text", () => {
  const lines = (line) => Array.from({ length: 3000 }, (_, i) => line(i, (i * i) % 397)).join("\n");
  const traces = [
    `time,key,size,ttl\n${lines((i, key) => `${i / 100},键:${key},500,7`)}\n`,
    `${lines((i, key) => `${(1.7e9 + i / 100).toFixed(6)} [0 127.0.0.1:1] ${i % 3 ? `"GET" "k:${key}"` : `"SET" "k:${key}" "v"`}`)}\n`,
  ];
  for (const trace of traces) {
    const settings = { "maxmemory-policy": "allkeys-lfu" };
    const flags = ["--maxmemory-policy", "allkeys-lfu", "--vary", "max-keys=20,80", "--json"];
    assert.deepEqual(
      engine.sweep({
        trace: new TextEncoder().encode(trace),
        settings,
        vary: { "max-keys": [20, 80] },
      }),
      JSON.parse(cli(["sweep", "--trace", "-", ...flags], { input: trace })),
    );
  }
});

test("the command that a lab exports repeats what the reader did", (context) => {
  const lab = engine.createLab({ scenario: "cache-in-motion", seed: 4, settings: { hz: 3 } });
  const seek = (time) => {
    for (lab.seek(time); lab.resume() === "working"; );
  };
  seek(20);
  lab.step("eviction-decision");
  lab.set("maxmemory-policy", "allkeys-lfu");
  lab.act({ op: "set", key: "mine", size: 50_000, ttl: 30 });
  seek(Number.POSITIVE_INFINITY);

  const { command, file, exact } = lab.save();
  const cwd = mkdtempSync(join(tmpdir(), "evictlab-"));
  context.after(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, file.name), file.text);
  const { totals } = JSON.parse(cli([...command.split(" ").slice(1), "--json"], { cwd }));
  const shown = lab.frame().totals;
  assert.ok(exact);
  for (const name of [
    "keyspace_hits",
    "evicted_keys",
    "expired_keys",
    "used_memory",
    "stale_keys",
  ]) {
    assert.equal(shown[name], totals[name], name);
  }
});
