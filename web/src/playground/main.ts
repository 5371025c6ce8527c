// The playground: one <evict-lab> on the full engine, with a scenario picker and a workbench.

import "./playground.css";
import { html, render, type TemplateResult } from "lit/html.js";
import { defineEvictLab, type EvictLab } from "../element/evict_lab.ts";
import { hostLanguage } from "../element/host.ts";
import { loadEngine } from "../engine/full.ts";
import { Bench, type Tab } from "./bench.ts";
import { CompareTab } from "./compare_tab.ts";
import { ConsoleTab } from "./console_tab.ts";
import { EmbedTab, ShareTab } from "./export_tabs.ts";
import { decodeLink, isLink } from "./link.ts";
import { renderPicker } from "./picker.ts";
import { TrafficTab } from "./traffic_tab.ts";
import type { PlaygroundWords } from "./words.ts";

type TabName = keyof PlaygroundWords["tabs"];

const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;

class Playground {
  private readonly bench: Bench;
  private readonly tabs: Record<TabName, Tab>;
  private open: TabName = "compare";
  private linkProblem = "";

  constructor(bench: (redraw: () => void) => Bench) {
    this.bench = bench(() => this.draw());
    this.tabs = {
      compare: new CompareTab(this.bench),
      traffic: new TrafficTab(this.bench),
      console: new ConsoleTab(this.bench),
      share: new ShareTab(this.bench),
      embed: new EmbedTab(this.bench),
    };
  }

  async start(): Promise<void> {
    const { bench } = this;
    const { figure } = bench;
    bench.open(figure.getAttribute("scenario") ?? "");
    figure.addEventListener("evict-ready", () => this.draw());
    figure.addEventListener("evict-change", ({ detail }) => {
      bench.touched.add(detail.name);
      this.draw();
    });
    figure.addEventListener("evict-update", () => {
      if (!figure.playing) this.draw();
    });
    byId("language-switch").addEventListener("click", async (event) => {
      event.preventDefault();
      const { href } = event.currentTarget as HTMLAnchorElement;
      location.assign(new URL(`#${await bench.link()}`, href));
    });
    addEventListener("hashchange", () => this.follow());
    await this.follow();
  }

  private async follow(): Promise<void> {
    const { bench } = this;
    const fragment = location.hash.slice(1);
    if (!isLink(fragment)) return;
    const state = await decodeLink(fragment).catch(() => null);
    if (state) bench.restore(state);
    this.linkProblem = state ? bench.problem : bench.words.badLink;
    bench.problem = "";
    this.draw();
  }

  private draw(): void {
    render(renderPicker(this.bench), byId("picker"));
    render(this.linkProblem, byId("link-problem"));
    render(this.workbench(), byId("workbench"));
  }

  private show(name: TabName): void {
    this.open = name;
    this.bench.problem = "";
    // What is exported is the moment on screen.
    if (name === "share" || name === "embed") this.bench.figure.pause();
    this.draw();
    byId(`tab-${name}`).focus();
  }

  private workbench(): TemplateResult {
    const { words, problem } = this.bench;
    const names = Object.keys(this.tabs) as TabName[];
    const onKey = (event: KeyboardEvent): void => {
      const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (move) this.show(names.at((names.indexOf(this.open) + move) % names.length) as TabName);
    };
    const tabs = names.map(
      (
        name,
      ) => html`<button type="button" role="tab" id="tab-${name}" aria-controls="tab-panel" aria-selected=${name === this.open}
        tabindex=${name === this.open ? 0 : -1} @click=${() => this.show(name)}>${words.tabs[name]}</button>`,
    );
    return html`<div role="tablist" aria-label=${words.workbench} @keydown=${onKey}>${tabs}</div>
      <div role="tabpanel" id="tab-panel" aria-labelledby="tab-${this.open}">${this.tabs[this.open].render()}
        <p class="problem" role="alert">${problem}</p></div>`;
  }
}

defineEvictLab(loadEngine);

// The figure itself says why, if the engine does not load.
loadEngine().then(
  (engine) => {
    const figure = document.querySelector("evict-lab") as EvictLab;
    return new Playground(
      (redraw) => new Bench(engine, figure, hostLanguage(figure), redraw),
    ).start();
  },
  () => {},
);
