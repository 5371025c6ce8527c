// Shared links. Every later release must go on reading "v1.".

import { inflateBase64 } from "../inflate.ts";

const PREFIX = "v1.";
const MOST_BYTES = 4 << 20;

export interface LinkState {
  /** A built-in scenario's name, or a scenario's JSON. */
  source: string;
  /** The engine's own versioned record of settings, inputs and time. */
  saved: string;
  /** The names of the settings that the reader set, with commas between. */
  touched: string;
  compare: string;
  speed: string;
}

export async function encodeLink(state: LinkState): Promise<string> {
  const stream = new Blob([JSON.stringify(state)])
    .stream()
    .pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export const isLink = (fragment: string): boolean => /^v\d+\./.test(fragment);

/** Rejects if the link is damaged, too large or of an unknown version. */
export async function decodeLink(fragment: string): Promise<LinkState> {
  if (!fragment.startsWith(PREFIX)) throw new Error("Unknown version");
  const bytes = await inflateBase64(fragment.slice(PREFIX.length), MOST_BYTES);
  const { source, saved, touched, compare, speed } = JSON.parse(new TextDecoder().decode(bytes));
  const state = { source, saved, touched, compare, speed };
  if (Object.values(state).some((value) => typeof value !== "string")) throw new Error("Damaged");
  // Anything else in the scenario attribute could be a URL, which a link must not make us fetch.
  if (!saved.startsWith("{")) throw new Error("Damaged");
  return state;
}
