import { html, type TemplateResult } from "lit/html.js";
import type { Bench, Tab } from "./bench.ts";

const MOST_EXCHANGES = 200;

export class ConsoleTab implements Tab {
  private readonly bench: Bench;
  private exchanges: { line: string; reply: string }[] = [];
  /** How many lines back the arrow keys have gone. */
  private recalled = 0;

  constructor(bench: Bench) {
    this.bench = bench;
  }

  render(): TemplateResult {
    const { words } = this.bench;
    const exchanges = this.exchanges.map(
      ({ line, reply }) =>
        html`<div><b>&gt; ${line}</b><samp class=${reply.startsWith("(error)") ? "refused" : ""}>${reply}</samp></div>`,
    );
    return html`<p>${words.consoleLede}</p>
      <div class="console">
        <div class="replies" role="log" tabindex="0" aria-label=${words.replies}><div>${exchanges}</div></div>
        <form @submit=${(event: SubmitEvent) => this.send(event)}>
          <input name="line" aria-label=${words.command} placeholder="SET greeting hello EX 5" autocomplete="off" autocapitalize="off" spellcheck="false"
            @keydown=${(event: KeyboardEvent) => this.recall(event)}>
          <button class="button primary">${words.send}</button>
        </form>
      </div>`;
  }

  private send(event: SubmitEvent): void {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    const line = String(new FormData(form).get("line")).trim();
    if (line === "") return;
    const { bench } = this;
    bench.attempt(() => {
      const replies = bench.figure.labs.map((lab) => lab.command(line, bench.language).trimEnd());
      const runs = bench.compare.split(" | ");
      const reply =
        new Set(replies).size > 1
          ? replies.map((one, run) => `[${runs[run]}]\n${one}`).join("\n")
          : (replies[0] ?? "");
      this.exchanges = [...this.exchanges, { line, reply }].slice(-MOST_EXCHANGES);
      this.recalled = 0;
      form.reset();
    });
    bench.figure.refresh();
  }

  private recall(event: KeyboardEvent): void {
    const move = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!move) return;
    event.preventDefault();
    this.recalled = Math.max(0, Math.min(this.exchanges.length, this.recalled + move));
    (event.target as HTMLInputElement).value =
      this.exchanges[this.exchanges.length - this.recalled]?.line ?? "";
  }
}
