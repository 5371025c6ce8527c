// The sizing page's static part, rendered at build time.

import type { Language } from "../engine/types.ts";
import { renderPage, SECTION_PATHS } from "../site/page.ts";
import { SIZING_WORDS } from "./words.ts";

const COMMANDS = `redis-cli INFO &gt; before.info
timeout 60 redis-cli MONITOR &gt; monitor.log
redis-cli INFO &gt; after.info`;

export function sizingPage(language: Language): string {
  const words = SIZING_WORDS[language];
  return renderPage({
    language,
    section: "sizing",
    paths: SECTION_PATHS.sizing,
    title: words.title,
    description: words.description,
    styles: ["sizing.css"],
    scripts: ["sizing.js"],
    body: `<div class="page-width sizing">
<h1>${words.headline}</h1>
<p class="lede">${words.lede}</p>
<div class="asking">
<div id="question"><noscript>${words.needsScripts}</noscript></div>
<section class="how-to">
<h2>${words.howTo}</h2>
<pre><code>${COMMANDS}</code></pre>
<p>${words.hazard}</p>
</section>
</div>
<div id="answer"></div>
</div>`,
  });
}
