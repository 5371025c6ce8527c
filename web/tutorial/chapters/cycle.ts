import type { Config, Frame } from "../../src/engine/types.ts";
import { formatCount, formatMs, formatPercent } from "../../src/text/format.ts";
import { type Chapter, claim, type Figure, isDone, presses, text, tries } from "../chapter.ts";

const MOST_STALE = 400;

const nextRound = { label: text("Run a round", "执行一轮"), deed: { op: "step", kind: "round" } };
const nextCycle = {
  label: text("Finish the cycle", "执行完这一次"),
  deed: { op: "step", kind: "cycle" },
};

// Paused after the codes have died, and before the first cycle.
const stepped: Figure = {
  scenario: "tutorial/one-cycle",
  start: 0.03,
  actions: [nextRound, nextCycle] as Figure["actions"],
  stats: ["stale_keys", "expired_keys"],
  show: { views: "expires,stats,rounds", transport: "back,step,reset" },
  done: ({ frame: { cycle } }) =>
    cycle !== null && !/^repeat/.test(cycle.rounds.at(-1)?.outcome ?? "repeat"),
  moves: presses(1),
  terminal: { options: "--explain" },
};

const random: Figure = { ...stepped, settings: { profile: "redis-5.0" } };
const cursor: Figure = stepped;

const share: Figure = {
  scenario: "tutorial/steady-expiry",
  compare: [
    { label: text("Redis 5.0", "Redis 5.0"), settings: { profile: "redis-5.0" } },
    { label: text("Redis 8.8", "Redis 8.8"), settings: { profile: "redis-8.8" } },
  ],
  stats: ["keys", "stale_keys"],
  charts: ["stale_keys"],
  show: { views: "stats,charts", speed: 4 },
};

const databases: Figure = {
  ...stepped,
  scenario: "tutorial/three-databases",
  stats: ["keys_examined", "expired_keys"],
  show: { views: "stats,rounds", transport: "back,reset" },
  done: ({ frame: { cycle } }) => cycle?.rounds.some((round) => round.db === 2) ?? false,
};

const tuning: Figure = {
  scenario: "tutorial/steady-expiry",
  controls: { hz: [10, 50, 100], "active-expire-effort": [1, 5, 10] },
  stats: ["stale_keys", "expiry_cpu_ms"],
  charts: ["stale_keys"],
  show: { views: "stats,charts", speed: 8 },
  done: ({ frame }) => frame.ended && frame.totals.stale_keys < MOST_STALE,
  moves: tries({ hz: 100, "active-expire-effort": 10 }),
};

const staleShare = ({ totals }: Frame): number => totals.stale_keys / totals.keys;

export const cycle: Chapter = {
  slug: "cycle",
  figures: { random, cursor, share, databases, tuning },
  measure({ run, given }) {
    const once = (figure: Figure): Frame => run(figure, { moves: figure.moves }).frame;
    const [picked, walked, several] = [once(random), once(cursor), once(databases)];
    claim(picked.totals.stale_keys > 0, "random rounds leave dead keys behind");
    claim(walked.totals.stale_keys === 0, "the cursor finds every dead key");
    claim(walked.cycle?.rounds.at(-1)?.outcome === "cursor-wrapped", "the cursor comes round");
    const roundsIn = (db: number): number =>
      several.cycle?.rounds.filter((round) => round.db === db).length ?? 0;
    claim(roundsIn(0) === 1 && roundsIn(2) === 1, "a healthy database gets one round");
    claim(several.totals.stale_keys === 0, "database 1 is cleared");
    const [old, today] = [run(share).frame, run(share, { lane: 1 }).frame];
    claim(staleShare(old) > 0.4 && staleShare(today) > 0.1, "neither threshold is a bound");
    const alone: Config[] = [{ hz: 100 }, { "active-expire-effort": 10 }];
    claim(
      alone.every((settings) => !isDone(tuning, run(tuning, { settings }))),
      "neither setting is enough alone",
    );
    const tuned = run(tuning, { moves: tuning.moves }).frame.totals;
    return {
      keys: formatCount(given(random, "session", "keys") + given(random, "code", "keys")),
      dead: formatCount(given(random, "code", "keys")),
      randomRounds: formatCount(picked.cycle?.roundCount ?? Number.NaN),
      randomLeft: formatCount(picked.totals.stale_keys),
      cursorRounds: formatCount(walked.cycle?.roundCount ?? Number.NaN),
      rate: formatCount(given(share, "token", "rate")),
      oldShare: formatPercent(staleShare(old)),
      newShare: formatPercent(staleShare(today)),
      busyRounds: formatCount(roundsIn(1)),
      mostStale: formatCount(MOST_STALE),
      staleBefore: formatCount(today.totals.stale_keys),
      staleAfter: formatCount(tuned.stale_keys),
      cpuBefore: formatMs(today.totals.expiry_cpu_ms),
      cpuAfter: formatMs(tuned.expiry_cpu_ms),
      seconds: formatCount(today.duration),
    };
  },
};
