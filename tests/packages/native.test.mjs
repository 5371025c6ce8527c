// Each way of getting evictlab, tried outside the checkout, must give the checkout's own result.
// Those that start from a git URL see the last commit, not the working tree.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

const root = resolve(import.meta.dirname, "../..");
const repository = pathToFileURL(root).href;
const toolchain = join(root, "build/tools/build");
const scenario = ["run", "ttl-avalanche", "--seed", "7", "--json"];

function run(program, args, options) {
  return execFileSync(program, args, {
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 1 << 28,
    ...options,
  });
}

const commit = run("git", ["rev-parse", "HEAD"], { cwd: root }).trim();
const expected = JSON.parse(run(join(root, "build/native/evictlab"), scenario)).totals;

function emptyFolder(context) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "evictlab-")));
  context.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

function assertRunsScenario(program, args) {
  const { totals } = JSON.parse(run(program, args, { cwd: tmpdir(), env: {} }));
  assert.ok(totals.expired_keys > 0);
  assert.deepEqual(totals, expected);
}

function buildConsumer(folder, options) {
  cpSync(join(import.meta.dirname, "consumer"), folder, { recursive: true });
  run("cmake", ["-S", ".", "-B", "build", "-G", "Ninja", ...options], { cwd: folder });
  run("cmake", ["--build", "build", "--parallel", `${availableParallelism()}`], { cwd: folder });
  return join(folder, "build/consumer");
}

test("the unpacked archive", async (t) => {
  const folder = emptyFolder(t);
  rmSync(join(root, "build/packages"), { recursive: true, force: true });
  run(join(root, "cli/install.sh"), ["--archive"]);
  const archive = readdirSync(join(root, "build/packages")).find((name) => name.endsWith(".gz"));
  run("tar", ["-xf", join(root, "build/packages", archive), "--strip-components=1", "-C", folder]);
  const program = join(folder, "bin/evictlab");

  await t.test("runs with an empty environment", () => assertRunsScenario(program, scenario));

  await t.test("takes only glibc from outside", { skip: process.platform !== "linux" }, () => {
    const libraries = [...run("ldd", [program]).matchAll(/=> (\S+)/g)].map((match) => match[1]);
    assert.ok(libraries.length > 0);
    for (const library of libraries.filter((path) => !path.startsWith(folder))) {
      assert.match(library, /^(\/usr)?\/lib.*\/(ld-linux.*|lib(c|dl|m|pthread|rt))\.so/);
    }
  });

  await t.test("is found by find_package", (t) => {
    assertRunsScenario(buildConsumer(emptyFolder(t), [`-DCMAKE_PREFIX_PATH=${folder}`]), []);
  });
});

test("a CLI installed from a fresh clone outlives the clone", (t) => {
  const cwd = emptyFolder(t);
  run("git", ["clone", repository, "evictlab"], { cwd });
  run("evictlab/cli/install.sh", ["installed"], { cwd });
  rmSync(join(cwd, "evictlab"), { recursive: true });
  assertRunsScenario(join(cwd, "installed/bin/evictlab"), scenario);
});

test("a program takes the core through FetchContent", (t) => {
  const options = [
    `-DREPOSITORY=${repository}`,
    `-DCOMMIT=${commit}`,
    `-DCMAKE_PREFIX_PATH=${toolchain}`,
  ];
  assertRunsScenario(buildConsumer(emptyFolder(t), options), []);
});
