// A figure as HTML, with its prediction or goal before it and its answer after.

import type { Deed } from "../src/element/options.ts";
import type { Config, Frame, Language, Text } from "../src/engine/types.ts";
import { formatterFor } from "../src/text/format.ts";
import { escapeMarkup } from "../src/text/markup.ts";
import { WORDS as ELEMENT_WORDS, figureName } from "../src/text/words.ts";
import { type CoreBench, scenarioOf } from "./bench.ts";
import { type Figure, ofClass } from "./chapter.ts";
import { blockHtml, type Exercise, inlineHtml } from "./manuscript.ts";
import { CHART_LABELS, WORDS } from "./words.ts";

/** What the core says of a figure. It serves both languages. */
export interface Outcome {
  opening: Frame;
  /** Each compared run, after the figure's moves. */
  frames: Frame[];
}

export function outcomeOf(figure: Figure, bench: CoreBench): Outcome {
  return { opening: bench.run(figure, { moves: [] }).frame, frames: bench.runAll(figure).frames };
}

function spellDeed(deed: Deed): string {
  return Object.values(deed).join(" ");
}

function tagOf(figure: Figure, language: Language, label: string, fallback: string): string {
  const labelled = (name: Text | undefined, what: string): string =>
    name ? `${name[language]} => ${what}` : what;
  const pairs = (settings: Config): string =>
    Object.entries(settings)
      .map((pair) => pair.join("="))
      .join(" ");
  const attributes = {
    label,
    ...figure.settings,
    compare: figure.compare?.map((run) => labelled(run.label, pairs(run.settings))).join(" | "),
    controls: Object.entries(figure.controls ?? {})
      .map(([name, values]) => `${name}:${values.join("|")}`)
      .join(","),
    changes: figure.controls && "restart",
    actions: figure.actions?.map(({ label, deed }) => labelled(label, spellDeed(deed))).join(" | "),
    stats: figure.stats
      ?.map((stat) => (typeof stat === "string" ? stat : labelled(stat.label, stat.path)))
      .join(","),
    start: figure.start,
    transport: "play,reset,scrub",
    ...figure.show,
    charts: figure.charts?.map((name) => labelled(CHART_LABELS[name], name)).join(","),
    scenario: scenarioOf(figure),
  };
  const spelt = Object.entries(attributes)
    .filter(([, value]) => value !== undefined && value !== "")
    .map(([name, value]) => `${name}="${escapeMarkup(String(value))}"`);
  return `<evict-lab ${spelt.join(" ")}>${fallback}</evict-lab>`;
}

function statOf(frame: Frame, path: string): string {
  const [first = "", counter] = path.split("/");
  const value = counter
    ? ofClass(frame, first, counter as "hit_ratio")
    : first
        .split(".")
        .reduce((within: unknown, name) => (within as Record<string, unknown>)[name], frame.totals);
  return formatterFor(path)(value as number);
}

function fallbackOf(
  figure: Figure,
  { frames }: Outcome,
  goal: boolean,
  language: Language,
): string {
  const words = WORDS[language];
  if (!figure.stats) return `<noscript><p>${words.noScriptBare}</p></noscript>`;
  const heads = figure.compare?.map(({ label }) => `<th>${label[language]}</th>`);
  const rows = figure.stats.map((stat) => {
    const [name, path] =
      typeof stat === "string"
        ? [figureName(ELEMENT_WORDS[language], stat), stat]
        : [stat.label[language], stat.path];
    const cells = frames.map((frame) => `<td>${statOf(frame, path)}</td>`);
    return `<tr><th scope="row">${name}</th>${cells.join("")}</tr>`;
  });
  const head = heads ? `<tr><td></td>${heads.join("")}</tr>` : "";
  return `<noscript><p>${goal ? words.noScriptGoal : words.noScript}</p><table>${head}${rows.join("")}</table></noscript>`;
}

/** A line for each compared run. The page's script keeps the controls' values up to date. */
export function commandsOf(figure: Figure, opening: Frame): string[] {
  const { scenario, terminal, controls = {}, compare = [{ settings: {} }] } = figure;
  return compare.map((run) => {
    const fixed = Object.entries({ ...figure.settings, ...run.settings })
      .filter(([name]) => !(name in controls))
      .map(([name, value]) => `--${name} ${value}`);
    const chosen = Object.keys(controls).map(
      (name) => `--${name} <span data-setting="${name}">${opening.settings[name]?.text}</span>`,
    );
    const choice = terminal?.variant ? `${scenario}:${terminal.variant}` : scenario;
    const pieces = ["evictlab run", choice, ...fixed, ...chosen, terminal?.options ?? []].flat();
    return pieces.map((piece) => `<span>${piece}</span>`).join(" ");
  });
}

function askOf({ kind, name, ask, choices }: Exercise, language: Language): string {
  const words = WORDS[language];
  if (kind === "goal") {
    return `<div class="ask"><p class="kicker"><span class="tick"></span>${words.goal}</p>${blockHtml(ask)}</div>`;
  }
  const radios = choices.map(
    (choice, index) =>
      `<label><input type="radio" name="${name}" value="${index}"${choice.right ? " data-right" : ""}><span>${inlineHtml(choice.words)}</span></label>`,
  );
  return `<fieldset class="ask"><legend><span class="kicker">${words.predict}</span> ${inlineHtml(ask)}</legend>
<div class="choices">${radios.join("")}</div></fieldset>`;
}

export function exerciseHtml(
  exercise: Exercise,
  figure: Figure,
  outcome: Outcome,
  number: string,
  language: Language,
): string {
  const words = WORDS[language];
  const { kind, name, caption, answer } = exercise;
  const goal = kind === "goal";
  const label = words.figure(number);
  const title = `${label} ${outcome.opening.title[language]}`;
  return `<div class="exercise${goal ? " goal" : ""}" id="${name}">
${askOf(exercise, language)}
<figure id="figure-${name}">
<figcaption><b class="figure-number">${label}</b> ${inlineHtml(caption)}</figcaption>
${tagOf(figure, language, title, fallbackOf(figure, outcome, goal, language))}
</figure>
<p class="verdict" role="status"></p>
<details class="answer"><summary>${goal ? words.solution : words.answer}</summary>${blockHtml(answer)}</details>
<details class="terminal"${goal ? " open" : ""}><summary>${words.terminal}</summary><pre><code>${commandsOf(figure, outcome.opening).join("\n\n")}</code></pre></details>
</div>`;
}
