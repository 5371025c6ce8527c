// The edge between JavaScript and a compiled engine.

import type { Text } from "./types.ts";

/** Bad input, or a run too large. `message` is `text.en`. */
export class EngineError extends Error {
  override readonly name = "EngineError";
  readonly text: Text;

  constructor(text: Text) {
    super(text.en);
    this.text = text;
  }
}

/** Every call into the engine is answered with JSON that holds a value or an error. */
export function unwrap<Value>(answer: string): Value {
  const { value, error } = JSON.parse(answer) as { value: Value; error?: Text };
  if (error) throw new EngineError(error);
  return value;
}

/** Compiles first, so that a page that forbids WebAssembly rejects with the browser's own error. */
export async function instantiate<Module>(
  factory: (options: object) => Promise<Module>,
  bytes: Uint8Array<ArrayBuffer>,
): Promise<Module> {
  const compiled = await WebAssembly.compile(bytes);
  return new Promise((resolve, reject) => {
    const instantiateWasm = (
      imports: WebAssembly.Imports,
      receive: (instance: WebAssembly.Instance) => void,
    ): object => {
      WebAssembly.instantiate(compiled, imports).then(receive).catch(reject);
      return {};
    };
    factory({ instantiateWasm }).then(resolve, reject);
  });
}
