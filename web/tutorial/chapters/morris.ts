import { formatCount, formatPercent } from "../../src/text/format.ts";
import { type Chapter, claim, type Figure, presses, type Seen, text, tries } from "../chapter.ts";
import { LRU_AND_LFU } from "./pollution.ts";

const KEY = "song:1";
const BATCH = 100;
const NEW_COUNTER = 5;

const reads = { label: text("Reads", "读取次数"), path: "keyspace_hits" };
const explainKey = `--explain-key ${KEY}`;

const counterOf = ({ lab }: Seen): number => lab.key(KEY)?.lfu?.decayed ?? Number.NaN;

const coin: Figure = {
  scenario: "tutorial/one-counter",
  actions: [
    { label: text("GET once", "GET 一次"), deed: { op: "get", key: KEY } },
    {
      label: text(`GET ${BATCH} times`, `GET ${BATCH} 次`),
      deed: { op: "get", key: KEY, times: BATCH },
    },
  ],
  stats: [reads],
  show: { views: "field,coin,stats", watch: KEY, transport: "reset" },
  done: ({ frame }) => frame.totals.keyspace_hits >= BATCH,
  moves: presses(1),
  terminal: { variant: "by-hand", options: explainKey },
};

const factor: Figure = {
  scenario: "tutorial/busy-counter",
  compare: [0, 1, 10, 100].map((value) => ({
    label: text(`lfu-log-factor ${value}`, `lfu-log-factor ${value}`),
    settings: { "lfu-log-factor": value },
  })),
  show: { views: "field", watch: KEY, speed: 1.5 },
  terminal: { options: explainKey },
};

const decay: Figure = {
  scenario: "tutorial/fading-counter",
  start: 2,
  actions: [{ label: text("Wait a minute", "等一分钟"), deed: { op: "wait", seconds: 60 } }],
  show: { views: "field", watch: KEY, transport: "reset,scrub" },
  done: (seen) => counterOf(seen) < NEW_COUNTER,
  terminal: { options: explainKey },
};

const moving: Figure = {
  scenario: "tutorial/moving-hot-set",
  settings: { "lfu-decay-time": 0 },
  compare: LRU_AND_LFU,
  stats: ["hit_ratio"],
  charts: ["hit_ratio"],
  show: { views: "stats,charts", speed: 300 },
};

const follow: Figure = {
  ...moving,
  settings: { "lfu-decay-time": 10, "lfu-log-factor": 1 },
  controls: { "lfu-decay-time": [0, 1, 10], "lfu-log-factor": [1, 10, 100] },
  show: { ...moving.show, speed: 600 },
  done: ({ frames: [lru, lfu] }) =>
    Boolean(lru?.ended && lfu?.ended && lfu.totals.hit_ratio > lru.totals.hit_ratio),
  moves: tries({ "lfu-decay-time": 1, "lfu-log-factor": 10 }),
};

export const morris: Chapter = {
  slug: "morris",
  figures: { coin, factor, decay, moving, follow },
  measure({ run, given }) {
    const read = counterOf(run(coin, { moves: coin.moves }));
    claim(Math.abs(read - 10) <= 3, "a hundred reads bring the counter to about 10");
    const under = (lane: number): number => counterOf(run(factor, { lane }));
    claim(under(0) === 255 && under(1) < 255, "only a factor of 0 fills the counter");
    const warm = counterOf(run(decay, { moves: [] }));
    const minutes = warm - NEW_COUNTER + 1;
    const waited = (count: number): number =>
      counterOf(run(decay, { moves: presses(...Array<number>(count).fill(0)) }));
    claim(waited(minutes) === NEW_COUNTER - 1 && minutes < 10, "a few minutes undo the reads");
    const ratio = (lane: number): number => run(moving, { lane }).frame.totals.hit_ratio;
    claim(ratio(1) < ratio(0) - 0.2, "LFU without decay is far behind LRU");
    const tuned = run(follow, { lane: 1, moves: follow.moves }).frame.totals.hit_ratio;
    return {
      batch: formatCount(BATCH),
      read: formatCount(read),
      reads: formatCount(run(factor).frame.totals.keyspace_hits),
      factorOne: formatCount(under(1)),
      factorTen: formatCount(under(2)),
      factorHundred: formatCount(under(3)),
      earlyReads: formatCount(run(decay).frame.totals.keyspace_hits),
      warm: formatCount(warm),
      minutes: formatCount(minutes),
      hot: formatCount(given(moving, "story", "hot-keys")),
      lruRatio: formatPercent(ratio(0)),
      stuckRatio: formatPercent(ratio(1)),
      tunedRatio: formatPercent(tuned),
    };
  },
};
