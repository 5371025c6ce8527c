import { formatCount, formatMs } from "../../src/text/format.ts";
import { type Chapter, claim, type Figure, text, tries } from "../chapter.ts";

const MOST_LAG_MS = 3000;
const MOST_CPU_MS = 50;

const closed = { label: text("Orders closed", "已关闭的订单"), path: "expired_keys" };
const waiting = { label: text("Orders overdue", "超时未关的订单"), path: "stale_keys" };

const orders: Figure = {
  scenario: "late-expiry",
  stats: [waiting, closed, "expiry_lag_ms.max"],
  show: { views: "expires,stats", speed: 5 },
};

const apart: Figure = {
  ...orders,
  scenario: "late-expiry:own-database",
  start: 1,
  show: { views: "expires,stats", db: 1, speed: 0.4, transport: "play,reset" },
  done: ({ frame: { totals } }) => totals.expired_keys > 0 && totals.stale_keys === 0,
};

const faster: Figure = {
  scenario: "late-expiry",
  controls: { hz: [10, 50, 100, 200, 500] },
  stats: [closed, "expiry_lag_ms.max", "expiry_cpu_ms"],
  charts: ["stale_keys"],
  show: { views: "stats,charts", speed: 20 },
  done: ({ frame: { ended, totals } }) =>
    ended && totals.expiry_lag_ms.max < MOST_LAG_MS && totals.expiry_cpu_ms < MOST_CPU_MS,
  moves: tries({ hz: 200 }),
};

export const lateEvents: Chapter = {
  slug: "late-events",
  figures: { orders, apart, faster },
  measure({ run, given }) {
    const count = given(orders, "order", "keys");
    const sessions = given(orders, "session", "keys");
    const { totals, cycle, settings } = run(orders).frame;
    const lag = totals.expiry_lag_ms;
    const perSecond = (cycle?.wanted ?? Number.NaN) * (settings.hz?.value ?? Number.NaN);
    const lap = (count + sessions) / perSecond;
    claim(totals.expired_keys === count, "every order is closed in the end");
    claim(Math.abs(lag.max / 1000 - lap) < 0.1 * lap, "the longest wait is one lap");
    claim(lag.max > 40_000 && lag.max < 60_000, "the wait is most of a minute");
    const alone = run(apart).frame.totals.expiry_lag_ms.max;
    claim(alone > 100 && alone < 200, "orders in their own database take two cycles");
    const old = run(orders, { settings: { profile: "redis-5.0" } }).frame.totals;
    const tuned = run(faster, { moves: faster.moves }).frame;
    return {
      orders: formatCount(count),
      sessions: formatCount(sessions),
      keys: formatCount(count + sessions),
      worst: formatMs(lag.max),
      median: formatMs(lag.p50),
      perSecond: formatCount(perSecond),
      lap: formatCount(lap),
      oldOpen: formatCount(old.stale_keys),
      alone: formatMs(alone),
      mostLag: formatMs(MOST_LAG_MS),
      mostCpu: formatMs(MOST_CPU_MS),
      hz: tuned.settings.hz?.text ?? "",
      tunedLag: formatMs(tuned.totals.expiry_lag_ms.max),
      tunedCpu: formatMs(tuned.totals.expiry_cpu_ms),
    };
  },
};
