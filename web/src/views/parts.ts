// Pieces that several views are made of.

import { html, type TemplateResult } from "lit/html.js";
import type { Cell, Frame, Grid, KeyDetail, Memory } from "../engine/types.ts";
import { formatBytes, formatCount, formatSeconds } from "../text/format.ts";
import type { Words } from "../text/words.ts";
import type { Pen } from "./pen.ts";
import type { Scene } from "./registry.ts";

export const clamp = (value: number, low = 0, high = 1): number =>
  Math.max(low, Math.min(high, value || 0));

/** A share as a CSS length. Bind it with `.style=`, which a strict style-src allows. */
export const percent = (share: number): string => `${(clamp(share) * 100).toFixed(2)}%`;

export const isStored = ({ state }: Cell | KeyDetail): boolean =>
  state === "live" || state === "stale";

/** Keeps a value for long enough to be read, while time runs faster than anyone can. */
export class Held<Value> {
  private since = Number.NEGATIVE_INFINITY;
  private value: Value | undefined;
  private readonly forMs: number;

  constructor(forMs: number) {
    this.forMs = forMs;
  }

  /** `urgent` is for news that must not be missed. */
  take(latest: Value, scene: Scene, urgent = false): Value {
    const now = performance.now();
    const { flowing } = scene.player;
    if (!flowing || urgent || !this.value || now - this.since > this.forMs) {
      this.value = latest;
      this.since = flowing ? now : Number.NEGATIVE_INFINITY;
    }
    return this.value as Value;
  }
}

/** The heading of the expiry or eviction panel, with its button for stepping. */
export function panelHead(title: unknown, when: string, button: TemplateResult): TemplateResult {
  return html`<div class="head"><span class="title">${title}</span><span class="note">${when}</span>${button}</div>`;
}

/** One numbered stage of a mechanism. */
export function stage(
  number: number,
  what: string,
  figure: unknown,
  body: unknown,
): TemplateResult {
  return html`<div class="stage"><div class="caption"><span class="number">${number}</span><span>${what}</span><b>${figure}</b></div>${body}</div>`;
}

export const MEMORY_PARTS = ["idle", "tables", "keys", "clientBuffers"] as const;

export function memoryFigure(memory: Memory, keys: number, words: Words): string {
  if (memory.maxKeys > 0)
    return words.spent(formatCount(keys), words.keyCount(formatCount(memory.maxKeys)));
  const used = formatBytes(memory.used);
  return memory.maxmemory > 0
    ? words.spent(used, formatBytes(memory.maxmemory))
    : `${used} · ${words.noLimit}`;
}

/** What memory holds, against the limit. With max-keys, the bar counts keys instead. */
export function memoryBar(memory: Memory, keys: number, peak = 0): TemplateResult {
  const byKeys = memory.maxKeys > 0;
  const limit = byKeys ? memory.maxKeys : memory.maxmemory;
  const scale = Math.max(
    limit * 1.08,
    byKeys ? keys : limit ? memory.used : Math.max(memory.used, peak),
  );
  const parts = MEMORY_PARTS.map((part) => {
    const size = byKeys ? (part === "keys" ? keys : 0) : memory[part];
    return html`<i class="part-${part}" .style=${`width:${percent(size / scale)}`}></i>`;
  });
  const mark =
    limit > 0 ? html`<i class="limit evicted" .style=${`left:${percent(limit / scale)}`}></i>` : "";
  return html`<div class="meter">${parts}${mark}</div>`;
}

/** "3.2 s left", "1 s late" or "no TTL". */
export function deadlineText(ttl: number | null, words: Words): string {
  if (ttl === null) return words.noTtl;
  const span =
    Math.abs(ttl) < 10 ? `${Math.abs(ttl).toFixed(1)} s` : formatSeconds(Math.round(Math.abs(ttl)));
  return ttl < 0 ? words.overdue(span) : words.left(span);
}

/** Heat decides eviction and nothing else, so a server with no limit shows none. */
export const isLimited = ({ memory }: Frame): boolean => memory.maxmemory + memory.maxKeys > 0;

export function heatOf(heat: number, { palette, player }: Scene): string {
  return palette.heat(isLimited(player.lead.frame) ? heat : 0.5);
}

/** A whole table as a strip: a bar for each run of buckets, with its stale share in amber. */
export function drawOverview(
  pen: Pen,
  { overview }: Grid,
  scene: Scene,
  width: number,
  top: number,
  height: number,
): void {
  const { palette } = scene;
  const pitch = width / overview.keys.length;
  const bar = pitch > 3 ? pitch - 1 : pitch + 0.3;
  const unit = height / Math.max(2, ...overview.keys);
  const floor = top + height;
  overview.keys.forEach((keys, tile) => {
    const x = tile * pitch;
    const stale = (overview.stale[tile] ?? 0) * unit;
    pen.box(
      x,
      floor - keys * unit,
      bar,
      keys * unit - stale,
      heatOf(overview.heat[tile] ?? 0, scene),
    );
    if (stale > 0) pen.box(x, floor - stale, bar, stale, palette.expiry);
    if (overview.evicted[tile]) pen.box(x, floor + 2, bar, 2, palette.eviction);
    else if (overview.expired[tile]) pen.box(x, floor + 2, bar, 2, palette.expiry);
  });
  pen.box(0, floor, width, 1, palette.rule);
}

/** The class that gives a figure the colour of its mechanism. */
export function toneOf(figure: string): string {
  if (/evict|reject/.test(figure)) return "evicted";
  return /stale|expir|dead|cycle|timer|examined/.test(figure) ? "expiry-ink" : "live";
}
