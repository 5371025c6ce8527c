// The boxes of a figure. They are the same while it loads, so the page around it does not jump.

import { html, type TemplateResult } from "lit/html.js";
import type { Frame } from "../engine/types.ts";
import { isLimited } from "../views/parts.ts";
import { VIEWS, type ViewKind } from "../views/registry.ts";
import { hasSidebar } from "./controls.ts";
import { oneOf } from "./errors.ts";
import type { Options } from "./options.ts";

/** Throws FigureError for an unknown view. Without `frame`, the default's mechanism is a guess. */
export function viewKinds(options: Options, frame?: Frame): ViewKind[] {
  const limited = frame && isLimited(frame);
  const names = options.views ?? ["keys", "narration", limited ? "eviction" : "expiry", "charts"];
  return names.map((name) => VIEWS.get(oneOf("views", name, [...VIEWS.keys()])) as ViewKind);
}

export interface Contents {
  view(kind: ViewKind, index: number, lane: number): unknown;
  legend(kind: ViewKind): unknown;
  /** What goes under a row of views; `index` is -1 for what goes under them all. */
  after(index: number): unknown;
  laneLabel(lane: number): unknown;
  controls: unknown;
  actions: unknown;
  transport: unknown;
}

export function layOut(options: Options, kinds: ViewKind[], contents?: Contents): TemplateResult {
  const lanes = Math.max(1, options.compare.length);
  const rows = kinds.map((kind, index) => {
    const count = kind.shared ? 1 : lanes;
    const boxes = Array.from({ length: count }, (_, lane) => {
      const label =
        count > 1 ? html`<div class="lane-label">${contents?.laneLabel(lane)}</div>` : "";
      return html`<div class="cell">${label}<div class="view view-${kind.name}" part="view ${kind.name}" .style=${`--_height:${kind.height}px`}>${contents?.view(kind, index, lane)}</div></div>`;
    });
    const legend = kind.legend ? html`<div class="legend">${contents?.legend(kind)}</div>` : "";
    return html`<div class="row lanes-${count} ${kind.half && count === 1 ? "half" : ""}">${boxes}${legend}</div>${contents?.after(index)}`;
  });
  const reserved = (count: number): unknown =>
    Array.from({ length: count }, () => html`<div class="control"></div>`);
  const { controls, actions, transport } = options;
  return html`<div class="body ${hasSidebar(options) ? "with-sidebar" : ""}">
      <div class="views">${rows}${contents?.after(-1)}</div>
      ${controls.length > 0 ? html`<div class="controls" part="controls">${contents?.controls ?? reserved(controls.length)}</div>` : ""}
    </div>
    ${
      actions.length + transport.length > 0
        ? html`<div class="transport" part="transport">${contents?.actions}${contents?.transport}</div>`
        : ""
    }`;
}
