// <evict-lab>: loads a figure from its attributes, and animates it while it is on screen.

import { html, render } from "lit/html.js";
import type { Engine, Frame, Lab, SettingValue, Step } from "../engine/types.ts";
import inputs from "../styles/inputs.css?inline";
import tokens from "../styles/tokens.css?inline";
import { WORDS } from "../text/words.ts";
import { type Palette, readPalette } from "../views/pen.ts";
import { VIEW_STYLES } from "../views/registry.ts";
import styles from "./element.css?inline";
import { FigureError, textOf } from "./errors.ts";
import { Figure } from "./figure.ts";
import { hostIsDark, hostLanguage, watchHost } from "./host.ts";
import { layOut, viewKinds } from "./layout.ts";
import { isOption, isSetting, RUN_ATTRIBUTES, readOptions, type Speed } from "./options.ts";
import { resolveScenario } from "./scenario_source.ts";
import { snapshot } from "./snapshot.ts";

// Canvases go on being painted for this long after a change, so that their motions finish.
const SETTLE_MS = 1200;

export interface FramesDetail {
  frame: Frame;
  frames: Frame[];
}

let loadEngine: () => Promise<Engine>;
let engine: Promise<Engine> | undefined;
let sheet: CSSStyleSheet | undefined;

// Only a policy can make a browser refuse to compile this.
const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);

function explainRefusal(): never {
  throw new FigureError({
    en: "This site's Content Security Policy blocks WebAssembly. Add 'wasm-unsafe-eval' to its script-src.",
    zh: "本站的内容安全策略（CSP）禁止了 WebAssembly。请在 script-src 中加入 'wasm-unsafe-eval'。",
  });
}

// On a server there is no HTMLElement, and importing this file must still be harmless.
const Base: typeof HTMLElement = globalThis.HTMLElement ?? Object;

export class EvictLab extends Base {
  readonly #box = document.createElement("div");
  readonly #probe = document.createElement("i");
  #figure: Figure | undefined;
  #error: unknown;
  #palette: Palette | undefined;
  #connection: AbortController | undefined;
  #loads = 0;
  #visible = false;
  #exporting = false;
  #request = 0;
  #dirty = false;
  #ended = false;
  #tickedAt = 0;
  #changedAt = 0;

  constructor() {
    super();
    if (!sheet) {
      sheet = new CSSStyleSheet();
      sheet.replaceSync([tokens, inputs, styles, ...VIEW_STYLES].join(""));
    }
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    root.append(this.#box);
    this.#box.append(this.#probe);
    this.#box.className = "figure";
    this.#box.part.add("figure");
    this.#box.role = "group";
    // Hosts listen for single keys on the document, and cannot see that a field in here has focus.
    for (const type of ["keydown", "keypress", "keyup"] as const) {
      this.#box.addEventListener(type, (event) => {
        if (event.key === "Escape") this.#figure?.closeStory();
        else if (!event.ctrlKey && !event.metaKey && event.key !== "Tab") event.stopPropagation();
      });
    }
  }

  get frames(): Frame[] {
    return this.#figure?.player.lanes.map((lane) => lane.frame) ?? [];
  }
  get frame(): Frame | undefined {
    return this.frames[0];
  }
  get labs(): Lab[] {
    return this.#figure?.player.lanes.map((lane) => lane.lab) ?? [];
  }
  get playing(): boolean {
    return this.#figure?.player.playing ?? false;
  }
  /** The speed in force. Frameworks would assign to a property named as the attribute is. */
  get pace(): Speed | undefined {
    return this.#figure?.player.speed;
  }
  play(): void {
    this.#figure?.play();
  }
  pause(): void {
    this.#figure?.pause();
  }
  step(kind?: Step): void {
    this.#figure?.step(kind);
  }
  stepBack(): void {
    this.#figure?.step("back");
  }
  seek(seconds: number): void {
    this.#figure?.seek(seconds);
  }
  reset(): void {
    this.#figure?.reset();
  }
  set(name: string, value: SettingValue): void {
    this.#figure?.set(name, String(value));
  }
  select(key: string): void {
    this.#figure?.select(key);
  }
  refresh(): void {
    this.#dirty = true;
    this.#schedule();
  }
  toSvg(): string {
    this.#exporting = true;
    this.#draw();
    const picture = snapshot(this.#box);
    this.#exporting = false;
    return picture;
  }

  connectedCallback(): void {
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    const attributes = new MutationObserver((changes) =>
      this.#attributesChanged(changes.map((change) => change.attributeName ?? "").filter(isOption)),
    );
    attributes.observe(this, { attributes: true });
    const sight = new IntersectionObserver((entries) => {
      this.#visible = entries.at(-1)?.isIntersecting ?? false;
      this.#followHost();
    });
    const size = new ResizeObserver(() => this.refresh());
    sight.observe(this);
    size.observe(this);
    signal.addEventListener("abort", () => {
      for (const observer of [attributes, sight, size]) observer.disconnect();
    });
    watchHost(() => this.#followHost(), signal);
    void this.#load();
  }

  disconnectedCallback(): void {
    this.#connection?.abort();
    this.#visible = false;
    this.#unload();
    render("", this.#box);
  }

  #unload(): void {
    ++this.#loads;
    this.#figure?.player.dispose();
    this.#figure = undefined;
    this.#error = undefined;
    this.#ended = false;
  }

  async #load(): Promise<void> {
    this.#unload();
    const load = this.#loads;
    this.setAttribute("state", "loading");
    try {
      this.#followHost();
      const first = readOptions(this);
      const { loading } = WORDS[hostLanguage(this)];
      render(
        html`${layOut(first, viewKinds(first))}<p class="loading note">${loading}</p>`,
        this.#box,
      );
      engine ??= WebAssembly.compile(EMPTY_MODULE).then(loadEngine, explainRefusal);
      const [loaded, scenario] = await Promise.all([engine, resolveScenario(first.scenario)]);
      // Each figure of a page starts in a task of its own.
      await new Promise((resume) => setTimeout(resume));
      if (load !== this.#loads) return;
      this.#start(loaded, scenario);
    } catch (error) {
      if (load === this.#loads) this.#fail(error);
    }
  }

  #start(loaded: Engine, scenario: string | undefined): void {
    const options = readOptions(this);
    this.#figure = new Figure(loaded, scenario, options, {
      language: () => hostLanguage(this),
      palette: () => (this.#palette ??= readPalette(this.#probe)),
      unwatched: () => !this.#visible || this.#exporting,
      wake: () => this.refresh(),
      emit: (type, detail) => this.#emit(type, detail),
    });
    this.#figure.configure(options);
    this.#draw();
    this.setAttribute("state", "ready");
    this.#emitFrames("evict-ready");
    this.refresh();
  }

  #fail(error: unknown): void {
    this.#unload();
    this.#error = error;
    this.#followHost();
    this.setAttribute("state", "error");
    this.#emit("evict-error", { message: textOf(error)[hostLanguage(this)] });
  }

  #attributesChanged(names: string[]): void {
    if (names.length === 0) return;
    const figure = this.#figure;
    const settings = names.filter(isSetting);
    const afresh =
      names.some((name) => RUN_ATTRIBUTES.includes(name)) ||
      settings.some((name) => !this.hasAttribute(name));
    if (!figure || afresh) {
      void this.#load();
      return;
    }
    try {
      figure.configure(readOptions(this));
      for (const name of settings) figure.set(name, String(figure.options.settings[name]));
      this.#followHost();
    } catch (error) {
      this.#fail(error);
    }
  }

  #followHost(): void {
    const theme = this.getAttribute("theme")?.toLowerCase();
    const language = hostLanguage(this);
    this.#box.classList.toggle("dark", theme === "dark" || (theme !== "light" && hostIsDark(this)));
    this.#box.lang = language === "zh" ? "zh-Hans" : "en";
    this.#palette = undefined;
    if (this.#error) {
      const message = textOf(this.#error)[language];
      render(
        html`<div class="error" part="error" role="alert"><b>${WORDS[language].failed}</b><p>${message}</p></div>`,
        this.#box,
      );
    }
    this.refresh();
  }

  #schedule(): void {
    if (this.#request !== 0 || !this.#figure) return;
    // Off screen, only a step or a seek that has been asked for is seen through.
    if (!this.#visible && !this.#figure.player.working) return;
    this.#request = requestAnimationFrame((now) => {
      this.#request = 0;
      try {
        if (this.#figure) this.#tick(this.#figure, now);
      } catch (error) {
        this.#fail(error);
      }
    });
  }

  #tick(figure: Figure, now: number): void {
    const { player } = figure;
    const moved = player.tick(now - this.#tickedAt);
    this.#tickedAt = now;
    if (moved || this.#dirty) {
      this.#changedAt = now;
      this.#draw(!this.#dirty && (player.flowing || player.working));
      if (figure.looked && !player.working) this.#report(figure);
    } else if (now - this.#changedAt < SETTLE_MS) {
      figure.paint();
    }
    if (player.playing || player.working || now - this.#changedAt < SETTLE_MS) this.#schedule();
  }

  #draw(inTurns = false): void {
    const figure = this.#figure;
    if (!figure) return;
    this.#dirty = false;
    render(figure.render(inTurns), this.#box);
    if (!inTurns) {
      this.#box.ariaLabel = figure.options.label ?? figure.player.lead.frame.title[figure.language];
    }
    figure.paint();
  }

  #report({ player, options }: Figure): void {
    const ended = player.lanes.every((lane) => lane.frame.ended);
    const justEnded = ended && !this.#ended;
    this.#ended = ended;
    if (ended && player.playing) {
      if (options.loop) player.rewind();
      else player.playing = false;
      this.refresh();
    }
    this.#emitFrames("evict-update");
    if (justEnded) this.#emitFrames("evict-end");
  }

  #emitFrames(type: string): void {
    const { frame, frames } = this;
    if (frame) this.#emit(type, { frame, frames } satisfies FramesDetail);
  }

  #emit(type: string, detail: object): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}

/** All figures share the one engine that `load` gives. A second definition is ignored. */
export function defineEvictLab(load: () => Promise<Engine>): void {
  if (!globalThis.customElements || customElements.get("evict-lab")) return;
  loadEngine = load;
  customElements.define("evict-lab", EvictLab);
}

declare global {
  interface HTMLElementTagNameMap {
    "evict-lab": EvictLab;
  }
  interface GlobalEventHandlersEventMap {
    "evict-ready": CustomEvent<FramesDetail>;
    "evict-update": CustomEvent<FramesDetail>;
    "evict-end": CustomEvent<FramesDetail>;
    "evict-change": CustomEvent<{ name: string; value: string }>;
    "evict-select": CustomEvent<{ name: string }>;
    "evict-error": CustomEvent<{ message: string }>;
  }
}
