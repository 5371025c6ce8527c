// Reads a chapter's Markdown, and holds a translation to its original.
//
//   ## Heading {#id}    ids are the same in both languages
//   {name}              a fact from the chapter's `measure`
//   [words](:stale)     words drawn with the colour and shape of what they name
//   ::: figure NAME     three parts with "---" between them, and ":::" after: a question with a
//                       task list whose ticked item is right; the caption; the answer
//   ::: goal NAME       the same, with a task in place of the question

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { Marked } from "marked";
import type { Language } from "../src/engine/types.ts";

export interface Exercise {
  kind: "figure" | "goal";
  name: string;
  ask: string;
  choices: { words: string; right: boolean }[];
  caption: string;
  answer: string;
}

export interface Manuscript {
  title: string;
  /** The first paragraph, which also stands for the chapter on the contents page. */
  summary: string;
  /** Markdown, and the exercises within it. */
  parts: (string | Exercise)[];
}

const EXERCISE = /^(::: (?:figure|goal) \w+\n.*?\n:::)$/ms;
const CHOICE = /^- \[([ x])\] (.*)$/gm;
const FACT = /\{(\w+)\}/g;
const HAN = /\p{Script=Han}/u;

const markdown = new Marked({
  renderer: {
    heading({ tokens, depth }) {
      const [, words, id] = /^(.*) \{#([\w-]+)\}$/.exec(this.parser.parseInline(tokens)) ?? [];
      if (!id) throw new Error("A heading has no {#id}.");
      return `<h${depth} id="${id}">${words}</h${depth}>\n`;
    },
    link({ href, tokens }) {
      if (!href.startsWith(":")) return false;
      return `<span class="mark ${href.slice(1)}">${this.parser.parseInline(tokens)}</span>`;
    },
  },
});

// A number stays on the line of its unit, and apostrophes curl.
const typeset = (source: string): string =>
  source.replace(/(\d) (?=[µm]?s\b|[KMG]i?B\b)/g, "$1\u00a0").replace(/(?<=\w)'/g, "’");

export const blockHtml = (source: string): string =>
  markdown.parse(typeset(source), { async: false });
export const inlineHtml = (source: string): string =>
  markdown.parseInline(typeset(source), { async: false });

export const sourceOf = (slug: string, language: Language): string =>
  readFileSync(resolve(import.meta.dirname, language, `${slug}.md`), "utf8");

function readExercise(block: string): Exercise {
  const [head = "", ...lines] = block.split("\n");
  const [, kind, name = ""] = head.split(" ");
  const [question, caption, answer] = lines.slice(0, -1).join("\n").split("\n---\n");
  if (!question || !caption || !answer) throw new Error(`${name} needs three parts.`);
  const choices = [...question.matchAll(CHOICE)].map(([, tick, words = ""]) => ({
    words,
    right: tick === "x",
  }));
  if (kind === "figure" && choices.filter(({ right }) => right).length !== 1) {
    throw new Error(`${name} needs a prediction with one right choice.`);
  }
  const ask = question.replace(CHOICE, "").trim();
  return { kind: kind as Exercise["kind"], name, ask, choices, caption, answer };
}

export function fillIn(source: string, facts: Record<string, string>): string {
  return source.replace(FACT, (_, name: string) => {
    const fact = facts[name];
    if (fact === undefined || /NaN|undefined/.test(fact)) throw new Error(`No fact is {${name}}.`);
    return fact;
  });
}

export function readManuscript(source: string): Manuscript {
  const [, title, summary, body] = /^# (.*?)\n\n(.*?)\n\n(.*)$/s.exec(source) ?? [];
  if (!title || !summary || !body) throw new Error("A page starts with a title and a summary.");
  const parts = body.split(EXERCISE).map((part, index) => (index % 2 ? readExercise(part) : part));
  return { title, summary, parts };
}

// Sentences may differ freely between languages. What they hang on may not.
function skeletonOf(source: string): string[] {
  const sections = source.split(/^(?=## )/m);
  return sections.flatMap((section) => [
    ...(section.match(/\{#[\w-]+\}|^::: .*|^- \[[ x]\]|^\|/gm) ?? []),
    `${section.trim().split(/\n\n+/).length} paragraphs`,
    ...[...new Set(section.match(/\{\w+\}|\]\([\w#][^)]*\)/g))].sort(),
  ]);
}

/** Throws if the Chinese lacks a part of the English, or has a line still in English. */
export function checkTranslation(english: string, chinese: string): void {
  const [wanted, found] = [skeletonOf(english), skeletonOf(chinese)];
  const at = [...wanted, "the end"].findIndex(
    (item, index) => item !== (found[index] ?? "the end"),
  );
  if (at >= 0) {
    throw new Error(
      `The translation has “${found[at] ?? "the end"}” where the English has “${wanted[at] ?? "the end"}”.`,
    );
  }
  const prose = chinese.replace(/^```.*?^```|`.*?`|^:::.*?$|\{.*?\}|\]\(.*?\)/gms, "");
  const untranslated = prose
    .split(/[\n|]/)
    .find((line) => /\b[a-z]{2,}\b/.test(line) && !HAN.test(line));
  if (untranslated) throw new Error(`This is not translated: ${untranslated}`);
}
