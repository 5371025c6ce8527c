// Does one job. The page cancels it by ending the worker.

import { loadModule } from "../engine/full.ts";
import { EngineError, unwrap } from "../engine/module.ts";
import type { Advice, Job, Reply } from "./messages.ts";
import { unpack } from "./unpack.ts";
import { SIZING_WORDS } from "./words.ts";

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

/** Each read of a blob has a fixed cost that is worth sharing among many of the engine's. */
const BLOCK_BYTES = 4 << 20;

const send = (reply: Reply): void => postMessage(reply);

interface Input {
  name: string;
  read(offset: number, into: Uint8Array): number;
}

async function inputOf(file: File): Promise<Input> {
  const { name } = file;
  const plain = await unpack(file, (fraction) =>
    send({ progress: { stage: "unpacking", fraction } }),
  ).catch(() => {
    throw new EngineError({ en: SIZING_WORDS.en.damaged(name), zh: SIZING_WORDS.zh.damaged(name) });
  });
  let start = 0;
  let block = new Uint8Array();
  const read = (offset: number, into: Uint8Array): number => {
    if (offset < start || offset >= start + block.length) {
      start = offset;
      block = new Uint8Array(
        new FileReaderSync().readAsArrayBuffer(plain.slice(start, start + BLOCK_BYTES)),
      );
      if (plain.size > BLOCK_BYTES)
        send({ progress: { stage: "reading", fraction: offset / plain.size } });
    }
    const part = block.subarray(offset - start, offset - start + into.length);
    into.set(part);
    return part.length;
  };
  return { name, read };
}

async function advise({ files, target, keep, language }: Job): Promise<Advice> {
  const [engine, inputs] = await Promise.all([loadModule(), Promise.all(files.map(inputOf))]);
  let trials = 0;
  const onTrial = (): void => send({ progress: { stage: "simulating", trials: ++trials } });
  return unwrap(engine.advise(inputs, target, keep, language === "zh", onTrial));
}

addEventListener("message", ({ data }: MessageEvent<Job>) => {
  advise(data).then(
    (advice) => send({ advice }),
    (error: unknown) =>
      send({
        problem:
          error instanceof EngineError ? error.text : { en: String(error), zh: String(error) },
      }),
  );
});
