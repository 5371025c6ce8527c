// What `evictlab shell` adds to the interpreter: a clock that stands still, and WHY.
import assert from "node:assert/strict";
import { test } from "node:test";
import { EVICTLAB, run, shellReplies } from "./support/programs.mjs";

test("piped input gets the replies and nothing else", async () => {
  const input = "SET a 1\r\n\nMGET a b\nnothing\nquit\nGET a\n";
  assert.deepEqual(await run(EVICTLAB, ["shell"], { input }), {
    status: 0,
    stdout: `OK\n1) "1"\n2) (nil)\n(error) ERR unknown command 'nothing'\n`,
    stderr: "",
  });
});

test("only ADVANCE moves the clock, however much work the commands do", async () => {
  const work = Array.from({ length: 5000 }, (_, i) => `SET k${i} v`);
  const lines = ["SET a v PX 9000", "SELECT 1", ...work, "FLUSHDB", "SELECT 0", "PTTL a"];
  lines.push("ADVANCE 5s", "PTTL a", "OBJECT IDLETIME a");
  assert.deepEqual((await shellReplies("redis-8.8", lines)).slice(-4), [
    "(integer) 9000\n",
    "OK\n",
    "(integer) 4000\n",
    "(integer) 5\n",
  ]);
});

test("WHY names the key that was kept instead, and changes nothing", async () => {
  const lines = ["SET old v", "ADVANCE 5s", "SET warm v", "ADVANCE 2s", "SET new v"];
  const options = ["--max-keys", "2", "--maxmemory-policy", "allkeys-lru"];
  lines.push("INFO", "WHY old", "WHY old", "INFO memory", "WHY never");
  const [before, story, again, after, none] = (
    await shellReplies("redis-8.8", lines, options)
  ).slice(5);
  assert.match(story, /7\.000 s +Evicted \(idle 7 s\).*warm/s);
  assert.equal(again, story);
  assert.ok(before.includes(after));
  assert.match(none, /Nothing has happened/);
});
