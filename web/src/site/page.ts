// The frame around every page of the site, rendered at build time.

import type { Language } from "../engine/types.ts";
import { translated } from "../text/language.ts";
import { escapeMarkup } from "../text/markup.ts";

const WORDS = translated(
  {
    tag: "en",
    name: "English",
    skip: "Skip to the content",
    site: "Site",
    playground: "Playground",
    tutorial: "Tutorial",
    sizing: "Sizing",
    theme: "Switch between light and dark",
    colophon:
      "evictlab simulates Redis in your browser, and nothing leaves this page. MIT licence. Not affiliated with Redis Ltd.",
  },
  {
    tag: "zh-Hans",
    name: "中文",
    skip: "跳到正文",
    site: "站点导航",
    playground: "实验场",
    tutorial: "教程",
    sizing: "容量估算",
    theme: "切换浅色或深色",
    colophon: "evictlab 在你的浏览器里模拟 Redis，不上传任何数据。MIT 许可。与 Redis Ltd. 无关联。",
  },
);

export type Section = "playground" | "tutorial" | "sizing";

/** Where each section starts, from the top of the site. */
export const SECTION_PATHS: Record<Section, Record<Language, string>> = {
  playground: { en: "index.html", zh: "index.zh.html" },
  tutorial: { en: "en/index.html", zh: "zh/index.html" },
  sizing: { en: "sizing.html", zh: "sizing.zh.html" },
};

export interface Page {
  language: Language;
  section: Section;
  /** This page in each language. Every path here is from the top of the site. */
  paths: Record<Language, string>;
  title: string;
  description: string;
  /** HTML, placed inside <main>. */
  body: string;
  /** Besides site.css. */
  styles?: string[];
  /** Besides site.js. A page with figures names evictlab.js here. */
  scripts: string[];
}

const LOGO =
  '<rect x="1" y="1" width="9" height="9" rx="2" fill="#3b7fcc"/><rect x="13.5" y="1.5" width="8" height="8" rx="1" fill="#e8960c" transform="rotate(45 17.5 5.5)"/><path d="m2 14 7 7m0-7-7 7" stroke="#d1458c" stroke-width="2.6" stroke-linecap="round"/><rect x="13" y="13" width="9" height="9" rx="2" fill="#3b7fcc"/>';

export const FAVICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 -1 24 24">${LOGO}</svg>`;

const THEME_ICON =
  '<svg viewBox="0 0 16 16" aria-hidden="true"><circle cx="8" cy="8" r="7" fill="none" stroke="currentColor" stroke-width="1.5"/><path d="M8 1a7 7 0 0 1 0 14z" fill="currentColor"/></svg>';

export function renderPage(page: Page): string {
  const { language } = page;
  const words = WORDS[language];
  const other: Language = language === "en" ? "zh" : "en";
  // Relative links let the site live under any path, or in a folder on disk.
  const top = "../".repeat(page.paths[language].split("/").length - 1);
  const sections = Object.keys(SECTION_PATHS) as Section[];
  const links = sections.map(
    (section) =>
      `<a href="${top}${SECTION_PATHS[section][language]}"${section === page.section ? ' aria-current="true"' : ""}>${words[section]}</a>`,
  );
  const styles = ["site.css", ...(page.styles ?? [])];
  return `<!doctype html>
<html lang="${words.tag}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeMarkup(page.title)}</title>
<meta name="description" content="${escapeMarkup(page.description)}">
<link rel="icon" href="${top}favicon.svg">
<script src="${top}site.js"></script>
${styles.map((path) => `<link rel="stylesheet" href="${top}${path}">`).join("\n")}
${page.scripts.map((path) => `<script defer src="${top}${path}"></script>`).join("\n")}
</head>
<body>
<header class="masthead page-width">
<a class="skip-link" href="#content">${words.skip}</a>
<a class="wordmark" href="${top}${SECTION_PATHS.playground[language]}"><svg width="22" height="22" viewBox="0 -1 24 24" aria-hidden="true">${LOGO}</svg>evictlab</a>
<nav aria-label="${words.site}">${links.join("")}</nav>
<a id="language-switch" href="${top}${page.paths[other]}" lang="${WORDS[other].tag}" hreflang="${WORDS[other].tag}">${WORDS[other].name}</a>
<button id="theme-switch" class="button icon" type="button" aria-label="${words.theme}" title="${words.theme}">${THEME_ICON}</button>
</header>
<main id="content">
${page.body}
</main>
<footer class="colophon page-width">${words.colophon}</footer>
</body>
</html>
`;
}
