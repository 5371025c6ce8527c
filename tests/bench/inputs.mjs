// The benchmark's inputs. Each is written once, from a fixed seed, and then reused.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

export const folder = path.resolve("build/bench");

const RATE = 10_000;
const CHUNK = 100_000;

function once(name, write) {
  const file = path.join(folder, name);
  if (!fs.existsSync(file)) {
    console.error(`Writing ${path.relative(".", file)}`);
    fs.mkdirSync(folder, { recursive: true });
    const descriptor = fs.openSync(`${file}.partial`, "w");
    write((data) => fs.writeFileSync(descriptor, data));
    fs.closeSync(descriptor);
    fs.renameSync(`${file}.partial`, file);
  }
  return file;
}

// Ranks from 1, with rank n drawn in proportion to n ** -alpha.
function zipf(requests, keys, alpha) {
  const cumulative = new Float64Array(keys);
  let total = 0;
  for (let rank = 0; rank < keys; rank++) {
    total += (rank + 1) ** -alpha;
    cumulative[rank] = total;
  }
  let state = 1;
  return new Uint32Array(requests).map(() => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    const target = ((state >>> 0) / 2 ** 32) * total;
    let [low, high] = [0, keys - 1];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (cumulative[middle] < target) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  });
}

// Scatters ranks over 32 bits, one to one, so that no reader gains from small, dense ids.
const idOf = (rank) => Math.imul(rank, 0x9e3779b1) >>> 0;

export function oracleGeneral(requests, keys) {
  return once(`${requests}-${keys}.oracleGeneral`, (append) => {
    const ranks = zipf(requests, keys, 0.99);
    const nextUse = new Int32Array(requests);
    const seenAt = new Int32Array(keys + 1).fill(-1);
    for (let i = requests - 1; i >= 0; i--) {
      nextUse[i] = seenAt[ranks[i]];
      seenAt[ranks[i]] = i + 1;
    }
    const chunk = new DataView(new ArrayBuffer(24 * CHUNK));
    for (let i = 0; i < requests; i++) {
      const at = 24 * (i % CHUNK);
      chunk.setUint32(at, Math.floor(i / RATE), true);
      chunk.setUint32(at + 4, idOf(ranks[i]), true);
      chunk.setUint32(at + 12, 100, true);
      chunk.setInt32(at + 16, nextUse[i], true);
      chunk.setInt32(at + 20, nextUse[i] >> 31, true);
      if ((i + 1) % CHUNK === 0) append(chunk);
    }
  });
}

function appendLines(append, ranks, lineOf) {
  for (let first = 0; first < ranks.length; first += CHUNK) {
    const lines = Array.from(ranks.subarray(first, first + CHUNK), (r, i) => lineOf(r, first + i));
    append(lines.join(""));
  }
}

// The same requests as oracleGeneral(); with `ttls`, each key lives from 5 to 60 s.
export function csv(requests, keys, { ttls = false } = {}) {
  return once(`${requests}-${keys}${ttls ? "-ttl" : ""}.csv`, (append) => {
    append(`time,key,size${ttls ? ",ttl" : ""}\n`);
    appendLines(append, zipf(requests, keys, 0.99), (rank, i) => {
      const ttl = ttls ? `,${5 + (rank % 56)}` : "";
      return `${Math.floor(i / RATE)},${idOf(rank)},100${ttl}\n`;
    });
  });
}

// A cache-aside application on a warm server, at 5,000 reads a second: rarer keys miss and are set.
export function monitorLog(reads) {
  return once(`${reads}.log`, (append) => {
    appendLines(append, zipf(reads, 60_000, 0.9), (rank, i) => {
      const stamp = (offset) => (1_700_000_000 + i / 5000 + offset).toFixed(6);
      const line = (offset, command) => `${stamp(offset)} [0 127.0.0.1:50000] ${command}\n`;
      const get = line(0, `"GET" "item:${rank}"`);
      if (rank < 8000 || idOf(i) % 10 < 3) return get;
      const fields = Array.from(
        { length: 10 + (rank % 40) },
        (_, n) => `\\"f${n}\\":${idOf(rank + n)}`,
      );
      return get + line(0.0001, `"SET" "item:${rank}" "{${fields}}"`);
    });
  });
}

export function gzipped(file) {
  if (!fs.existsSync(`${file}.gz`)) execFileSync("gzip", ["--keep", file]);
  return `${file}.gz`;
}

export function scenario(name, fields) {
  return once(`${name}.json`, (append) => append(JSON.stringify({ format: 1, ...fields })));
}
