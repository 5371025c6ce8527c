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
const DOUBLINGS = [2, 4, 8, 16, 32, 64, 128];
const MULTIPLES = [0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4];

export const hasSidebar = ({ controls }: Options): boolean => controls.length > MOST_IN_A_ROW;

function topicOf(name: string): Topic | "server" {
  if (/^replica/.test(name)) return "server";
  if (/hz|expir|timer/.test(name)) return "expiry";
  return /^max|lfu|evict/.test(name) ? "eviction" : "server";
}

/** The values that a slider stops at. Limits spread around the scenario's own, and end at none. */
function stopsFor({ name, unit, min, max }: SettingInfo, usual: number): number[] {
  if (unit === "bytes" || name === "max-keys") {
    const grain = unit === "bytes" ? 1024 : 1;
    const sizes =
      usual > 0
        ? MULTIPLES.map((times) => usual * times)
        : DOUBLINGS.map((times) => times * grain * 1024);
    return [
      ...new Set(sizes.map((size) => Math.ceil(size / grain) * grain)),
      ...(/^max/.test(name) ? [0] : []),
    ];
  }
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
    const make = (info: SettingInfo, values: string[] = []): Control => ({
      info,
      values,
      stops: stopsFor(info, player.lead.frame.settings[info.name]?.value ?? 0),
    });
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
    const { player, words, language } = this.scene;
    const { name, help } = control.info;
    const state = player.lead.frame.settings[name] as SettingState;
    const note = state.available ? help[language] : words.unavailable;
    return html`<div class="control ${topicOf(name)}" >
      <label for="set-${name}" id="name-${name}">${name}</label>${this.inputs(control, state)}
      <span id="help-${name}" class="note">${note}</span></div>`;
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
    const distances = stops.map((stop) => Math.abs(stop - state.value));
    const index = distances.indexOf(Math.min(...distances));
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
