import assert from "node:assert/strict";
import { lstatSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertRefused, file, folder, json, output } from "./evictlab.mjs";

const read = (name) => readFileSync(join(folder, name), "utf8");

test("each command writes one page with charts, which refers to nothing outside itself", () => {
  for (const command of ["run", "compare", "sweep --vary maxmemory=1mb..4mb"]) {
    output(`${command} --duration 10s --html report.html`);
    const page = read("report.html");
    assert.match(page, /^<!doctype html>.*<polyline .*<\/html>\n$/s, command);
    assert.doesNotMatch(page, /<script|src=|href="(?!data:)|url\(|NaN/, command);
  }
});

test("--html goes beside --json, and changes nothing in it", () => {
  assert.deepEqual(json("compare --duration 2s --html beside.html"), json("compare --duration 2s"));
  assert.match(read("beside.html"), /Policies on the same traffic/);
});

test("users' text stays text", () => {
  const names = ["<script>", "=1+1", "\x1b[31mred", 'say"&'];
  const rows = names.map((name) => `"${name.replaceAll('"', '""')}"`);
  const trace = file("<b>.csv", `key\n${rows.join("\n")}\n`);
  const settings = ["--max-keys", "3", "--maxmemory-policy", "allkeys-lru"];
  const command = [
    "run",
    "--trace",
    trace,
    ...settings,
    ...names.flatMap((name) => ["--explain-key", name]),
  ];
  const terminal = output([...command, "--html", "hostile.html"]);
  const page = read("hostile.html");
  assert.match(page, /&lt;script&gt;/);
  assert.doesNotMatch(page, /<script|<b>/);
  assert.match(terminal, /\\x1b\[31mred/);
  assert.ok(!(terminal + page).includes("\x1b"));
});

test("a failed run leaves the old page, and no other file", () => {
  const old = file("old.html", "the old report");
  const bad = file("bad.csv", "time,key\n1.5,a\nsoon,b\n");
  const before = readdirSync(folder);
  assertRefused(`run --trace ${bad} --html ${old}`, /bad\.csv/);
  assert.equal(read(old), "the old report");
  assert.deepEqual(readdirSync(folder), before);
});

test("the page never replaces a file that is not one", () => {
  const trace = file("precious.csv", "key\na\n");
  assertRefused(`run --trace ${trace} --html ${trace}`, /would replace precious\.csv/);
  assertRefused(`run --html ${trace}`, /would replace precious\.csv/);
  assert.equal(read(trace), "key\na\n");
});

test("a page that cannot be written is refused before the work", () => {
  assertRefused(
    "run --duration 1000d --html missing/report.html",
    /Cannot write missing\/report\.html/,
  );
  assertRefused("run --html --json", /--html needs/);
});

test("a link is followed, not replaced", () => {
  symlinkSync(file("target.html", ""), join(folder, "link.html"));
  output("run --duration 1s --html link.html");
  assert.ok(lstatSync(join(folder, "link.html")).isSymbolicLink());
  assert.match(read("target.html"), /^<!doctype html>/);
});
