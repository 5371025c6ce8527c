// The 24 bits that every key carries for eviction, and how LFU's counters are spread.

import { html, type TemplateResult } from "lit/html.js";
import { formatCount, formatPercent, formatSeconds } from "../text/format.ts";
import { percent } from "./parts.ts";
import type { ViewKind } from "./registry.ts";

function bits(value: number, width: number, name: string, tone: string): TemplateResult {
  const digits = [...value.toString(2).padStart(width, "0")];
  return html`<div class=${tone} .style=${`flex:${width}`}>
    <div class="bits" aria-hidden="true">${digits.map((digit) => html`<span class="bit-${digit}">${digit}</span>`)}</div>
    <div class="note">${name} <b>${formatCount(value)}</b></div></div>`;
}

export const field: ViewKind = {
  name: "field",
  topic: "eviction",
  height: 100,
  create: () => ({
    render({ lab }, { options, selected, words }) {
      const name = selected ?? options.watch;
      if (name === undefined) return html`<p class="note">${words.pickKey}</p>`;
      const { lfu, lru } = lab.key(name) ?? {};
      const sentence = lfu
        ? words.odds(formatPercent(lfu.odds), lfu.decayed)
        : lru
          ? words.clock(formatCount(lru.clock), formatSeconds(lru.idle))
          : words.states.absent;
      return html`<div class="head"><b class="key-name">${name}</b></div>
        <div class="field">${lfu ? [bits(lfu.minute, 16, words.minute, "live"), bits(lfu.counter, 8, words.counter, "evicted")] : lru ? bits(lru.stamp, 24, words.stamp, "live") : ""}</div>
        <p class="verdict">${sentence}</p>`;
    },
  }),
};

export const counters: ViewKind = {
  name: "counters",
  topic: "eviction",
  height: 130,
  create: () => ({
    render({ lab }, { words }) {
      const all = lab.census().counters;
      if (all.length === 0) return html`<p class="note">${words.onlyLfu}</p>`;
      const count = 2 ** Math.max(4, Math.ceil(Math.log2(all.findLastIndex(Boolean) + 1)));
      const most = Math.max(1, ...all);
      // By square root, or the few hot keys would vanish beside the many new ones.
      const bars = all
        .slice(0, count)
        .map(
          (keys, counter) =>
            html`<i title="${counter}: ${words.keyCount(formatCount(keys))}" .style=${`height:${percent(Math.sqrt(keys / most))}`}></i>`,
        );
      return html`<div class="head"><span class="title">${words.counters}</span></div><div class="histogram">${bars}</div>
        <div class="ends"><span>0</span><span>${count / 2}</span><span>${count - 1}</span></div>`;
    },
  }),
};
