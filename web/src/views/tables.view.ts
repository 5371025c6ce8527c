import { KeyCanvas } from "./key_canvas.ts";
import { ChainLayout, PackedLayout } from "./key_layouts.ts";
import type { ViewKind } from "./registry.ts";

export const keys: ViewKind = {
  name: "keys",
  height: 236,
  create: () => new KeyCanvas("keys", new PackedLayout()),
};

export const buckets: ViewKind = {
  name: "buckets",
  height: 236,
  create: () => new KeyCanvas("keys", new ChainLayout()),
};

export const expires: ViewKind = {
  name: "expires",
  topic: "expiry",
  height: 236,
  create: () => new KeyCanvas("expires", new ChainLayout()),
};
