// Drives the real program.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const program = resolve(process.env.EVICTLAB ?? "build/native/evictlab");

/** The working folder of every run, removed when the test file ends. */
export const folder = mkdtempSync(join(tmpdir(), "evictlab-cli-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

export function file(name, content) {
  writeFileSync(join(folder, name), content);
  return name;
}

/** `command` is a list of arguments, or a line to split at its spaces. */
export function evictlab(command, options = {}) {
  const words = Array.isArray(command) ? command : command.split(" ").filter(Boolean);
  const defaults = { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28 };
  const result = spawnSync(program, words, { ...defaults, ...options });
  if (result.error && result.error.code !== "EPIPE") throw result.error;
  return result;
}

export function output(command, options) {
  const { status, stdout, stderr } = evictlab(command, options);
  assert.equal(status, 0, stderr);
  return stdout;
}

export const json = (command, options) => JSON.parse(output(`${command} --json`, options));

/** Human output with its wrapping and padding taken out. */
export const prose = (command, options) => output(command, options).replace(/\s+/g, " ");

export function assertRefused(command, message, options) {
  const { status, stdout, stderr } = evictlab(command, options);
  assert.equal(status, 2, stderr);
  assert.equal(stdout, "");
  assert.match(stderr, /^error: /);
  assert.match(stderr, message);
}

export function parseCsv(text) {
  const cells = (line) => [...`${line},`.matchAll(/("[^"]*"|[^,]*),/g)].map((match) => match[1]);
  const [header, ...rows] = text.trimEnd().split("\n").map(cells);
  for (const row of rows) assert.equal(row.length, header.length);
  return rows.map((row) => Object.fromEntries(header.map((name, i) => [name, row[i]])));
}

/** A skewed cache-aside trace, 1,000 requests a second, the same every time. */
export function skewedTrace(requests, keys = 3000) {
  let state = 7;
  const rows = ["time,key,size,ttl"];
  for (let i = 0; i < requests; i++) {
    state = (state * 48271) % 2147483647;
    const id = Math.floor(keys * (state / 2147483647) ** 3);
    rows.push(`${(i / 1000 + 0.0005).toFixed(4)},item:${id},200,${id % 4 === 0 ? 5 : ""}`);
  }
  return `${rows.join("\n")}\n`;
}
