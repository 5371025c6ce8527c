// One eviction, stage by stage. In play it holds a recent one for long enough to be read.

import { repeat } from "lit/directives/repeat.js";
import { html, type TemplateResult } from "lit/html.js";
import type { Lane } from "../element/player.ts";
import type { Eviction } from "../engine/types.ts";
import { formatBytes, formatClock, formatCount } from "../text/format.ts";
import { icon } from "./glyphs.ts";
import { Held, isLimited, memoryBar, memoryFigure, panelHead, percent, stage } from "./parts.ts";
import type { Scene, View, ViewKind } from "./registry.ts";

const HOLD_MS = 2600;
const MOST_NAMED = 5;

function sample(eviction: Eviction | null, wanted: number, scene: Scene): TemplateResult {
  const sampled = eviction?.sampled ?? [];
  const slots = Math.max(wanted, sampled.length);
  const named = slots <= MOST_NAMED + 1;
  const chips = repeat(
    sampled,
    (_, index) => `${eviction?.time} ${eviction?.evicted} ${index}`,
    ({ name, label, enteredPool }, index) =>
      html`<span class="chip ${enteredPool ? "entered" : ""}" title="${name}: ${label[scene.language]}"
        .style=${`--_order:${scene.player.flowing ? index / slots : 0}`}>${named ? html`<b>${name}</b><small>${label[scene.language]}</small>` : ""}</span>`,
  );
  const empty = Array.from({ length: slots - sampled.length }, () => html`<i></i>`);
  return html`<div class="sample ${named ? "" : "many"}">${chips}${empty}</div>`;
}

function pool(eviction: Eviction | null, size: number, scene: Scene): TemplateResult {
  const entries = eviction?.pool ?? [];
  const high = entries[0]?.score ?? 0;
  const low = entries.at(-1)?.score ?? 0;
  // A key that is sampled twice can be in the pool twice.
  const bars = entries
    .map((entry, place) => {
      const copies = entries.slice(0, place).filter(({ key }) => key === entry.key).length;
      return { ...entry, place, id: entry.key + copies / size };
    })
    .sort((a, b) => a.id - b.id);
  // In a fixed order in the DOM, a bar slides to its new place instead of being moved there.
  return html`<div class="pool" .style=${`--_slots:${Math.max(size, 1)}`}>${repeat(
    bars,
    (bar) => bar.id,
    (bar) => {
      const height = high > low ? 0.3 + (0.7 * (bar.score - low)) / (high - low) : 1;
      return html`<i class="${bar.fresh ? "fresh" : ""} ${bar.gone ? "gone" : ""}" title="${bar.name}: ${bar.label[scene.language]}"
        .style=${`left:${percent(bar.place / size)};height:${percent(height)}`}></i>`;
    },
  )}</div>`;
}

function trueOrder(eviction: Eviction | null, limited: boolean, { words }: Scene): TemplateResult {
  const victim = eviction?.victim;
  const deciles = eviction?.rankDeciles ?? [];
  const most = Math.max(1, ...deciles);
  const idle = limited ? words.noEviction : words.setLimit;
  const message = eviction ? words.outcomes[eviction.outcome ?? "enough-freed"] : idle;
  return html`<div class="order">
      ${deciles.map((count) => html`<i .style=${`height:${percent(count / most)}`}></i>`)}
      ${victim ? html`<span .style=${`left:${percent((victim.rank - 0.5) / victim.of)}`}>${icon("evicted")}</span>` : ""}
    </div>
    ${
      message
        ? html`<p class="verdict">${message}</p>`
        : html`<div class="ends"><span>${words.oldest}</span><b>${victim ? words.rank((victim.exact ? "" : "≈") + formatCount(victim.rank), formatCount(victim.of)) : ""}</b><span>${words.newest}</span></div>`
    }`;
}

class EvictionPanel implements View {
  private readonly held = new Held<Eviction | null>(HOLD_MS);

  render({ frame }: Lane, scene: Scene): TemplateResult {
    const { words, language } = scene;
    const eviction = this.held.take(frame.eviction, scene);
    const policy = frame.settings["maxmemory-policy"]?.text ?? "";
    const samples = /^(allkeys|volatile)-(?!random)/.test(policy)
      ? (frame.settings["maxmemory-samples"]?.value ?? 0)
      : 0;
    const size = samples > 0 ? (frame.settings["eviction-pool"]?.value ?? 0) : 0;
    const scores = new Set(
      [eviction?.pool[0], eviction?.pool.at(-1)].map((entry) => entry?.label[language]),
    );
    const victim = eviction?.victim;

    const button = html`<button type="button" class="button small" aria-label=${words.stepEviction}
      ?disabled=${!isLimited(frame)} @click=${() => scene.step("eviction-decision")}>${icon("step")}${words.step}</button>`;
    return html`${panelHead(html`${icon("evicted")}${words.topics.eviction}`, eviction ? words.evictionAt(formatClock(eviction.time, 3)) : "", button)}
      ${stage(1, eviction?.unit === "bytes" ? words.over(formatBytes(eviction.used - eviction.limit)) : words.full, memoryFigure(frame.memory, frame.totals.keys, words), memoryBar(frame.memory, frame.totals.keys))}
      ${stage(2, samples > 0 ? words.sample(formatCount(samples)) : words.noSample, policy, sample(samples > 0 ? eviction : null, Math.min(samples, 64), scene))}
      ${stage(3, size > 0 ? words.pool(size) : words.noPool, size > 0 ? [...scores].join(" … ") : "", pool(size > 0 ? eviction : null, size, scene))}
      ${stage(4, words.evict, victim ? html`<span class="evicted">${[victim.name, victim.label[language]].filter(Boolean).join(" · ")}</span>` : "", trueOrder(eviction, isLimited(frame), scene))}`;
  }
}

export const eviction: ViewKind = {
  name: "eviction",
  topic: "eviction",
  height: 276,
  half: true,
  create: () => new EvictionPanel(),
};
