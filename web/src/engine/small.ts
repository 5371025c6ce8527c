// The engine of the embedded element: live labs, with no console.

import { XzReadableStream } from "xz-decompress";
import factory from "../../../build/wasm/engine_small.js";
import packed from "../../../build/wasm/engine_small.wasm?xz";
import { streamBase64 } from "../inflate.ts";
import { engineOf } from "./lab.ts";
import { instantiate } from "./module.ts";
import type { Engine } from "./types.ts";

let engine: Promise<Engine> | undefined;

/** Compiles the engine the first time that it is called. */
export function loadEngine(): Promise<Engine> {
  engine ??= new Response(new XzReadableStream(streamBase64(packed)))
    .arrayBuffer()
    .then((bytes) => instantiate(factory, new Uint8Array(bytes)))
    .then(engineOf);
  return engine;
}
