import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertRefused, file, json, output, program } from "./evictlab.mjs";

const ESCAPE = "\x1b";
const commands = [
  ...output("--help")
    .split("Examples")[0]
    .matchAll(/^ {2}(\w+) /gm),
].map((match) => match[1]);

function assertFits(command) {
  for (const line of output(command).split("\n"))
    assert.ok([...line].length <= 80, `${command}: ${line}`);
}

test("a mistake names the nearest right spelling", () => {
  assertRefused("rnu", /Did you mean “run”/);
  assertRefused("run --maxmemroy 10mb", /Did you mean --maxmemory\?/);
  assertRefused("run --samples=10", /Did you mean --maxmemory-samples\?/);
  assertRefused("run --maxmemory-policy allkeys-lur", /Did you mean “allkeys-lru”/);
  assertRefused("run --profile redis-7", /Did you mean “redis-7\./);
  assertRefused("run ttl-avalance", /ttl-avalanche/);
  assertRefused("settings lfu-decay", /lfu-decay-time/);
});

test("bad usage says what is wanted", () => {
  assertRefused("run --hz", /--hz needs a value/);
  assertRefused("run --active-expire-effort 11", /from 1 to 10/);
  assertRefused("run --duration soon", /--duration takes a time/);
  assertRefused("run --threads 0", /--threads takes a whole number/);
  assertRefused("run --json --csv", /Choose one/);
  assertRefused("run web-cache ttl-avalanche", /one argument too many/);
  assertRefused("run web-cache --trace a.csv", /not both/);
  assertRefused("run --rate 5", /there is no --trace/);
  assertRefused("run --trace missing.csv", /missing\.csv/);
  assertRefused("run missing.json", /missing\.json/);
  assertRefused(`run ${file("requests.csv", "key\na\n")}`, /--trace requests\.csv/);
  assertRefused("run --profile redis-5.0 --active-expire-effort 2", /redis-5\.0 has no/);
});

test("help and reports fit 80 columns", () => {
  assert.ok(commands.includes("sweep"));
  for (const command of commands) assertFits(`${command} --help`);
  assertFits("--help");
  assertFits("settings");
  assertFits("scenarios");
  assertFits("run --duration 20s --explain");
  assertFits("compare --duration 10s");
  assertFits(
    "sweep --duration 10s --vary maxmemory=1mb..4mb --vary maxmemory-policy=volatile-random,ideal-lru",
  );
});

test("a printed scenario runs as the built-in does", () => {
  const mine = file("mine.json", output("scenarios web-cache"));
  assert.deepEqual(json(`run ${mine} --duration 5s`), json("run web-cache --duration 5s"));
});

test("every built-in scenario is listed", () => {
  const names = json("scenarios").scenarios.map(({ name }) => name);
  assert.ok(names.includes("ttl-avalanche"));
  const list = output("scenarios");
  for (const name of names) assert.ok(list.includes(name), name);
});

test("colour needs a terminal, and no NO_COLOR", () => {
  const onTerminal = (NO_COLOR) =>
    spawnSync(
      "python3",
      ["-c", "import pty, sys; pty.spawn(sys.argv[1:])", program, "run", "--duration", "1s"],
      {
        encoding: "utf8",
        env: { ...process.env, TERM: "xterm", NO_COLOR },
        timeout: 60_000,
      },
    ).stdout;
  assert.ok(onTerminal("").includes(`${ESCAPE}[1m`));
  const plain = onTerminal("1");
  assert.match(plain, /reads hit/);
  assert.doesNotMatch(plain.replaceAll(ESCAPE, "ESC"), /ESC\[[\d;]*m/);
  assert.ok(!output("run --duration 1s").includes(ESCAPE));
});

test("docs/settings.md is current", () => {
  const advice = "run: evictlab settings --markdown > docs/settings.md";
  assert.equal(readFileSync("docs/settings.md", "utf8"), output("settings --markdown"), advice);
});

test("docs/cli.md names every option of run, compare and sweep", () => {
  const docs = readFileSync("docs/cli.md", "utf8") + readFileSync("docs/settings.md", "utf8");
  for (const command of ["run", "compare", "sweep"]) {
    for (const [, name] of output(`${command} --help`).matchAll(/^ {2}--([\w-]+)/gm)) {
      assert.match(docs, new RegExp(`\`(--)?${name}[ \`]`), name);
    }
  }
});
