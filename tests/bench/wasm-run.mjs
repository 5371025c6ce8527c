// usage: node wasm-run.mjs SCENARIO_FILE. Prints what `evictlab run SCENARIO_FILE --json` does.

import { readFileSync } from "node:fs";
import { fullEngineOf } from "../../web/src/engine/study.ts";
import { loadModule } from "../wasm/engines.mjs";

const engine = fullEngineOf(await loadModule("full"));
console.log(JSON.stringify(engine.run({ scenario: readFileSync(process.argv[2], "utf8") })));
