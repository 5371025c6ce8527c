/** Served by scripts/bundle.ts: base64 of the raw-deflated file, for `inflateBase64`. */
declare module "*.wasm?deflated" {
  const text: string;
  export default text;
}

/** The same, compressed with xz. */
declare module "*.wasm?xz" {
  const text: string;
  export default text;
}
