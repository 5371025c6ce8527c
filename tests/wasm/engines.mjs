// The engines as the build leaves them, loaded without a bundler.

import { readFileSync } from "node:fs";
import { instantiate } from "../../web/src/engine/module.ts";

export async function loadModule(name) {
  const base = new URL(`../../build/wasm/engine_${name}`, import.meta.url).href;
  const bytes = readFileSync(new URL(`${base}.wasm`));
  const glue = readFileSync(new URL(`${base}.js`), "utf8");
  const { default: factory } = await import(`data:text/javascript,${encodeURIComponent(glue)}`);
  return instantiate(factory, bytes);
}
