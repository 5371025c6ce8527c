// Each state of a key has a shape as well as a colour. All are filled paths in a box of 16.

import { html, type TemplateResult } from "lit/html.js";

const SQUARE = "M4 0h8a4 4 0 0 1 4 4v8a4 4 0 0 1-4 4H4a4 4 0 0 1-4-4V4a4 4 0 0 1 4-4z";

export const GLYPHS = {
  live: SQUARE,
  stale: "M7 .4Q8-.5 9 .4L15.6 7q.9 1 0 2L9 15.6q-1 .9-2 0L.4 9q-.9-1 0-2z",
  expired: "M8 1a7 7 0 0 1 0 14A7 7 0 0 1 8 1zm0 2.6a4.4 4.4 0 0 0 0 8.8 4.4 4.4 0 0 0 0-8.8z",
  evicted: "M3 .6l5 5 5-5L15.4 3l-5 5 5 5-2.4 2.4-5-5-5 5L.6 13l5-5-5-5z",
  deleted: "M2 6.5h12v3H2z",
  outline: `${SQUARE}m0 1.7A2.3 2.3 0 0 0 1.7 4v8A2.3 2.3 0 0 0 4 14.3h8a2.3 2.3 0 0 0 2.3-2.3V4A2.3 2.3 0 0 0 12 1.7z`,
  dot: "M8 3a5 5 0 0 1 0 10A5 5 0 0 1 8 3z",
  cursor: "M1 4h14l-7 11z",

  play: "M3 1l12 7-12 7z",
  pause: "M2.5 1.5h4v13h-4zm7 0h4v13h-4z",
  step: "M1 2l10 6-10 6zm11 0h3v12h-3z",
  back: "M15 2L5 8l10 6zM1 2h3v12H1z",
  reset: "M1 1l2 2A7 7 0 1 1 1.2 9.6l2.1-.5a4.8 4.8 0 1 0 1.3-4.5L7 7H1z",
};

export type Glyph = keyof typeof GLYPHS;

/** `tone` is a class of views.css that sets the colour; a key's state is its own. */
export function icon(glyph: Glyph, tone: string = glyph): TemplateResult {
  return html`<svg class="glyph ${tone}" viewBox="0 0 16 16" aria-hidden="true"><path d=${GLYPHS[glyph]}></path></svg>`;
}
