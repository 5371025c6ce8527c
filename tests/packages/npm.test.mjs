// The tarball from `npm pack`, installed in an empty folder outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { cli } from "../wasm/engines.mjs";

const root = resolve(import.meta.dirname, "../..");
const folder = mkdtempSync(join(tmpdir(), "evictlab-"));
after(() => rmSync(folder, { recursive: true }));

const run = (program, args, cwd = folder) => execFileSync(program, args, { cwd, encoding: "utf8" });
function node(source) {
  writeFileSync(join(folder, "main.mjs"), source);
  return run(process.execPath, ["main.mjs"]);
}

run("npm", ["pack", "--silent", "--pack-destination", folder], join(root, "web"));
const [tarball] = readdirSync(folder);
writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
run("npm", ["install", "--offline", "--no-audit", "--no-fund", `./${tarball}`]);

test("a Node script runs a scenario, with the command line's result", () => {
  const output = node(`
    import { loadEngine } from "evictlab";
    const engine = await loadEngine();
    console.log(JSON.stringify(engine.run({ scenario: "ttl-avalanche", seed: 7 }).totals));`);
  const { totals } = JSON.parse(cli(["run", "ttl-avalanche", "--seed", "7", "--json"]));
  assert.deepEqual(JSON.parse(output), totals);
});

test("importing on a server adds no global and compiles nothing", () => {
  const output = node(`
    WebAssembly.compile = WebAssembly.instantiate = () => process.exit(1);
    const before = Reflect.ownKeys(globalThis).length;
    await import("evictlab");
    await import("evictlab/element");
    console.log(Reflect.ownKeys(globalThis).length - before);`);
  assert.equal(output.trim(), "0");
});

test("the examples in docs/javascript.md pass a strict type check, and run", () => {
  const page = readFileSync(join(root, "docs/javascript.md"), "utf8");
  const source = [...page.matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code).join("\n");
  assert.match(node(source), /is evicted/);
  writeFileSync(
    join(folder, "main.ts"),
    `${source}\n// @ts-expect-error\nengine.run({ seed: "x" });\n`,
  );
  run("tsc", ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "main.ts"]);
});
