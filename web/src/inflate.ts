/** The bytes that base64, in either alphabet, stands for. */
export function streamBase64(text: string): ReadableStream<Uint8Array<ArrayBuffer>> {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; ++i) bytes[i] = binary.charCodeAt(i);
  return new Blob([bytes]).stream();
}

/** Reads base64 of raw-deflated bytes. Rejects once they pass `limit`. */
export async function inflateBase64(
  text: string,
  limit = Number.POSITIVE_INFINITY,
): Promise<Uint8Array<ArrayBuffer>> {
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > limit) throw new RangeError(`More than ${limit} bytes`);
      stream.enqueue(chunk);
    },
  });
  const stream = streamBase64(text).pipeThrough(new DecompressionStream("deflate-raw"));
  return new Uint8Array(await new Response(stream.pipeThrough(bounded)).arrayBuffer());
}
