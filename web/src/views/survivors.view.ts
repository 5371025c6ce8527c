// Every key ever written, oldest first. Exact LRU would leave a clean edge between gone and kept.

import { html } from "lit/html.js";
import type { Survivors } from "../engine/types.ts";
import { formatCount } from "../text/format.ts";
import { icon } from "./glyphs.ts";
import { draw } from "./pen.ts";
import type { ViewKind } from "./registry.ts";

const MOST_TILES = 1536;

export const survivors: ViewKind = {
  name: "survivors",
  topic: "eviction",
  height: 150,
  create() {
    const canvas = document.createElement("canvas");
    let unpainted: Survivors | null = null;
    return {
      render({ lab, frame }, { words }) {
        unpainted = lab.survivors(MOST_TILES);
        const kept = words.spent(formatCount(frame.totals.keys), formatCount(unpainted.written));
        return html`<div class="canvas-box">${canvas}</div>
          <div class="ends"><span>${words.firstWritten}</span><b>${icon("live")} ${kept}</b><span>${words.lastWritten}</span></div>`;
      },
      paint({ palette }) {
        if (!unpainted) return;
        const { kept } = unpainted;
        unpainted = null;
        draw(canvas, (pen, width, height) => {
          const rows = Math.max(4, Math.ceil(Math.sqrt((kept.length * height) / width)));
          const across = width / Math.ceil(kept.length / rows);
          const down = height / rows;
          const size = Math.min(across, down) * 0.82;
          kept.forEach((share, tile) => {
            const x = (Math.floor(tile / rows) + 0.5) * across;
            const y = ((tile % rows) + 0.5) * down;
            if (share < 1) pen.glyph("evicted", x, y, size * 0.7, palette.eviction, 0.35);
            if (share > 0) pen.glyph("live", x, y, size * Math.sqrt(share), palette.live);
          });
        });
      },
    };
  },
};
