// Ways to take the run away: a link, settings, a command, a file, or a figure for another page.

import { html, type TemplateResult } from "lit/html.js";
import { download } from "../site/download.ts";
import { escapeMarkup } from "../text/markup.ts";
import { isLimited } from "../views/parts.ts";
import type { Bench, Tab } from "./bench.ts";

const COPIED_MS = 2000;
const EMBEDDED_CONTROLS = { expiry: "hz,profile", eviction: "maxmemory-policy,maxmemory-samples" };

function snippet(
  { words }: Bench,
  id: string,
  title: string,
  text: string,
  note: unknown = "",
): TemplateResult {
  const copy = async (event: Event): Promise<void> => {
    const status = (event.currentTarget as Element).previousElementSibling as Element;
    try {
      await navigator.clipboard.writeText(text);
      status.textContent = words.copied;
    } catch {
      // There is no clipboard on a plain http:// page.
      getSelection()?.selectAllChildren(document.getElementById(id) as Element);
      status.textContent = words.copyByHand;
    }
    setTimeout(() => status.replaceChildren(), COPIED_MS);
  };
  return html`<div class="snippet"><div><h3>${title}</h3><span class="quiet" role="status"></span>
    <button type="button" class="button" aria-label="${words.copy}: ${title}" @click=${copy}>${words.copy}</button></div>
    <pre id=${id} tabindex="0">${text}</pre>${note}</div>`;
}

export class ShareTab implements Tab {
  private readonly bench: Bench;
  private link = "";

  constructor(bench: Bench) {
    this.bench = bench;
  }

  render(): TemplateResult | string {
    const { bench } = this;
    const { words } = bench;
    const saved = bench.saved();
    if (!saved) return "";
    void this.updateLink();
    const file = saved.file ?? { name: "scenario.json", text: bench.scenarioText() };
    const note = html`<div class="buttons"><button type="button" class="button" @click=${() => download(file.name, "application/json", file.text)}>${words.download}</button>
      <span class="quiet">${saved.file ? words.needsFile(file.name) : ""} ${saved.exact ? "" : words.inexact}</span></div>`;
    return html`${snippet(bench, "link", words.link, this.link)}
      <div class="pair">${snippet(bench, "conf", words.conf, saved.conf.trim())}${snippet(bench, "command", words.cli, saved.command, note)}</div>`;
  }

  private async updateLink(): Promise<void> {
    const link = new URL(`#${await this.bench.link()}`, location.href).href;
    if (link === this.link) return;
    this.link = link;
    if (!this.bench.figure.playing) this.bench.redraw();
  }
}

export class EmbedTab implements Tab {
  private readonly bench: Bench;

  constructor(bench: Bench) {
    this.bench = bench;
  }

  render(): TemplateResult {
    const { bench } = this;
    const { words, figure } = bench;
    const attributes = this.attributes();
    const spelt = Object.entries(attributes).map(([name, value]) =>
      value ? `${name}="${escapeMarkup(value)}"` : name,
    );
    const tag = `<script defer src="${escapeMarkup(new URL("evictlab.js", location.href).href)}"></script>\n<evict-lab ${spelt.join(" ")}></evict-lab>`;
    const address = new URL(`embed.html#${new URLSearchParams(attributes)}`, location.href).href;
    const title = figure.frame?.title[bench.language] ?? "";
    const frame = `<iframe src="${escapeMarkup(address)}" title="${escapeMarkup(title)}" width="100%" height="980" style="border: 0"></iframe>`;
    return html`${snippet(bench, "tag", words.tag, tag)}${snippet(bench, "iframe", words.iframe, frame)}
      <div class="snippet"><div><h3>${words.picture}</h3>
        <button type="button" class="button" @click=${() => download("evictlab.svg", "image/svg+xml", figure.toSvg())}>${words.downloadSvg}</button></div></div>`;
  }

  private attributes(): Record<string, string> {
    const { bench } = this;
    const { frame } = bench.figure;
    return {
      scenario: bench.isBuiltIn ? bench.source : JSON.stringify(JSON.parse(bench.source)),
      ...bench.changedSettings(),
      ...(bench.compare ? { compare: bench.compare } : {}),
      controls: EMBEDDED_CONTROLS[frame && isLimited(frame) ? "eviction" : "expiry"],
      lang: bench.language,
      autoplay: "",
    };
  }
}
