import { html } from "lit/html.js";
import { icon } from "./glyphs.ts";
import { KeyCanvas } from "./key_canvas.ts";
import { ChainLayout, PackedLayout } from "./key_layouts.ts";
import { isLimited } from "./parts.ts";
import type { Scene, ViewKind } from "./registry.ts";

// Only what this run can show.
function legend({ words, topics, player }: Scene): unknown {
  const { frame } = player.lead;
  const limited = isLimited(frame);
  const lfu = player.lanes.map((lane) =>
    lane.frame.settings["maxmemory-policy"]?.text.endsWith("lfu"),
  );
  const heat =
    words.heat[lfu.every(Boolean) ? "frequency" : lfu.some(Boolean) ? "mixed" : "recency"];
  const expires = topics.includes("expiry") || frame.totals.expires + frame.totals.expired_keys > 0;
  const pools = player.lanes.some((lane) => lane.frame.eviction?.poolSize);
  const entries = [
    limited
      ? [icon("live", "cold"), icon("live"), heat]
      : [icon("live", "warm"), words.states.live],
    expires && [icon("stale"), words.staleLegend],
    expires && [icon("expired"), words.states.expired],
    pools && [icon("outline", "evicted"), words.pooled],
    limited && [icon("evicted"), words.states.evicted],
  ];
  return entries.filter(Boolean).map((entry) => html`<span>${entry}</span>`);
}

export const keys: ViewKind = {
  name: "keys",
  height: 204,
  create: () => new KeyCanvas("keys", new PackedLayout()),
  legend,
};

export const buckets: ViewKind = {
  name: "buckets",
  height: 204,
  create: () => new KeyCanvas("keys", new ChainLayout()),
  legend,
};

export const expires: ViewKind = {
  ...buckets,
  name: "expires",
  topic: "expiry",
  create: () => new KeyCanvas("expires", new ChainLayout()),
};
