import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { text } from "node:stream/consumers";

export const EVICTLAB = resolve(process.env.EVICTLAB ?? "build/native/evictlab");

/** Runs a program to its end. */
export async function run(program, args, { input = "", env = {} } = {}) {
  const child = spawn(program, args, { env: { ...process.env, ...env } });
  child.stdin.on("error", () => {}); // It may end without reading.
  child.stdin.end(input);
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { status, stdout, stderr };
}

const SEPARATOR = "-- next --";

/** Pipes command lines into a redis-cli or the shell, and returns what it printed for each. */
export async function repliesOf(program, args, lines) {
  const input = lines.map((line) => `${line}\nECHO "${SEPARATOR}"\n`).join("");
  const { status, stdout, stderr } = await run(program, args, { input });
  if (status !== 0) throw new Error(`${program} exited with ${status}: ${stderr}`);
  // redis-cli adds the time taken to a reply that was slow to come.
  return stdout
    .replace(/^\(\d+\.\d+s\)\n/gm, "")
    .split(`"${SEPARATOR}"\n`)
    .slice(0, -1);
}

export const shellReplies = (profile, lines, options = []) =>
  repliesOf(EVICTLAB, ["shell", "--profile", profile, ...options], lines);
