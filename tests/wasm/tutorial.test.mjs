// Holds the tutorial's text to the core: its commands, its goals, its numbers and its translation.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CoreBench, loadEngine } from "../../web/tutorial/bench.ts";
import { isDone } from "../../web/tutorial/chapter.ts";
import { CHAPTERS } from "../../web/tutorial/contents.ts";
import { commandsOf } from "../../web/tutorial/exercise.ts";
import {
  checkTranslation,
  fillIn,
  readManuscript,
  sourceOf,
} from "../../web/tutorial/manuscript.ts";
import { json, output } from "../cli/evictlab.mjs";

const engine = await loadEngine();
const bench = new CoreBench(engine);
const FIGURES = Object.assign({}, ...CHAPTERS.map((chapter) => chapter.figures));
const COUNTERS =
  "keys expires keyspace_hits keyspace_misses expired_keys evicted_keys rejected_writes used_memory".split(
    " ",
  );

const countersOf = (totals) => Object.fromEntries(COUNTERS.map((name) => [name, totals[name]]));

for (const { slug, figures } of CHAPTERS) {
  test(`${slug}: each printed command repeats its figure`, () => {
    for (const [name, figure] of Object.entries(figures)) {
      const { frames } = bench.runAll(figure, [...(figure.moves ?? []), "end"]);
      for (const [lane, markup] of commandsOf(figure, frames[0]).entries()) {
        const command = markup.replace(/<.*?>|evictlab /g, "");
        if (figure.terminal?.options) assert.match(output(command), /\S/);
        const { totals } = json(command.replace(/ --explain.*/, ""));
        assert.deepEqual(
          countersOf(totals),
          countersOf(frames[lane].totals),
          `${name}: ${command}`,
        );
      }
    }
  });

  test(`${slug}: every figure has a question, and the last a goal that takes some doing`, () => {
    const exercises = readManuscript(sourceOf(slug, "en")).parts.filter((part) => part.kind);
    assert.deepEqual(
      exercises.map(({ name }) => name),
      Object.keys(figures),
    );
    assert.equal(
      exercises.findIndex(({ kind }) => kind === "goal"),
      exercises.length - 1,
    );
    for (const { name, kind } of exercises) {
      const figure = figures[name];
      assert.ok(
        Object.keys(figure.controls ?? {}).length + (figure.actions ?? []).length <= 2,
        name,
      );
      assert.equal(isDone(figure, bench.runAll(figure, [])), false, name);
      assert.equal(isDone(figure, bench.runAll(figure)), true, name);
      if (kind === "goal") assert.equal(isDone(figure, bench.runAll(figure, ["end"])), false, name);
    }
  });
}

const cycleOf = (settings) =>
  bench.run(FIGURES.cursor, { settings, moves: [{ press: 0 }] }).frame.cycle;
const setting = (name) => engine.settings().find((info) => info.name === name);
const usual = (name) => Number(setting(name).default);
const coinAfter = (reads) => {
  const { lab } = bench.run(FIGURES.coin, { moves: [] });
  for (let read = 0; read < reads; read++) lab.act({ op: "get", key: "song:1" });
  return lab.key("song:1").lfu;
};
const oddsAt = (counter) => {
  let reads = 0;
  while (coinAfter(reads).counter < counter) reads++;
  return Math.round(1 / coinAfter(reads).odds);
};

// Results go into the prose as {facts}. These are the numbers that it may spell out, by chapter.
function constants() {
  const [today, old] = [cycleOf({}), cycleOf({ profile: "redis-5.0" })];
  const keen = cycleOf({ "active-expire-effort": 10 });
  const fast = bench.runAll(FIGURES.modes).frame.cycle;
  const pool = bench.run(FIGURES.pool).frame.eviction.poolSize;
  const samples = usual("maxmemory-samples");
  const sampleSizes = FIGURES.closer.controls["maxmemory-samples"];
  const small = bench.run(FIGURES.cost, { settings: { "arch-bits": 32 } }).frame.memory.maxmemory;
  const narrow = [Number(setting("arch-bits").choices[1]), small / 2 ** 30];
  const rounds = [today.wanted, today.repeatPercent, old.repeatPercent];
  const dbs = bench.runAll(FIGURES.databases).frame.cycle.rounds.map(({ db }) => db);
  const ceiling = bench.run(FIGURES.factor).lab.key("song:1").lfu.counter;
  const counterBits = Math.log2(ceiling + 1);
  const bits = 16 + counterBits;
  const factors = FIGURES.factor.compare.map(({ settings }) => settings["lfu-log-factor"]);
  const toFill = 250 + (usual("lfu-log-factor") * 250 * 249) / 2;
  return {
    index: [],
    deadline: [FIGURES.stale.actions[0].deed.seconds],
    "three-ways": [],
    cycle: [...rounds, ...dbs, usual("hz"), usual("databases"), keen.wanted, keen.repeatPercent],
    "late-events": [today.wanted, usual("hz"), setting("hz").max, ...dbs],
    avalanche: [today.budgetMs, usual("hz"), fast.budgetMs, 2 * fast.budgetMs],
    memory: [usual("maxmemory"), ...narrow],
    lru: [bits, Math.floor(2 ** bits / 86_400), samples, ...sampleSizes, pool, 0],
    pollution: FIGURES.protect.controls["maxmemory-samples"],
    morris: [
      ...[bits, bits - counterBits, counterBits, ceiling, coinAfter(0).counter, ...factors],
      ...[oddsAt(6), oddsAt(7), usual("lfu-decay-time"), Number(toFill.toPrecision(1))],
    ],
    articles: [
      ...rounds,
      usual("databases"),
      2 * fast.budgetMs,
      ...narrow,
      64,
      samples,
      pool,
      bits,
    ],
  };
}

test("every number spelt out in the prose is one of the core's constants", () => {
  const notNumbers = /^```.*?^```|`.*?`|\{.*?\}|\]\(.*?\)|^\d\. |\b\d\.\d\b/gms;
  for (const [slug, allowed] of Object.entries(constants())) {
    for (const language of ["en", "zh"]) {
      const numbers = sourceOf(slug, language)
        .replace(notNumbers, "")
        .match(/\d[\d,.]*\d|\d/g);
      const strangers = (numbers ?? []).filter((n) => !allowed.includes(+n.replaceAll(",", "")));
      assert.deepEqual(strangers, [], `${language}/${slug}.md`);
    }
  }
});

test("a gap in a translation, or an unknown fact, is refused", () => {
  const [en, zh] = [sourceOf("cycle", "en"), sourceOf("cycle", "zh")];
  checkTranslation(en, zh);
  const gaps = {
    paragraph: zh.replace(/^收工的条件.*\n\n/m, ""),
    section: zh.slice(0, zh.lastIndexOf("## ")),
    choice: zh.replace("- [ ] 比刚才多\n", ""),
    fact: zh.replace("{randomLeft}", "很多"),
    english: zh.replace("比刚才多", "More than before"),
  };
  for (const [gap, source] of Object.entries(gaps)) {
    assert.throws(() => checkTranslation(en, source), /translat/, gap);
  }
  assert.throws(() => fillIn("{nothing}", {}), /nothing/);
});
