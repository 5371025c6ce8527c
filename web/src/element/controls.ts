// Controls for settings. Names, ranges and help come from the engine's table of settings.

import { live } from "lit/directives/live.js";
import { html, type TemplateResult } from "lit/html.js";
import type { SettingInfo, SettingState } from "../engine/types.ts";
import { icon } from "../views/glyphs.ts";
import { percent } from "../views/parts.ts";
import type { Scene, Topic } from "../views/registry.ts";
import { oneOf } from "./errors.ts";
import type { Options } from "./options.ts";

/** With more than this many, controls are grouped, beside the views where there is room. */
const MOST_IN_A_ROW = 3;
const EVERY_OTHER = "*";
const COUNTS = [0, 1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 25, 32, 50, 64, 100, 200, 500];
const MULTIPLES = [0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4];

export const hasSidebar = ({ controls }: Options): boolean => controls.length > MOST_IN_A_ROW;

function topicOf(name: string): Topic | "server" {
  if (/^replica/.test(name)) return "server";
  if (/hz|expir|timer/.test(name)) return "expiry";
  return /^max|lfu|evict/.test(name) ? "eviction" : "server";
}

/** The values that a slider stops at. Sizes spread around the scenario's own. */
function stopsFor({ name, unit, min, max }: SettingInfo, usual: number): number[] {
  if (unit === "bytes") return MULTIPLES.map((times) => Math.round((usual * times) / 1024) * 1024);
  if (name === "max-keys") return MULTIPLES.map((times) => Math.ceil(usual * times));
  if (unit === "nanoseconds") return [];
  if (max - min <= 16) return Array.from({ length: max - min + 1 }, (_, step) => min + step);
  return COUNTS.filter((count) => count >= min && count <= (/samples/.test(name) ? 64 : max));
}

interface Control {
  info: SettingInfo;
  values: string[];
  stops: number[];
}

export class Controls {
  private readonly scene: Scene;
  private readonly change: (name: string, value: string) => void;
  private readonly named: Control[];
  private readonly others: Control[];
  private showOthers = false;

  /** Throws FigureError for a name that is no setting. */
  constructor(scene: Scene, table: SettingInfo[], change: (name: string, value: string) => void) {
    this.scene = scene;
    this.change = change;
    const { options, topics, player } = scene;
    const { settings, memory } = player.lead.frame;
    const make = (info: SettingInfo, values: string[] = []): Control => {
      const usual =
        settings[info.name]?.value ||
        (info.unit === "bytes" ? Math.max(memory.used, 4 << 20) : 1000);
      return { info, values, stops: stopsFor(info, usual) };
    };
    const expiryAlone = topics.length === 1 && topics[0] === "expiry";
    const fits = ({ info: { name } }: Control): boolean =>
      !(expiryAlone && name === "maxmemory-samples") &&
      !options.compare.some((run) => name in run.settings);
    const names = table.map(({ name }) => name);
    const asked = options.controls.filter(({ name }) => name !== EVERY_OTHER);
    this.named = asked
      .map(({ name, values }) =>
        make(table[names.indexOf(oneOf("controls", name, names))] as SettingInfo, values),
      )
      .filter(fits);
    this.others = table
      .filter(
        (info) =>
          asked.length < options.controls.length && !asked.some(({ name }) => name === info.name),
      )
      .map((info) => ({ ...make(info), stops: [] }))
      .filter(fits);
  }

  render(): unknown {
    const { words, options } = this.scene;
    const all = (controls: Control[]): unknown => controls.map((control) => this.control(control));
    const groups = (["expiry", "eviction", "server"] as const).map((topic) => {
      const controls = this.named.filter(({ info }) => topicOf(info.name) === topic);
      const mark = topic === "server" ? "" : icon(topic === "expiry" ? "stale" : "evicted");
      return controls.length === 0
        ? ""
        : html`<div class="group" role="group" aria-label=${words.topics[topic]}><div class="title">${mark}${words.topics[topic]}</div>${all(controls)}</div>`;
    });
    const toggled = (event: Event): void => {
      this.showOthers = (event.target as HTMLDetailsElement).open;
      this.scene.refresh();
    };
    return html`${hasSidebar(options) ? groups : all(this.named)}
      ${this.others.length === 0 ? "" : html`<details @toggle=${toggled}><summary>${words.more}</summary><div class="group">${this.showOthers ? all(this.others) : ""}</div></details>`}`;
  }

  private control(control: Control): TemplateResult {
    const { player, words, language, options } = this.scene;
    const { name, help } = control.info;
    const state = player.lead.frame.settings[name] as SettingState;
    const note = state.available ? help[language] : words.unavailable;
    return html`<div class="control ${topicOf(name)}" title=${note}>
      <label for="set-${name}" id="name-${name}">${name}</label>${this.inputs(control, state)}
      <span id="help-${name}" class="note" ?hidden=${hasSidebar(options)}>${note}</span></div>`;
  }

  private inputs({ info, values, stops }: Control, state: SettingState): TemplateResult {
    const { name } = info;
    const off = !state.available;
    if (values.length > 0) {
      const buttons = values.map((value) => {
        const inForce = value.toLowerCase() === state.text || value === String(state.value);
        return html`<button type="button" class="button small" aria-pressed=${inForce} ?disabled=${off} @click=${() => this.change(name, value)}>${value}</button>`;
      });
      return html`<div class="choices" role="group" aria-labelledby="name-${name}">${buttons}</div>`;
    }
    const entered = (event: Event): void => {
      const field = event.target as HTMLInputElement | HTMLSelectElement;
      this.change(name, field.value.trim());
      field.value = this.scene.player.lead.frame.settings[name]?.text ?? "";
    };
    const choices = info.unit === "yes-no" ? ["yes", "no"] : state.choices;
    if (choices) {
      return html`<select id="set-${name}" aria-describedby="help-${name}" ?disabled=${off} @change=${entered}>${choices.map(
        (choice) => html`<option .selected=${choice === state.text}>${choice}</option>`,
      )}</select>`;
    }
    const last = stops.length - 1;
    const index = Math.max(
      0,
      stops.findLastIndex((stop) => stop <= state.value + (info.unit === "bytes" ? 512 : 0)),
    );
    const slid = (event: Event): void =>
      this.change(name, String(stops[(event.target as HTMLInputElement).valueAsNumber]));
    return html`<input id="set-${name}" aria-describedby="help-${name}" autocomplete="off" spellcheck="false" .value=${state.text} ?disabled=${off} @change=${entered}>
      ${
        last < 0
          ? ""
          : html`<input type="range" aria-label=${this.scene.words.slider(name)} aria-valuetext=${state.text} max=${last}
            .value=${live(String(index))} .style=${`--_filled:${percent(index / last)}`} ?disabled=${off} @input=${slid}>`
      }`;
  }
}
