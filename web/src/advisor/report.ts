import { html, nothing, type TemplateResult } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import type { Language } from "../engine/types.ts";
import { download } from "../site/download.ts";
import { type Advice, type Block, type Cell, TONES } from "./messages.ts";
import { SIZING_WORDS } from "./words.ts";

const toneClass = (tone: number): string => `tone-${TONES[tone]}`;

function cellView({ text, tone, bar }: Cell, isText: boolean): TemplateResult {
  const content =
    bar === undefined
      ? text
      : html`<div class="bar"><div style=${styleMap({ width: `${bar * 100}%` })}></div></div>`;
  return html`<td class="${toneClass(tone)} ${isText ? "text" : ""}">${content}</td>`;
}

function blockView(block: Block, label: string): TemplateResult {
  switch (block.kind) {
    case "paragraph":
      return html`<p class=${toneClass(block.tone)}>${block.text}</p>`;
    case "code":
      return html`<pre><code>${block.text}</code></pre>`;
    case "table":
      return html`<div class="scroll" tabindex="0" role="group" aria-label=${label}><table>
        <thead><tr>${block.columns.map(({ title, isText }) =>
          title ? html`<th class=${isText ? "text" : ""}>${title}</th>` : html`<td></td>`,
        )}</tr></thead>
        <tbody>${block.rows.map(
          (row) =>
            html`<tr>${row.map((cell, i) => cellView(cell, block.columns[i]?.isText ?? false))}</tr>`,
        )}</tbody>
      </table></div>`;
    case "chart":
      // The core wrote the SVG, and escaped every label in it.
      return html`<figure>
        <figcaption>${block.title}</figcaption>
        <div class="legend">${block.legend.map(
          ({ label, colour }) =>
            html`<span><i style=${styleMap({ color: colour })}></i>${label}</span>`,
        )}</div>
        ${unsafeHTML(block.svg)}
      </figure>`;
  }
}

export function reportView(advice: Advice, language: Language): TemplateResult {
  const words = SIZING_WORDS[language];
  const { title, highlights, sections } = advice.page;
  return html`<article class="report" data-verdict=${advice.verdict}>
    <header>
      <h2 tabindex="-1">${title}</h2>
      <button class="button" @click=${() => download("sizing.html", "text/html", advice.html)}>${words.saveReport}</button>
      <button class="button" @click=${() => download("sizing.json", "application/json", advice.json)}>${words.saveJson}</button>
    </header>
    ${
      highlights.length === 0
        ? nothing
        : html`<dl class="highlights">${highlights.map(
            ({ value, label, tone }) =>
              html`<div class=${toneClass(tone)}><dt>${label}</dt><dd>${value}</dd></div>`,
          )}</dl>`
    }
    <div class="sections">${sections.map(
      (section) => html`<section>
        ${section.title ? html`<h3>${section.title}</h3>` : nothing}
        ${section.blocks.map((block) => blockView(block, section.title))}
      </section>`,
    )}</div>
  </article>`;
}
