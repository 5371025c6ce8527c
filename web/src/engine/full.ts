// The engine of the playground and the npm package: the console, traces and whole runs too.

import factory, { type MainModule } from "../../../build/wasm/engine_full.js";
import packed from "../../../build/wasm/engine_full.wasm?deflated";
import { inflateBase64 } from "../inflate.ts";
import { instantiate } from "./module.ts";
import type { FullEngine } from "./reports.ts";
import { fullEngineOf } from "./study.ts";

let module: Promise<MainModule> | undefined;

/** Compiles the engine the first time that it is called. */
export function loadModule(): Promise<MainModule> {
  module ??= inflateBase64(packed).then((bytes) => instantiate(factory, bytes));
  return module;
}

export async function loadEngine(): Promise<FullEngine> {
  return fullEngineOf(await loadModule());
}
