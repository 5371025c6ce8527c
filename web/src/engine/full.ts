// The engine of the playground and the npm package.

import factory from "../../../build/wasm/engine_full.js";
import packed from "../../../build/wasm/engine_full.wasm?deflated";
import { inflateBase64 } from "../inflate.ts";
import { engineOf } from "./lab.ts";
import { instantiate } from "./module.ts";
import type { Engine } from "./types.ts";

let engine: Promise<Engine> | undefined;

/** Compiles the engine the first time that it is called. */
export function loadEngine(): Promise<Engine> {
  engine ??= inflateBase64(packed)
    .then((bytes) => instantiate(factory, bytes))
    .then(engineOf);
  return engine;
}
