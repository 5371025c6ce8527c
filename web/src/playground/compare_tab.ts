import { keyed } from "lit/directives/keyed.js";
import { html, type TemplateResult } from "lit/html.js";
import type { Bench, Tab } from "./bench.ts";

type Pair = [name: string, first: string, second: string];

const PRESETS: Pair[] = [
  ["maxmemory-policy", "allkeys-lru", "allkeys-lfu"],
  ["maxmemory-samples", "1", "10"],
  ["hz", "1", "100"],
  ["profile", "redis-5.0", "redis-8.8"],
];

export class CompareTab implements Tab {
  private readonly bench: Bench;
  private pair = PRESETS[0] as Pair;

  constructor(bench: Bench) {
    this.bench = bench;
  }

  render(): TemplateResult {
    const { words, engine, compare } = this.bench;
    const [name, first, second] = this.pair;
    const submit = (event: SubmitEvent): void => {
      event.preventDefault();
      const form = new FormData(event.target as HTMLFormElement);
      this.start([name, String(form.get("first")).trim(), String(form.get("second")).trim()]);
    };
    const presets = PRESETS.map(
      (pair) =>
        html`<button type="button" class="button" @click=${() => this.start(pair)}>${pair[1]} / ${pair[2]} <span class="quiet">${pair[0]}</span></button>`,
    );
    return html`<p>${words.compareLede}</p>
      <form class="fields" @submit=${submit}>
        <label>${words.setting}<select @change=${(event: Event) => this.choose((event.target as HTMLSelectElement).value)}>${engine
          .settings()
          .map(
            (info) => html`<option .selected=${info.name === name}>${info.name}</option>`,
          )}</select></label>
        ${keyed(this.pair, html`<label>${words.left}${this.field("first", first)}</label><label>${words.right}${this.field("second", second)}</label>`)}
        <button class="button primary">${words.compare}</button>
        ${compare ? html`<button type="button" class="button" @click=${() => this.show("")}>${words.stopComparing}</button>` : ""}
      </form>
      <div class="buttons"><span class="quiet">${words.presets}</span>${presets}</div>`;
  }

  private field(side: string, value: string): TemplateResult {
    const choices = this.bench.figure.frame?.settings[this.pair[0]]?.choices;
    return choices
      ? html`<select name=${side}>${choices.map((choice) => html`<option .selected=${choice === value}>${choice}</option>`)}</select>`
      : html`<input name=${side} size="10" required value=${value}>`;
  }

  private choose(name: string): void {
    const now = this.bench.figure.frame?.settings[name]?.text ?? "";
    this.pair = PRESETS.find((pair) => pair[0] === name) ?? [name, now, now];
    this.bench.redraw();
  }

  private start(pair: Pair): void {
    const { bench } = this;
    const [name, ...values] = pair;
    this.pair = pair;
    bench.attempt(() => {
      for (const value of values)
        bench.trial({ scenario: bench.scenarioText(), settings: { [name]: value } });
      this.show(values.map((value) => `${name}=${value.replaceAll(" ", "")}`).join(" | "));
    });
  }

  private show(compare: string): void {
    const { bench } = this;
    const untouched = Object.keys(bench.changedSettings()).length === 0;
    if (bench.open(untouched ? bench.source : bench.scenarioText(), compare))
      bench.figure.scrollIntoView();
  }
}
