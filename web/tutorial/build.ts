// Builds the tutorial's pages: Markdown from en/ and zh/, with figures and facts from chapters/.

import { bundle, publish } from "../scripts/bundle.ts";
import type { Language, Text } from "../src/engine/types.ts";
import { renderPage, SECTION_PATHS } from "../src/site/page.ts";
import { LANGUAGES } from "../src/text/language.ts";
import { CoreBench, loadEngine } from "./bench.ts";
import type { Chapter } from "./chapter.ts";
import { CHAPTERS, PARTS } from "./contents.ts";
import { exerciseHtml, type Outcome, outcomeOf } from "./exercise.ts";
import {
  blockHtml,
  checkTranslation,
  fillIn,
  inlineHtml,
  type Manuscript,
  readManuscript,
  sourceOf,
} from "./manuscript.ts";
import { WORDS } from "./words.ts";

interface Measured {
  chapter: Chapter;
  number: number;
  manuscripts: Record<Language, Manuscript>;
  outcomes: Map<string, Outcome>;
}

function readBoth(slug: string, measure: () => Record<string, string>): Measured["manuscripts"] {
  try {
    const [en, zh] = [sourceOf(slug, "en"), sourceOf(slug, "zh")];
    checkTranslation(en, zh);
    const facts = measure();
    return { en: readManuscript(fillIn(en, facts)), zh: readManuscript(fillIn(zh, facts)) };
  } catch (cause) {
    throw new Error(`The tutorial's page “${slug}” cannot be built.`, { cause });
  }
}

function measureChapter(chapter: Chapter, index: number, bench: CoreBench): Measured {
  const figures = Object.entries(chapter.figures);
  return {
    chapter,
    number: index + 1,
    manuscripts: readBoth(chapter.slug, () => chapter.measure(bench)),
    outcomes: new Map(figures.map(([name, figure]) => [name, outcomeOf(figure, bench)])),
  };
}

function bodyOf({ chapter, number, manuscripts, outcomes }: Measured, language: Language): string {
  const names = Object.keys(chapter.figures);
  const parts = manuscripts[language].parts.map((part) => {
    if (typeof part === "string") return blockHtml(part);
    const [figure, outcome] = [chapter.figures[part.name], outcomes.get(part.name)];
    if (!figure || !outcome) throw new Error(`${chapter.slug} has no figure ${part.name}.`);
    const place = `${number}.${names.indexOf(part.name) + 1}`;
    return exerciseHtml(part, figure, outcome, place, language);
  });
  return parts.join("\n");
}

function pagerOf(all: Measured[], index: number, language: Language): string {
  const words = WORDS[language];
  const link = (rel: string, href: string, kicker: string, title: string): string =>
    `<a rel="${rel}" href="${href}"><span class="kicker">${kicker}</span> ${title}</a>`;
  const to = (rel: string, kicker: string, other?: Measured): string | undefined =>
    other && link(rel, `${other.chapter.slug}.html`, kicker, other.manuscripts[language].title);
  const playground = `../${SECTION_PATHS.playground[language]}`;
  return `<nav class="pager" aria-label="${words.chapters}">
${to("prev", words.previous, all[index - 1]) ?? link("prev", "index.html", words.previous, words.contents)}
${to("next", words.next, all[index + 1]) ?? link("next", playground, words.next, words.playground)}
</nav>`;
}

function contentsOf(all: Measured[], language: Language): string {
  const item = ({ chapter, number, manuscripts }: Measured): string => {
    const { title, summary } = manuscripts[language];
    return `<li data-chapter="${chapter.slug}"><a href="${chapter.slug}.html"><span class="number">${number}</span> <b>${title}</b> <span>${inlineHtml(summary)}</span></a></li>`;
  };
  const parts = PARTS.map(({ name, mark, chapters }) => {
    const items = all.filter(({ chapter }) => chapters.includes(chapter)).map(item);
    return `<h2 id="${name}"><span${mark ? ` class="mark ${mark}"` : ""}>${WORDS[language].parts[name]}</span></h2>
<ol class="contents">${items.join("\n")}</ol>`;
  });
  return parts.join("\n");
}

async function publishPage(
  slug: string,
  language: Language,
  { title, summary }: Manuscript,
  kicker: string,
  body: string,
): Promise<void> {
  const paths: Text = { en: `en/${slug}.html`, zh: `zh/${slug}.html` };
  const page = renderPage({
    language,
    section: "tutorial",
    paths,
    title: `${title} · evictlab`,
    description: summary.replaceAll("`", ""),
    body: `<article class="chapter" data-page="${slug}">
<header>${kicker}<h1>${title}</h1><p class="summary">${inlineHtml(summary)}</p></header>
${body}
</article>`,
    styles: ["tutorial.css"],
    scripts: body.includes("<evict-lab") ? ["tutorial.js", "evictlab.js"] : ["tutorial.js"],
  });
  await publish(paths[language], page);
}

export async function buildTutorial(): Promise<void> {
  const bench = new CoreBench(await loadEngine());
  const all = CHAPTERS.map((chapter, index) => measureChapter(chapter, index, bench));
  const front = readBoth("index", () => ({}));
  await bundle("tutorial/main.ts", "tutorial");
  for (const language of LANGUAGES) {
    const words = WORDS[language];
    for (const [index, measured] of all.entries()) {
      const kicker = `<p class="kicker"><a href="index.html">${words.contents}</a> / ${words.chapter(measured.number)}</p>`;
      const body = bodyOf(measured, language) + pagerOf(all, index, language);
      const { chapter, manuscripts } = measured;
      await publishPage(chapter.slug, language, manuscripts[language], kicker, body);
    }
    const [before = "", after = ""] = front[language].parts.join("").split(/^(?=## )/m);
    const body = blockHtml(before) + contentsOf(all, language) + blockHtml(after);
    await publishPage("index", language, front[language], "", body);
  }
}
