// Seeded random command lines, mistakes included.
//
// The real server's clock runs and the shell's stands still, so no reply may depend on how long the
// test takes. Every deadline is therefore long gone, or days away and days from any other.

const DAY = 86_400;
const FAR_FUTURE = 7_000_000_000;
const INT64_MAX = "9223372036854775807";
const INT64_MIN = "-9223372036854775808";

const KEYS = ["a", "b", "c", "n", "user:1", "user:22", '"two words"', '""', '"\\xe4\\n"', "键"];
const VALUES = [
  ...["v", "0", "7", "-3", "9999", "10000", "007", "1.5", '" 1"', '""', INT64_MAX, INT64_MIN],
  ...["'it\\'s'", '"tab\\t\\"q\\"\\\\"', ...[25, 31, 44, 45, 100, 300].map((n) => "w".repeat(n))],
];
const NOT_INTEGERS = ["x", "1.5", '""', "+1", "01", "-0", "9223372036854775808"];
const PATTERNS = ["*", "user:*", "?", "[a-c]", "[^a]", "*r:?", "u\\ser*2", "[b-a", "**:*1", '""'];
const POLICIES = ["noeviction", "allkeys-lru", "ALLKEYS-LFU", "volatile-lfu", "volatile-ttl"];
const SETTINGS = {
  maxmemory: ["0", "1gb", "900M", "3GB", "gb", "1.5gb", "-1", "1tb"],
  "maxmemory-policy": [...POLICIES, ...POLICIES, "allkeys-lrm", "lru"],
  "maxmemory-samples": ["1", "10", "64", "65", "0", "x"],
  "maxmemory-eviction-tenacity": ["0", "100", "101"],
  "active-expire-effort": ["1", "10", "0", "11"],
  hz: ["0", "10", "100", "501", "-1", "010", "99999999999"],
  "dynamic-hz": ["yes", "NO", "1"],
  activerehashing: ["yes", "no", "maybe"],
  "lfu-log-factor": ["0", "-1"],
  "lfu-decay-time": ["0", "x"],
  "replica-ignore-maxmemory": ["yes", "no"],
  "slave-ignore-maxmemory": ["yes", "no", "2"],
  databases: ["4"],
  maxmemory_policy: ["allkeys-lru"],
  "no-such-setting": ["1"],
};

/** Without these, the server would delete keys and draw LFU counters at moments of its own. */
const PRELUDE = [
  "DEBUG SET-ACTIVE-EXPIRE 0",
  "CONFIG SET lfu-log-factor 0",
  "CONFIG SET lfu-decay-time 0",
];

/** With no limit, small integers would be shared objects with one counter between them. */
const LFU_PRELUDE = ["CONFIG SET maxmemory 1gb", "CONFIG SET maxmemory-policy allkeys-lfu"];
const LFU_SETTINGS = ["maxmemory", "maxmemory-policy"];

function randomNumbers(seed) {
  let state = Math.imul(seed, 0x632be5ab);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  };
}

/**
 * `lfu` keeps one LFU policy throughout, so that OBJECT FREQ counts every touch. Otherwise the
 * policy changes, and the counter holds bits of the wall clock.
 */
export function randomCommands(seed, count, { lfu }) {
  const random = randomNumbers(seed);
  const chance = (probability) => random() < probability;
  const pick = (list) => list[Math.floor(random() * list.length)];
  const upTo = (most, make) => Array.from({ length: Math.floor(random() * (most + 1)) }, make);
  const key = () => pick(KEYS);
  const keys = () => [key(), ...upTo(2, key)];
  const value = () => pick(VALUES);
  const integer = (...good) => (chance(0.1) ? pick(NOT_INTEGERS) : pick(good));

  // No span is drawn twice: GT and LT would tell two equal spans apart by the real clock.
  const spans = new Set();
  const span = () => {
    const days = 1 + Math.floor(random() * 20_000);
    return spans.has(days) ? span() : spans.add(days) && days * DAY;
  };
  const odd = () => pick([0, -1, -5000, INT64_MIN, ...NOT_INTEGERS]);
  const relative = (unit) => (chance(0.2) ? pick([odd(), odd(), INT64_MAX]) : span() * unit);
  const absolute = (unit) =>
    chance(0.15) ? odd() : pick([1, 1000, FAR_FUTURE, FAR_FUTURE + DAY, FAR_FUTURE]) * unit;
  const deadline = () =>
    pick([
      () => ["EX", relative(1)],
      () => ["PX", relative(1000)],
      () => ["EXAT", absolute(1)],
      () => ["PXAT", absolute(1000)],
    ])();
  const comparison = () =>
    pick([
      [pick(["IFEQ", "IFNE"]), value()],
      [pick(["IFDEQ", "IFDNE"]), pick(["575a0b1c44d8843f", "0123456789abcdef"])],
    ]);
  const setOption = () =>
    chance(0.4) ? deadline() : chance(0.15) ? comparison() : pick(["NX", "XX", "GET", "KEEPTTL"]);
  const conditions = () => upTo(chance(0.3) ? 2 : 1, () => pick(["NX", "XX", "GT", "LT"]));
  const settingName = () =>
    pick(Object.keys(SETTINGS).filter((name) => !(lfu && LFU_SETTINGS.includes(name))));
  const assignment = () => {
    const name = settingName();
    return [chance(0.1) ? name.toUpperCase() : name, pick(SETTINGS[name])];
  };

  const set = () => ["SET", key(), chance(0.1) ? "b" : value(), upTo(3, setOption)];
  const makers = [
    ...[set, set, set, set, () => ["SET", key(), value()], () => ["SET", key(), value()]],
    () => ["SETEX", key(), relative(1), value()],
    () => ["PSETEX", key(), relative(1000), value()],
    () => [pick(["SETNX", "GETSET", "APPEND", "APPEND"]), key(), value()],
    () => ["MSET", [...new Set(keys())].map((name) => [name, value()])],
    () => [pick(["GET", "GET", "STRLEN", "TYPE", "GETDEL"]), key()],
    () => [pick(["INCR", "DECR", "PERSIST"]), key()],
    () => [pick(["INCRBY", "DECRBY"]), key(), integer(1, -7, 9999, INT64_MAX, INT64_MIN)],
    () => [pick(["MGET", "EXISTS", "TOUCH", "DEL", "UNLINK"]), keys()],
    () => ["GETEX", key(), upTo(2, () => (chance(0.7) ? deadline() : "PERSIST"))],
    () => ["RENAME", key(), key()],
    () => ["EXPIRE", key(), relative(1), conditions()],
    () => ["PEXPIRE", key(), relative(1000), conditions()],
    () => ["EXPIREAT", key(), absolute(1), conditions()],
    () => ["PEXPIREAT", key(), absolute(1000), conditions()],
    () => [pick(["TTL", "PTTL", "EXPIRETIME", "PEXPIRETIME"]), key()],
    () => ["OBJECT", pick(["FREQ", "FREQ", "FREQ", "IDLETIME", "ENCODING", "COLOUR"]), key()],
    () => ["MEMORY", "USAGE", key(), upTo(1, () => ["SAMPLES", integer(0, 5, -1)])],
    () => ["INFO", pick(["stats", "keyspace"])],
    () => pick([["DBSIZE"], ["KEYS", pick(PATTERNS)]]),
    () => pick(rare)(),
    () => pick(rare)(),
  ];
  const rare = [
    () => ["SELECT", integer(0, 0, 0, 1, 15, 16, -1, 99999999999)],
    () => [pick(["FLUSHDB", "FLUSHALL"]), upTo(1, () => pick(["SYNC", "ASYNC", "NOW"]))],
    // Which dead keys these two meet is up to the hash, unless they meet them all.
    () => ["SCAN", pick([0, 0, 0, "x"]), "COUNT", integer(1000, 1000, 0), scanFilter()],
    () => [["SCAN", 0, "COUNT", 1000], "\n", "RANDOMKEY"],
    () => ["CONFIG", "SET", assignment(), chance(0.2) ? assignment() : []],
    () => ["CONFIG", "SET", assignment()],
    () => ["CONFIG", "GET", pick([settingName(), "lfu-*", "H?", "HZ"]), upTo(1, settingName)],
    () => ["CONFIG", pick(["RESETSTAT", "RESETSTAT", "BURN"])],
    () => pick([["PING"], ["PING", value()], ["ECHO", value()], ["DEBUG", "NOTHING"]]),
    () => [pick(["GETT", "nothing"]), upTo(3, value)],
    () => ["GET", pick(['"open', "'closed'early"])],
  ];
  const scanFilter = () =>
    pick([[], ["MATCH", pick(PATTERNS)], ["TYPE", pick(["string", "hash", "colour"])]]);

  const mistype = (words) => {
    // A word more or less would shift these commands' arguments into another meaning.
    if (words.includes("\n") || ["SCAN", "INFO"].includes(words[0])) return words;
    if (chance(0.04) && words.length > 1) return words.slice(0, -1);
    if (chance(0.04)) return [...words, "EXTRA"];
    return chance(0.1) ? words.map((word, i) => (i === 0 ? word.toLowerCase() : word)) : words;
  };
  const command = () => mistype(pick(makers)().flat(3)).join(" ").split(" \n ");

  const lines = [...PRELUDE, ...(lfu ? LFU_PRELUDE : [])];
  while (lines.length < count) lines.push(...command());

  // Out of memory: nothing may be evicted, so exactly the growing commands are refused.
  lines.push("CONFIG SET maxmemory-policy noeviction", "CONFIG SET maxmemory 1");
  while (lines.length < count * 1.1) {
    lines.push(...command().filter((line) => !/^config/i.test(line)));
  }
  return lines;
}
