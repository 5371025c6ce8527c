import { formatCount, formatMs } from "../../src/text/format.ts";
import { type Chapter, claim, type Figure, text, tries } from "../chapter.ts";

const MOST_STALE = 20;

const periodic = { label: text("Periodic", "定期删除"), settings: { expiry: "periodic" } };

const memory: Figure = {
  scenario: "tutorial/login-codes",
  compare: [
    { label: text("Timer", "定时删除"), settings: { expiry: "timer" } },
    { label: text("Lazy", "惰性删除"), settings: { expiry: "lazy" } },
    periodic,
  ],
  stats: ["keys", "stale_keys"],
  charts: ["used_memory"],
  show: { views: "keys,stats,charts", speed: 1.5 },
};

const cpu: Figure = {
  scenario: "tutorial/many-timers",
  compare: [
    {
      label: text("Timers in a list", "定时器放在链表里"),
      settings: { expiry: "timer", "timer-queue": "list" },
    },
    { label: text("Timers in a heap", "定时器放在堆里"), settings: { expiry: "timer" } },
    periodic,
  ],
  stats: ["keys", "expiry_cpu_ms"],
  charts: ["expiry_cpu"],
  show: { views: "stats,charts", speed: 2 },
};

const both: Figure = {
  scenario: "tutorial/prices-and-codes",
  settings: { expiry: "lazy" },
  controls: { expiry: ["lazy", "periodic", "lazy+periodic"] },
  stats: ["stale_keys", "dead_values_served"],
  show: { views: "keys,stats", speed: 3 },
  done: ({ frame: { ended, totals } }) =>
    ended && totals.stale_keys < MOST_STALE && totals.dead_values_served === 0,
  moves: tries({ expiry: "lazy+periodic" }),
};

export const threeWays: Chapter = {
  slug: "three-ways",
  figures: { memory, cpu, both },
  measure({ run, given }) {
    const totals = (figure: Figure, lane: number) => run(figure, { lane }).frame.totals;
    const [timer, lazy, cycled] = [totals(memory, 0), totals(memory, 1), totals(memory, 2)];
    claim(lazy.expired_keys === 0, "lazy deletion frees nothing");
    claim(timer.stale_keys === 0, "timers leave no stale key");
    claim(cycled.keys < 1.2 * timer.keys, "periodic deletion is close behind timers");
    const [list, heap, sampled] = [totals(cpu, 0), totals(cpu, 1), totals(cpu, 2)];
    claim(list.expired_keys === 0, "no session expires");
    claim(sampled.expiry_cpu_ms < heap.expiry_cpu_ms, "the cycle is cheaper than a heap");
    claim(heap.expiry_cpu_ms < list.expiry_cpu_ms / 100, "a heap is far cheaper than a list");
    const alone = run(both, { settings: { expiry: "periodic" } }).frame.totals;
    return {
      rate: formatCount(given(memory, "code", "rate")),
      timerKeys: formatCount(timer.keys),
      lazyKeys: formatCount(lazy.keys),
      lazyStale: formatCount(lazy.stale_keys),
      periodicKeys: formatCount(cycled.keys),
      sessions: formatCount(list.keys),
      listCpu: formatMs(list.expiry_cpu_ms),
      heapCpu: formatMs(heap.expiry_cpu_ms),
      periodicCpu: formatMs(sampled.expiry_cpu_ms),
      mostStale: formatCount(MOST_STALE),
      leaked: formatCount(run(both).frame.totals.stale_keys),
      served: formatCount(alone.dead_values_served),
    };
  },
};
