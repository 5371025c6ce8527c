import { Decompress } from "fzstd";

type Bytes = Uint8Array<ArrayBuffer>;

function unzstd(): TransformStream<Bytes, Bytes> {
  let decoder: Decompress;
  return new TransformStream({
    start(output) {
      decoder = new Decompress((block) => output.enqueue(block.slice()));
    },
    transform: (chunk) => decoder.push(chunk),
    flush: () => decoder.push(new Uint8Array(), true),
  });
}

function counted(total: number, report: (fraction: number) => void): TransformStream<Bytes, Bytes> {
  let done = 0;
  return new TransformStream({
    transform(chunk, output) {
      done += chunk.length;
      report(done / total);
      output.enqueue(chunk);
    },
  });
}

async function collect(stream: ReadableStream<Bytes>): Promise<Blob> {
  // Blobs may be kept on disk, where an array of chunks could not.
  const parts: Blob[] = [];
  let chunks: Bytes[] = [];
  const reader = stream.getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    if (chunks.push(next.value) === 256) {
      parts.push(new Blob(chunks));
      chunks = [];
    }
  }
  return new Blob([...parts, ...chunks]);
}

const firstTwoBytes = async (blob: Blob): Promise<number> =>
  blob.size < 2 ? 0 : new DataView(await blob.slice(0, 2).arrayBuffer()).getUint16(0);

/** Undoes gzip or zstd, and the UTF-16 that PowerShell saves. Rejects if the file is damaged. */
export async function unpack(file: Blob, report: (fraction: number) => void): Promise<Blob> {
  let plain = file;
  const magic = await firstTwoBytes(file);
  if (magic === 0x1f8b || magic === 0x28b5) {
    const decoder = magic === 0x1f8b ? new DecompressionStream("gzip") : unzstd();
    plain = await collect(
      file.stream().pipeThrough(counted(file.size, report)).pipeThrough(decoder),
    );
  }
  const mark = await firstTwoBytes(plain);
  if (mark !== 0xfffe && mark !== 0xfeff) return plain;
  const decoder = new TextDecoderStream(mark === 0xfffe ? "utf-16le" : "utf-16be");
  return collect(plain.stream().pipeThrough(decoder).pipeThrough(new TextEncoderStream()));
}
