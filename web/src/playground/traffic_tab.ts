// Edits the scenario, as a form or as JSON. The engine judges every edit.

import { live } from "lit/directives/live.js";
import { html, type TemplateResult } from "lit/html.js";
import { icon } from "../views/glyphs.ts";
import type { Bench, Tab } from "./bench.ts";
import type { PlaygroundWords } from "./words.ts";

type Stream = Record<string, unknown>;
type Field = keyof PlaygroundWords["fields"];

interface Scenario {
  duration?: unknown;
  streams?: Stream[];
  variants?: unknown;
}

const MOST_FILE_BYTES = 4 << 20;
// The first of each is the default.
const CHOICES: Partial<Record<Field, string[]>> = {
  op: ["cache-aside", "get", "peek", "set", "set-nx", "update", "del", "expire", "persist"],
  pattern: ["uniform", "zipf", "scan", "loop", "unique", "hot-set"],
};

function spell(value: unknown): string {
  if (typeof value !== "object" || value === null) return String(value ?? "");
  const { min, max, ...rest } = value as Stream;
  const isRange = min !== undefined && max !== undefined && Object.keys(rest).length === 0;
  return isRange ? `${min}..${max}` : JSON.stringify(value);
}

function read(text: string): unknown {
  if (text === "") return undefined;
  if (/^([[{]|true$|false$)/.test(text)) return JSON.parse(text);
  const [min = "", max] = text.split("..");
  if (max !== undefined) return { min: read(min.trim()), max: read(max.trim()) };
  return Number.isNaN(Number(text)) ? text : Number(text);
}

// The engine refuses a field that the pattern has no use for, and asks for one that it needs.
function fitPattern(stream: Stream): void {
  const { pattern } = stream;
  if (pattern !== "zipf") stream.alpha = undefined;
  if (stream.shares === undefined)
    stream.keys = pattern === "unique" ? undefined : (stream.keys ?? 1000);
  if (pattern === "hot-set") stream["hot-keys"] ??= Math.ceil(Number(stream.keys ?? 100) / 10);
  else for (const field of ["hot-keys", "hot-share", "move-every"]) stream[field] = undefined;
}

export class TrafficTab implements Tab {
  private readonly bench: Bench;

  constructor(bench: Bench) {
    this.bench = bench;
  }

  render(): TemplateResult {
    const { bench } = this;
    const { words } = bench;
    const text = bench.scenarioText();
    const scenario: Scenario = JSON.parse(text);
    const add = (draft: Scenario): void => {
      const streams = draft.streams ?? [];
      let name = "extra";
      for (let count = 2; streams.some((stream) => stream.name === name); ++count)
        name = `extra${count}`;
      draft.streams = [...streams, { name, pattern: "uniform", keys: 1000, rate: 20, size: 1000 }];
    };
    const run = (event: SubmitEvent): void => {
      event.preventDefault();
      bench.openJson(String(new FormData(event.target as HTMLFormElement).get("json")));
    };
    const chosen = async (event: Event): Promise<void> => {
      const input = event.target as HTMLInputElement;
      const file = input.files?.[0];
      if (file) bench.openJson(await file.slice(0, MOST_FILE_BYTES).text());
      input.value = "";
    };
    const lengthen = (event: Event): void =>
      this.edit((draft) => {
        draft.duration = read((event.target as HTMLInputElement).value.trim());
      });
    return html`<p>${words.trafficLede} ${words.rangeHint}</p>
      ${scenario.streams?.map((stream, index) => this.stream(stream, index))}
      <div class="fields">
        <label>${words.duration}<input size="8" .value=${spell(scenario.duration)} @change=${lengthen}></label>
        <button type="button" class="button" @click=${() => this.edit(add)}>${words.addStream}</button>
      </div>
      <details><summary>${words.json}</summary>
        <form @submit=${run}>
          <textarea name="json" rows="16" spellcheck="false" aria-label=${words.json} .value=${text}></textarea>
          <div class="buttons"><button class="button primary">${words.apply}</button>
            <label class="button">${words.open}<input class="unseen" type="file" accept=".json" @change=${chosen}></label></div>
        </form>
      </details>`;
  }

  private stream(stream: Stream, index: number): TemplateResult {
    const { words } = this.bench;
    const inputs = (Object.keys(words.fields) as Field[]).map((field) => {
      const changed = (event: Event): void =>
        this.edit((draft) => {
          const edited = draft.streams?.[index] as Stream;
          const text = (event.target as HTMLInputElement).value.trim();
          edited[field] = field === "name" ? text : read(text);
          if (field === "pattern") fitPattern(edited);
        });
      const choices = CHOICES[field];
      const unused =
        (field === "alpha" && stream.pattern !== "zipf") ||
        (field === "keys" && stream.pattern === "unique");
      const input = choices
        ? html`<select @change=${changed}>${choices.map((choice) => html`<option .selected=${live(choice === (stream[field] ?? choices[0]))}>${choice}</option>`)}</select>`
        : html`<input autocomplete="off" spellcheck="false" .value=${spell(stream[field])} ?disabled=${unused} @change=${changed}>`;
      return html`<label>${words.fields[field]}${input}</label>`;
    });
    const remove = (): void => this.edit((draft) => void draft.streams?.splice(index, 1));
    const name = spell(stream.name);
    return html`<div class="stream" role="group" aria-label=${name}>${inputs}
      <button type="button" class="button icon" aria-label=${words.removeStream(name)} title=${words.removeStream(name)} @click=${remove}>${icon("deleted")}</button></div>`;
  }

  private edit(change: (draft: Scenario) => void): void {
    const { bench } = this;
    const draft: Scenario = JSON.parse(bench.scenarioText());
    // Variants name streams and fields that the edit may remove.
    draft.variants = undefined;
    if (bench.attempt(() => change(draft))) bench.open(JSON.stringify(draft, null, 2));
  }
}
