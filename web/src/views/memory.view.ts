import { html } from "lit/html.js";
import { formatBytes } from "../text/format.ts";
import { MEMORY_PARTS, memoryBar, memoryFigure } from "./parts.ts";
import type { ViewKind } from "./registry.ts";

export const memory: ViewKind = {
  name: "memory",
  height: 80,
  create: () => ({
    render({ frame, lab }, { words }) {
      const { memory, totals } = frame;
      const peak = memory.maxmemory > 0 ? 0 : Math.max(0, ...lab.timeline().used_memory);
      const legend = MEMORY_PARTS.filter((part) => memory[part] > 0).map(
        (part) =>
          html`<span><i class="swatch part-${part}"></i>${words.parts[part]} <b>${formatBytes(memory[part])}</b></span>`,
      );
      return html`<div class="head"><span class="title">${words.memory}</span><span class="note">${memoryFigure(memory, totals.keys, words)}</span></div>
        ${memoryBar(memory, totals.keys, peak)}<div class="legend">${legend}</div>`;
    },
  }),
};
