import { html } from "lit/html.js";
import { badAttribute } from "../element/errors.ts";
import type { Frame } from "../engine/types.ts";
import { formatterFor } from "../text/format.ts";
import { figureName } from "../text/words.ts";
import { toneOf } from "./parts.ts";
import type { ViewKind } from "./registry.ts";

const CLASS_COLUMNS = ["hit_ratio", "expired_keys", "evicted_keys", "rejected_writes"] as const;

function figureAt(frame: Frame, path: string): number {
  const slash = path.lastIndexOf("/");
  const names = path.slice(slash + 1).split(".");
  const read = (from: unknown): unknown =>
    names.reduce((value, name) => (value as Record<string, unknown> | undefined)?.[name], from);
  const total = read(frame.totals);
  if (typeof total !== "number") {
    throw badAttribute("stats", path, {
      en: "a figure such as hit_ratio or expiry_lag_ms.p50",
      zh: "已知的指标（例如 hit_ratio 或 expiry_lag_ms.p50）",
    });
  }
  if (slash < 0) return total;
  // A class is listed only once one of its keys has been used.
  return Number(read(frame.classes.find(({ name }) => name === path.slice(0, slash))) ?? 0);
}

export const stats: ViewKind = {
  name: "stats",
  height: 52,
  create: () => ({
    render: ({ frame }, { options, words }) =>
      html`<dl class="stats">${options.stats.map(({ label, text: path }) => {
        const name = path.replace(/[^/]*$/, (figure) => figureName(words, figure));
        return html`<div><dt>${label ?? name}</dt><dd class=${toneOf(path)} data-figure=${path}>${formatterFor(path)(figureAt(frame, path))}</dd></div>`;
      })}</dl>`,
  }),
};

export const classes: ViewKind = {
  name: "classes",
  height: 90,
  create: () => ({
    render({ frame }, { words }) {
      const columns = CLASS_COLUMNS.filter(
        (name) => name === "evicted_keys" || frame.totals[name] > 0,
      );
      return html`<table><tr><th>${words.keyClass}</th>${columns.map((name) => html`<th>${words.figures[name]}</th>`)}</tr>
        ${frame.classes.map(
          (row) =>
            html`<tr><td>${row.name}</td>${columns.map((name) => html`<td class=${row[name] > 0 ? toneOf(name) : ""}>${name === "hit_ratio" && row.keyspace_hits + row.keyspace_misses === 0 ? "–" : formatterFor(name)(row[name])}</td>`)}</tr>`,
        )}</table>`;
    },
  }),
};
