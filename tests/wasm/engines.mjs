// The engines as the build leaves them, loaded without a bundler, and the CLI to hold them to.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { instantiate } from "../../web/src/engine/module.ts";

export async function loadModule(name) {
  const base = new URL(`../../build/wasm/engine_${name}`, import.meta.url).href;
  const bytes = readFileSync(new URL(`${base}.wasm`));
  const glue = readFileSync(new URL(`${base}.js`), "utf8");
  const { default: factory } = await import(`data:text/javascript,${encodeURIComponent(glue)}`);
  return instantiate(factory, bytes);
}

const CLI =
  process.env.EVICTLAB ?? fileURLToPath(new URL("../../build/native/evictlab", import.meta.url));

export function cli(args, options) {
  return execFileSync(CLI, args, {
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 1 << 28,
    ...options,
  });
}
