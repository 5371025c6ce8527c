import { html, type TemplateResult } from "lit/html.js";
import type { Line } from "../engine/types.ts";
import { formatClock } from "../text/format.ts";
import { icon } from "./glyphs.ts";
import type { Scene } from "./registry.ts";

const TOPIC_TONES = {
  expiry: "stale",
  eviction: "evicted",
  request: "live",
  server: "deleted",
} as const;

/** A sentence of narration, with its time and the colour of its mechanism. */
export function lineOf({ time, topic, text }: Line, { language }: Scene): TemplateResult {
  return html`<p class="line"><span class="when">${formatClock(time, 3)}</span>${icon("dot", TOPIC_TONES[topic])}<span>${text[language]}</span></p>`;
}

/** A sample of the line that a compared run is drawn with. */
export function laneKey(index: number): TemplateResult {
  return html`<svg class="lane-key" viewBox="0 0 22 8" aria-hidden="true"><path class="trace lane-${index}" d="M0 4h22"></path></svg>`;
}
