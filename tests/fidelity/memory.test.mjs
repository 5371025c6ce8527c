// Bytes per key against real servers. FULL_GRID=1 tries every combination, which takes minutes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { measureShapes } from "./support/bytes-per-key.mjs";
import { PROFILES } from "./support/real-server.mjs";

const KEY_BYTES = [8, 16, 31, 40, 130];
// Mostly on the edges of embedding, of string headers and of size classes.
const VALUE_BYTES = [
  ...[1, 10, 25, 32, 44, 45, 100, 253, 1000, 4091, 20_000],
  ...[32_768, 40_954, 65_528, 100_000, 500_000, 1 << 20],
];

const shapes = VALUE_BYTES.flatMap((value, v) =>
  KEY_BYTES.flatMap((key, k) =>
    [false, true]
      .filter(
        (ttl) => process.env.FULL_GRID || (k === v % KEY_BYTES.length && ttl === (v % 2 === 0)),
      )
      .map((ttl) => ({ key, value, ttl })),
  ),
);

// With options after it, such a value takes either of two sizes on the newer servers.
const WIDE_HEADER = { key: 16, value: 65_530, ttl: false };

for (const profile of PROFILES) {
  test(`bytes per key are within 1% of ${profile}`, async (t) => {
    const results = await measureShapes(profile, [...shapes, WIDE_HEADER]);
    const errors = results.map(({ error }) => 100 * Math.abs(error));
    const mean = errors.reduce((sum, error) => sum + error) / errors.length;
    t.diagnostic(
      `${errors.length} shapes: mean error ${mean.toFixed(3)}%, worst ${Math.max(...errors).toFixed(2)}%`,
    );
    assert.deepEqual(
      results.filter(({ error }) => !(Math.abs(error) <= 0.01)),
      [],
    );
  });
}
