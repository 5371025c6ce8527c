import { formatCount } from "../../src/text/format.ts";
import { type Chapter, claim, type Figure, presses, text } from "../chapter.ts";

const deadlines: Figure = {
  scenario: "tutorial/deadlines",
  stats: ["keys", "expired_keys"],
  show: { views: "cards,stats", transport: "play" },
};

const tables: Figure = {
  scenario: "tutorial/two-tables",
  actions: [
    { deed: { op: "set", key: "code:1" } },
    { deed: { op: "expire", key: "user:1", ttl: 30 } },
  ],
  show: { views: "dicts", transport: "reset" },
  done: ({ lab }) => lab.key("code:1")?.ttl === null,
  moves: presses(0),
  terminal: { variant: "by-hand", options: "--explain-key code:1" },
};

const stale: Figure = {
  scenario: "tutorial/stale-key",
  actions: [
    { label: text("Wait 5 s", "等 5 秒"), deed: { op: "wait", seconds: 5 } },
    { deed: { op: "get", key: "code:1" } },
  ],
  stats: ["keys", "stale_keys", "expired_keys"],
  show: { views: "cards,stats", transport: "reset" },
  done: ({ frame }) => frame.totals.expired_keys > 0,
  moves: presses(0, 0, 1),
  terminal: { variant: "by-hand", options: "--explain-key code:1" },
};

export const deadline: Chapter = {
  slug: "deadline",
  figures: { deadlines, tables, stale },
  measure({ run, given }) {
    const { totals, duration } = run(deadlines).frame;
    const users = given(deadlines, "user", "keys");
    claim(totals.keys === users && totals.expires === 0, "only the users are left");
    claim(totals.keyspace_hits + totals.keyspace_misses === 0, "nobody reads a key");
    const after = run(stale, { moves: stale.moves }).frame.totals;
    claim(after.expired_keys === 1 && after.keyspace_misses === 1, "the GET deletes and misses");
    return {
      codes: formatCount(given(deadlines, "code", "keys")),
      users: formatCount(users),
      all: formatCount(run(deadlines, { moves: [] }).frame.totals.keys),
      seconds: formatCount(duration),
      left: formatCount(after.stale_keys),
    };
  },
};
