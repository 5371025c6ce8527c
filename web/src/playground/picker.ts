import { html, type TemplateResult } from "lit/html.js";
import type { Bench } from "./bench.ts";

/** The built-in scenarios, each followed by its variants. */
export function renderPicker(bench: Bench): TemplateResult {
  const { words, source, language, scenarios, figure } = bench;
  const option = (name: string, title: string): TemplateResult =>
    html`<option value=${name} .selected=${name === source}>${title}</option>`;
  const options = scenarios.map(({ name, title, variants }) => [
    option(name, title[language]),
    variants.map((variant) =>
      option(`${name}:${variant.name}`, `\u2003${variant.title[language]}`),
    ),
  ]);
  const picked = (event: Event): void =>
    void bench.open((event.target as HTMLSelectElement).value, "");
  return html`<label for="scenario">${words.scenario}</label>
    <select id="scenario" @change=${picked}>
      <option hidden disabled .selected=${!bench.isBuiltIn}>${words.custom}</option>${options}
    </select>
    <p>${figure.frame?.description[language]}</p>`;
}
