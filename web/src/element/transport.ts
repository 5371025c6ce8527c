// Play, step, scrub and speed.

import { live } from "lit/directives/live.js";
import { html, type TemplateResult } from "lit/html.js";
import { formatClock, formatCount } from "../text/format.ts";
import { type Glyph, icon } from "../views/glyphs.ts";
import { percent } from "../views/parts.ts";
import type { Figure } from "./figure.ts";
import type { Options, Speed } from "./options.ts";

const SPEEDS = [0.001, 0.01, 0.1, 0.3, 1, 3, 10, 100, 1000, 10_000];
const SCRUB_STEPS = 1000;

function iconButton(glyph: Glyph, label: string, press: () => void): TemplateResult {
  return html`<button type="button" class="button icon" aria-label=${label} title=${label} @click=${press}>${icon(glyph)}</button>`;
}

function scrubber(figure: Figure): TemplateResult {
  const { player, words } = figure;
  const { duration, inputs, inside } = player.lead.frame;
  const time = player.goal ?? player.lead.frame.time;
  const moved = (event: Event): void =>
    figure.seek(((event.target as HTMLInputElement).valueAsNumber / SCRUB_STEPS) * duration);
  // A label that changed in play would be read out again and again.
  const spoken = formatClock(time, player.playing ? 0 : 1);
  return html`<div class="scrub">
    <div>${inputs.map((input) => html`<i title=${input.label} .style=${`left:${percent(input.time / duration)}`}></i>`)}
      <input type="range" aria-label=${words.scrub} aria-valuetext=${spoken} max=${SCRUB_STEPS}
        .value=${live(String(Math.round((time / duration) * SCRUB_STEPS)))} .style=${`--_filled:${percent(time / duration)}`} @input=${moved}></div>
    <span class="clock"><b>${formatClock(player.lead.frame.time, inside || Number(player.speed) < 0.1 ? 3 : 1)}</b> / ${formatClock(duration)}</span></div>`;
}

function speedPicker({ player, words }: Figure): TemplateResult {
  const rates = new Set(player.speed === "step" ? SPEEDS : [...SPEEDS, player.speed]);
  const speeds: Speed[] = ["step", ...[...rates].sort((a, b) => a - b)];
  const picked = (event: Event): void => {
    player.speed = speeds[(event.target as HTMLSelectElement).selectedIndex] ?? 1;
  };
  return html`<select aria-label=${words.speed} title=${words.speed} @change=${picked}>${speeds.map(
    (speed) =>
      html`<option .selected=${speed === player.speed}>${speed === "step" ? words.oneByOne : `${speed < 1000 ? speed : formatCount(speed)}×`}</option>`,
  )}</select>`;
}

export function renderTransport(figure: Figure): unknown {
  const { player, words } = figure;
  const [glyph, label] = player.playing
    ? (["pause", words.pause] as const)
    : (["play", player.lead.frame.ended ? words.replay : words.play] as const);
  const parts: Record<Options["transport"][number], () => TemplateResult> = {
    play: () =>
      html`<button type="button" class="button toggle ${figure.options.actions.length > 0 ? "" : "primary"}" @click=${() => (player.playing ? figure.pause() : figure.play())}>${icon(glyph)}${label}</button>`,
    back: () => iconButton("back", words.back, () => figure.step("back")),
    step: () =>
      figure.options.transport.includes("back")
        ? iconButton("step", words.step, () => figure.step())
        : html`<button type="button" class="button" @click=${() => figure.step()}>${icon("step")}${words.step}</button>`,
    reset: () => iconButton("reset", words.reset, () => figure.reset()),
    scrub: () => scrubber(figure),
    speed: () => speedPicker(figure),
  };
  return figure.options.transport.map((part) => parts[part]());
}
