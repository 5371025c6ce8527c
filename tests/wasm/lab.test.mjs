import assert from "node:assert/strict";
import { test } from "node:test";
import { engineOf } from "../../web/src/engine/lab.ts";
import { EngineError } from "../../web/src/engine/module.ts";
import { loadModule } from "./engines.mjs";

const module = await loadModule("small");
const engine = engineOf(module);
const sum = (column) => column.reduce((total, value) => total + value, 0);

function labAt(time, options) {
  const lab = engine.createLab({ scenario: "cache-in-motion", ...options });
  for (lab.seek(time); lab.resume() === "working"; );
  return lab;
}

test("the parts of a frame agree with each other", () => {
  const lab = labAt(30, { settings: { "maxmemory-policy": "allkeys-lfu", "dynamic-hz": false } });
  const { grid, totals, memory, classes } = lab.frame({ buckets: 4096 });
  const stored = grid.window.cells.filter(({ state }) => state === "live" || state === "stale");
  assert.equal(stored.length, totals.keys);
  assert.equal(sum(grid.overview.keys), totals.keys);
  assert.equal(sum(grid.overview.stale), totals.stale_keys);
  assert.equal(memory.idle + memory.clientBuffers + memory.keys + memory.tables, memory.used);
  assert.equal(sum(lab.census().counters), totals.keys);
  assert.equal(sum(lab.timeline().evicted_keys), totals.evicted_keys);
  const coarse = lab.timeline(7);
  assert.deepEqual([...coarse.time], [0, 5, 10, 15, 20, 25, 30]);
  assert.equal(sum(coarse.misses), totals.keyspace_misses);
  for (const cell of stored) {
    const key = lab.key(cell.key);
    assert.deepEqual([cell.state, cell.ttl, cell.counter], [key.state, key.ttl, key.lfu.decayed]);
    assert.ok(key.name.startsWith(classes[cell.class].name));
    assert.equal(key.field, key.lfu.minute * 256 + key.lfu.counter);
  }
});

test("a step pauses inside an eviction, with the victim marked and narrated", () => {
  const lab = labAt(10);
  do lab.step("eviction-decision");
  while (lab.frame().narration.at(-1).id !== "narrate.victim");
  const { inside, eviction, grid, narration } = lab.frame({ buckets: 8 });
  assert.equal(inside, "eviction");
  const cell = grid.window.cells.find(({ current }) => current);
  assert.deepEqual([cell.name, cell.mark], [eviction.victim.name, "victim"]);
  assert.match(narration.at(-1).text.zh, new RegExp(`^淘汰 ${cell.name}`));
  assert.ok(lab.story(cell.name).lines.some(({ id }) => id === "story.evicted"));
});

test("bad input is an error in both languages, and the lab goes on", () => {
  const lab = labAt(1);
  const mistakes = [
    [() => engine.createLab({ scenario: "ttl-avalanch" }), /ttl-avalanche/],
    [() => engine.createLab({ scenario: "{" }), /scenario:1:/],
    [() => engine.createLab({ sead: 1 }), /seed/],
    [() => lab.set("hz", "fast"), /hz/],
    [() => lab.set("maxmemory-policy", "belady"), /command line/],
    [() => lab.advance(Number.NaN), /seconds/],
    [() => lab.step("leap"), /step/],
    [() => lab.act({ op: "get" }), /key/],
    [() => lab.grid({ table: "other" }), /table/],
    [() => lab.command("PING"), /no console/],
  ];
  for (const [mistake, wording] of mistakes) {
    assert.throws(mistake, (error) => {
      assert.ok(error instanceof EngineError);
      assert.match(error.text.en, wording);
      assert.match(error.text.zh, /\p{Script=Han}/u);
      return true;
    });
  }
  assert.equal(lab.advance(1), "done");
  assert.equal(lab.time, 2);
  assert.equal(lab.key("nobody"), null);
  lab.dispose();
  assert.throws(() => lab.frame(), EngineError);
});

test("labs that are disposed of, or refused, leave no memory behind", () => {
  const churn = () => {
    for (let i = 0; i < 40; ++i) {
      const lab = labAt(0.2, { scenario: "ttl-avalanche" });
      lab.step();
      lab.dispose();
      assert.throws(() => engine.createLab({ settings: { "maxmemory-policy": "belady" } }));
    }
    return module.HEAPU8.length;
  };
  assert.equal(churn(), churn());
});
