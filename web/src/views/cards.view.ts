// A few dozen keys by name. One that has gone leaves its outline, so nothing shifts.

import { repeat } from "lit/directives/repeat.js";
import { html, type TemplateResult } from "lit/html.js";
import type { Lane } from "../element/player.ts";
import type { Cell } from "../engine/types.ts";
import { formatCount, formatSeconds } from "../text/format.ts";
import { icon } from "./glyphs.ts";
import { deadlineText, isLimited, isStored, percent } from "./parts.ts";
import type { Scene, View, ViewKind } from "./registry.ts";

const MOST_CARDS = 64;
const MOST_GONE = 12;

function detailOf(cell: Cell, { words, player }: Scene): string {
  if (!isStored(cell)) return words.states[cell.state];
  if (cell.counter !== null) return `${words.counter} ${cell.counter}`;
  if (cell.ttl !== null || !isLimited(player.lead.frame)) return deadlineText(cell.ttl, words);
  return words.idle(formatSeconds(Math.floor(cell.idle)));
}

class Cards implements View {
  /** By seat. */
  private cells: Cell[] = [];
  private time = 0;
  private mostStored = 0;

  render(lane: Lane, scene: Scene): TemplateResult {
    const hidden = this.look(lane, scene);
    const marked = !scene.player.flowing;
    const card = (cell: Cell): TemplateResult =>
      html`<button type="button" class="card is-${cell.state} ${marked || cell.mark === "pooled" ? `mark-${cell.mark}` : ""}"
        aria-pressed=${cell.name === scene.selected} .style=${`--_heat:${percent(isLimited(lane.frame) ? cell.heat : 0.3)}`}
        @click=${() => scene.select(cell.key, lane, this)}>${icon(cell.state)}<b>${cell.name}</b><small>${detailOf(cell, scene)}</small></button>`;
    return html`<div class="cards">${repeat(this.cells, (cell) => cell.key, card)}</div>
      ${hidden > 0 ? html`<p class="note">+ ${scene.words.keyCount(formatCount(hidden))}</p>` : ""}`;
  }

  // Returns how many stored keys have no card.
  private look({ lab, frame }: Lane, scene: Scene): number {
    const grid = lab.grid({ db: scene.options.db, tiles: 0, buckets: 192, start: 0 });
    if (frame.time < this.time) this.cells = [];
    this.time = frame.time;
    const fresh = new Map(grid.window.cells.map((cell) => [cell.key, cell]));
    this.cells = this.cells.flatMap((old) => {
      const cell = fresh.get(old.key);
      fresh.delete(old.key);
      if (cell) return { ...cell, name: old.name };
      const state = isStored(old) ? (lab.key(old.key)?.state ?? "absent") : old.state;
      const known = state !== "absent" && state !== "live" && state !== "stale";
      return known ? { ...old, state, mark: "none" as const } : [];
    });
    this.mostStored = Math.max(this.mostStored, grid.keys);
    const seats = Math.min(MOST_CARDS, this.mostStored + MOST_GONE);
    for (const cell of [...fresh.values()].sort((a, b) => a.key - b.key)) {
      const full =
        this.cells.length >= seats ||
        (frame.totals.evicted_keys > 0 && this.cells.length > this.mostStored);
      const left = isStored(cell)
        ? this.cells.findIndex((old) => !isStored(old) && old.mark !== "victim")
        : -1;
      const seat = full ? left : this.cells.length;
      if (seat >= 0) this.cells[seat] = { ...cell, name: cell.name ?? lab.key(cell.key)?.name };
    }
    return grid.keys - this.cells.filter(isStored).length;
  }
}

export const cards: ViewKind = { name: "cards", height: 48, create: () => new Cards() };
