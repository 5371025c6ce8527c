// Close-ups that make one point each: the two tables, a cycle's rounds, LFU's coin, and a replica.

import { html, type TemplateResult } from "lit/html.js";
import type { Cell, Table } from "../engine/types.ts";
import { formatCount } from "../text/format.ts";
import { translated } from "../text/language.ts";
import { icon } from "./glyphs.ts";
import { deadlineText, isStored, percent } from "./parts.ts";
import type { ViewKind } from "./registry.ts";

const MOST_ROWS = 12;
const MOST_ROUNDS = 6;
const MOST_FACES = 200;

const WORDS = translated(
  {
    value: "its value",
    coin: (faces: string) => `The next toss has 1 chance in ${faces} of heads.`,
    certain: "The next toss is certain to be heads.",
    noRound: "No round has run yet. Each one will add a bar here.",
    primary: "Keys on the primary",
    replica: "Keys on the replica",
    noReplica: "There is no replica.",
  },
  {
    value: "值",
    coin: (faces) => `下一次抛出正面的概率是 1/${faces}。`,
    certain: "下一次必定抛出正面。",
    noRound: "还没有开始。每执行一轮，这里会多一根横条。",
    primary: "主库的键",
    replica: "从库的键",
    noReplica: "没有从库。",
  },
);

export const dicts: ViewKind = {
  name: "dicts",
  topic: "expiry",
  height: 220,
  create: () => ({
    render(lane, scene) {
      const { words, language, options } = scene;
      const column = (table: Table, detail: (cell: Cell) => string): TemplateResult => {
        const grid = lane.lab.grid({ table, db: options.db, tiles: 0, buckets: 32, start: 0 });
        const rows = grid.window.cells
          .filter(isStored)
          .sort((a, b) => a.key - b.key)
          .slice(0, MOST_ROWS)
          .map(
            (cell) =>
              html`<button type="button" @click=${() => scene.select(cell.key, lane)}>${icon(cell.state)}<b>${cell.name}</b><small>→ ${detail(cell)}</small></button>`,
          );
        return html`<div><div class="head"><span class="title">${words.tables[table]}</span><span class="note">${words.keyCount(formatCount(grid.keys))}</span></div>${rows}</div>`;
      };
      return html`<div class="dicts">${column("keys", () => WORDS[language].value)}${column("expires", (cell) => deadlineText(cell.ttl, words))}</div>`;
    },
  }),
};

export const rounds: ViewKind = {
  name: "rounds",
  topic: "expiry",
  height: 196,
  create: () => ({
    render({ frame: { cycle, databases, narration } }, { words, language }) {
      if (!cycle) return html`<p class="note">${WORDS[language].noRound}</p>`;
      const rows = cycle.rounds.slice(-MOST_ROUNDS).map(
        ({ db, dead, sampled }, index, shown) =>
          html`<span>${words.round(formatCount(cycle.roundCount - shown.length + index + 1))}${databases.length > 1 ? html` <b>db${db}</b>` : ""}</span>
            <div class="meter"><i class="part-dead" .style=${`width:${percent(dead / sampled || 0)}`}></i><i class="limit" .style=${`left:${cycle.repeatPercent}%`}></i></div>
            <span>${words.deadOf(dead, sampled)}</span>`,
      );
      const said = narration.findLast(({ topic }) => topic === "expiry")?.text[language];
      return html`<div class="rounds">${rows}</div><p>${said}</p>`;
    },
  }),
};

export const coin: ViewKind = {
  name: "coin",
  topic: "eviction",
  height: 64,
  create: () => ({
    render({ lab }, { options, selected, language }) {
      const odds = lab.key(selected ?? options.watch ?? "")?.lfu?.odds;
      if (!odds) return "";
      const faces = Math.round(1 / odds);
      const tosses = Array.from({ length: Math.min(faces, MOST_FACES) }, () => html`<i></i>`);
      return html`<div class="tosses">${tosses}${faces > MOST_FACES ? "…" : ""}</div>
        <p class="note">${faces === 1 ? WORDS[language].certain : WORDS[language].coin(formatCount(faces))}</p>`;
    },
  }),
};

export const replica: ViewKind = {
  name: "replica",
  height: 96,
  create: () => ({
    render({ frame }, { language }) {
      const words = WORDS[language];
      if (!frame.replica) return html`<p class="note">${words.noReplica}</p>`;
      const most = Math.max(1, frame.totals.keys, frame.replica.keys);
      const bar = (name: string, keys: number): TemplateResult =>
        html`<div class="head"><span class="note">${name}</span><b>${formatCount(keys)}</b></div>
          <div class="meter"><i class="part-keys" .style=${`width:${percent(keys / most)}`}></i></div>`;
      return [bar(words.primary, frame.totals.keys), bar(words.replica, frame.replica.keys)];
    },
  }),
};
