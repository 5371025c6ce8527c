// A throwaway Redis or Valkey on a private Unix socket, and a minimal client for it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { createConnection } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const PROFILES = ["redis-6.2", "redis-7.2", "redis-7.4", "redis-8.8", "valkey-9.1"];

const SERVERS = resolve(process.env.EVICTLAB_SERVERS ?? "build/servers");

/** The path of a profile's `server` or `cli`. */
export function programOf(profile, kind = "server") {
  const path = join(SERVERS, profile, "bin", `${profile.split("-")[0]}-${kind}`);
  if (!existsSync(path)) throw new Error(`${path} is missing: tests/run.sh installs it`);
  return path;
}

function encode(words) {
  const parts = words.map((word) => `$${Buffer.byteLength(String(word))}\r\n${word}\r\n`);
  return `*${words.length}\r\n${parts.join("")}`;
}

/** Replies that are arrays are left to redis-cli. */
class Client {
  #socket;
  #chunks;

  constructor(socket) {
    this.#socket = socket;
    this.#chunks = socket[Symbol.asyncIterator]();
  }

  async call(...words) {
    this.#socket.write(encode(words));
    for (let text = ""; ; ) {
      text += await this.#read();
      const end = text.indexOf("\r\n");
      if (end < 0) continue;
      const head = text.slice(1, end);
      if (text[0] === "-") throw new Error(head);
      if (text[0] === ":") return Number(head);
      if (text[0] !== "$") return head;
      if (head === "-1") return null;
      if (text.length >= end + Number(head) + 4) return text.slice(end + 2, -2);
    }
  }

  /** Pipelines commands that all answer OK. */
  async callAll(commands) {
    const expected = "+OK\r\n".repeat(commands.length);
    this.#socket.write(commands.map(encode).join(""));
    let text = "";
    while (text.length < expected.length) text += await this.#read();
    if (text !== expected) throw new Error(text.replaceAll("+OK\r\n", "").slice(0, 200));
  }

  async #read() {
    const { value, done } = await this.#chunks.next();
    if (done) throw new Error("the server closed the connection");
    return value.toString("latin1");
  }

  close() {
    this.#socket.destroy();
  }
}

async function connect(path, child) {
  for (;;) {
    const socket = createConnection(path);
    try {
      await once(socket, "connect");
      return new Client(socket);
    } catch (error) {
      if (child.exitCode !== null || child.signalCode !== null) throw error;
      await sleep(10);
    }
  }
}

/** Runs `use({ socket, withClient })` against a new server, which is gone afterwards. */
export async function withServer(profile, use) {
  const program = programOf(profile);
  const folder = mkdtempSync(join(tmpdir(), "evictlab-test-"));
  const socket = join(folder, "socket");
  const options = ["--port", "0", "--unixsocket", socket, "--save", "", "--appendonly", "no"];
  // The slow log would hold on to values whenever the machine is busy.
  options.push("--slowlog-log-slower-than", "-1");
  if (profile !== "redis-6.2") options.push("--enable-debug-command", "yes");
  if (profile === "valkey-9.1") options.push("--commandlog-request-larger-than", "-1");
  const child = spawn(program, options, { cwd: folder, stdio: "ignore" });
  const exited = once(child, "exit");
  try {
    const withClient = async (act) => {
      const client = await connect(socket, child);
      try {
        return await act(client);
      } finally {
        client.close();
      }
    };
    await withClient((client) => client.call("PING"));
    return await use({ socket, withClient });
  } finally {
    child.kill("SIGKILL");
    await exited;
    rmSync(folder, { recursive: true });
  }
}

/** A numeric field of INFO's text. */
export function infoField(info, name) {
  const match = new RegExp(`^${name}:(\\d+)`, "m").exec(info);
  if (!match) throw new Error(`INFO has no ${name}`);
  return Number(match[1]);
}
