import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { EVICTLAB, run } from "./support/programs.mjs";
import { programOf } from "./support/real-server.mjs";

/** A folder for one test, with an empty TMPDIR in it, and a way to verify there. */
function workspace(t) {
  const folder = mkdtempSync(join(tmpdir(), "verify-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const env = { TMPDIR: join(folder, "tmp") };
  mkdirSync(env.TMPDIR);
  const leftovers = () => readdirSync(env.TMPDIR);
  const verify = async (args, input) => {
    const result = await run(EVICTLAB, ["verify", ...args], { env, input });
    assert.deepEqual(leftovers(), []);
    return result;
  };
  return { folder, env, leftovers, verify };
}

/** Two seconds of reads that go round 1,500 keys in a shuffled order. */
function cacheTrace() {
  const rows = Array.from({ length: 6000 }, (_, i) => {
    const key = Math.floor(1500 * ((i * i * 0.618034) % 1));
    return `${(i / 3000).toFixed(4)},get,item:${key},2000,`;
  });
  return `time,op,key,size,ttl\n${rows.join("\n")}\n`;
}

const CACHE = ["--trace", "-", "--maxmemory", "3mb", "--maxmemory-policy", "allkeys-random"];

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

describe("verify", { concurrency: 3 }, () => {
  for (const profile of ["redis-6.2", "redis-8.8", "valkey-9.1"]) {
    test(`a full cache agrees with ${profile}, which names its own profile`, async (t) => {
      const args = ["--server", programOf(profile), ...CACHE, "--json"];
      const { status, stdout, stderr } = await workspace(t).verify(args, cacheTrace());
      assert.equal(status, 0, stdout + stderr);
      const report = JSON.parse(stdout);
      assert.equal(report.profile, profile);
      assert.equal(report.verdict, "agrees");
      assert.equal(report.requests, 6000);
      assert.ok(report.figures.evicted_keys.real > 1000);
      assert.ok(report.figures.hit_ratio.real > 0.3);
    });
  }

  test("the wrong profile is found out", async (t) => {
    const rows = Array.from({ length: 14_000 }, (_, i) => `0.1,set,k${i},10,600`);
    const args = ["--server", programOf("valkey-9.1"), "--profile", "redis-6.2", "--trace", "-"];
    const { status, stdout } = await workspace(t).verify(
      [...args, "--duration", "2s"],
      `time,op,key,size,ttl\n${rows.join("\n")}\n`,
    );
    assert.equal(status, 1, stdout);
    assert.match(stdout, /used_memory.*differs/);
  });

  test("a socket is not a server to connect to", async (t) => {
    const { folder, verify } = workspace(t);
    let connections = 0;
    const listener = createServer((socket) => ++connections && socket.destroy());
    await once(listener.listen(join(folder, "socket")), "listening");
    const { status, stderr } = await verify(["--server", join(folder, "socket")]);
    listener.close();
    assert.equal(status, 2);
    assert.match(stderr, /never\s+connects/);
    assert.equal(connections, 0);
  });

  test("mistakes are named and leave nothing behind", async (t) => {
    const { verify } = workspace(t);
    const server = ["--server", programOf("redis-8.8")];
    for (const [args, input, message] of [
      [[], "", /--server/],
      [["--server", "false"], "", /ended instead of serving/],
      [[...server, "--maxmemory-policy", "ideal-lru"], "", /No real server/],
      [[...server, "--trace", "-"], "time,op,key\n0.1,get,a\n0.2,jump,a\n", /jump/],
    ]) {
      const { status, stderr } = await verify(args, input);
      assert.equal(status, 2);
      assert.match(stderr, message);
    }
  });

  for (const signal of ["SIGINT", "SIGTERM"]) {
    test(`${signal} ends the server and removes its folder`, async (t) => {
      const { folder, env, leftovers } = workspace(t);
      const [wrapper, pidFile] = [join(folder, "server"), join(folder, "pid")];
      const script = `#!/bin/sh\necho $$ > "${pidFile}"\nexec "${programOf("redis-8.8")}" "$@"\n`;
      writeFileSync(wrapper, script, { mode: 0o755 });
      const child = spawn(EVICTLAB, ["verify", "--server", wrapper, "--duration", "60s"], {
        env: { ...process.env, ...env },
      });
      const closed = once(child, "close");
      let said = "";
      child.stderr.on("data", (text) => {
        said += text;
      });
      while (!said.includes("real time") && child.exitCode === null) await sleep(20);

      const pid = Number(readFileSync(pidFile, "utf8"));
      assert.ok(isRunning(pid), said);
      assert.ok(existsSync(join(env.TMPDIR, leftovers()[0], "socket")));
      child.kill(signal);
      assert.equal((await closed)[1], signal);
      assert.ok(!isRunning(pid));
      assert.deepEqual(leftovers(), []);
    });
  }
});
