// Files as they reach the program: compressed, piped, saved by Windows, including one another.
import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync, zstdCompressSync } from "node:zlib";
import { assertRefused, file, folder, json, prose, skewedTrace } from "./evictlab.mjs";

const trace = `${skewedTrace(20_000)}20.5,商品:1,200,\n`;
const described = (input) => json("inspect -", { input }).files[0];

test("compression and UTF-16 change nothing", () => {
  const plain = described(trace);
  assert.equal(plain.requests, 20_001);
  const halves = [trace.slice(0, 99_999), trace.slice(99_999)];
  const utf16 = Buffer.from(`\uFEFF${trace.replaceAll("\n", "\r\n")}`, "utf16le");
  for (const bytes of [
    Buffer.concat(halves.map((half) => gzipSync(half))),
    Buffer.concat(halves.map((half) => zstdCompressSync(half))),
    utf16,
    gzipSync(Buffer.from(utf16).swap16()),
  ]) {
    assert.deepEqual(described(bytes), plain);
  }
});

test("a cut or damaged archive is refused", () => {
  assertRefused(`inspect ${file("cut.gz", gzipSync(trace).subarray(0, -20))}`, /cut short/);
  assertRefused(
    `inspect ${file("cut.zst", zstdCompressSync(trace).subarray(0, -20))}`,
    /cut short/,
  );
  assertRefused(`inspect ${file("bad.gz", gzipSync(trace).fill(0xff, 10, 40))}`, /damaged/);
});

test("a missing file or a folder is refused by name", () => {
  assertRefused("inspect absent.csv", /Cannot read absent.csv/);
  assertRefused("inspect .", /Cannot read \./);
});

test("includes are found beside the including file", () => {
  mkdirSync(join(folder, "etc/conf.d"), { recursive: true });
  file("etc/conf.d/1.conf", "hz 20\nmaxmemory 1mb\n");
  file("etc/conf.d/2.conf", "hz 30\n");
  file("etc/local.conf", "maxmemory-policy allkeys-lfu\nrequirepass hunter2\n");
  file("etc/redis.conf", "include conf.d/*.conf\ninclude /nowhere/local.conf\nmaxmemory 2mb\n");
  assert.deepEqual(json("inspect etc/redis.conf").files[0].config, {
    maxmemory: 2 << 20,
    "maxmemory-policy": "allkeys-lfu",
    hz: 30,
  });
  assert.doesNotMatch(prose("inspect etc/redis.conf"), /hunter2/);
  assertRefused(`inspect ${file("lost.conf", "\ninclude gone.conf\n")}`, /line 2:.*gone\.conf/s);
});

test("inspect describes a trace in words", () => {
  const text = prose(`inspect ${file("trace.csv", trace)}`);
  assert.match(text, /20,001 requests/);
  assert.match(text, /item:\* [\d,]+ /);
  assert.match(text, /Working set/);
});
