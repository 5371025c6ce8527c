// The npm package. Importing it does nothing until loadEngine is called.

import { loadEngine as loadFullEngine } from "./full.ts";
import type { FullEngine } from "./reports.ts";

export { EngineError } from "./module.ts";
export type * from "./reports.ts";
export type * from "./types.ts";

/** Compiles the simulator, once however often it is called. */
export const loadEngine: () => Promise<FullEngine> = loadFullEngine;
