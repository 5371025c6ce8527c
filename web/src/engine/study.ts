import type { MainModule } from "../../../build/wasm/engine_full.js";
import { engineOf, optionsJson } from "./lab.ts";
import { unwrap } from "./module.ts";
import type { FullEngine, StudyOptions } from "./reports.ts";

export function fullEngineOf(module: MainModule): FullEngine {
  function study<Result, Options extends StudyOptions>(
    command: "run" | "compare" | "sweep",
    { trace, ...rest }: Options,
  ): Result {
    const options = optionsJson({ ...rest, trace: trace === undefined ? undefined : true });
    return JSON.parse(unwrap(module[command](options, trace ?? "")));
  }

  return {
    ...engineOf(module),
    run: (options = {}) => study("run", options),
    compare: (options = {}) => study("compare", options),
    sweep: ({ vary = {}, ...options }) =>
      study("sweep", {
        ...options,
        vary: Object.entries(vary).map(([name, values]) => `${name}=${values}`),
      }),
  };
}
