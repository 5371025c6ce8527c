// The playground's static page, rendered at build time.

import type { Language } from "../engine/types.ts";
import { renderPage, SECTION_PATHS } from "../site/page.ts";
import { VIEWS } from "./views.ts";
import { PLAYGROUND_WORDS } from "./words.ts";

const CONTROLS =
  "hz,active-expire-effort,expiry,maxmemory,maxmemory-policy,maxmemory-samples,lfu-log-factor,lfu-decay-time,profile,*";

export function playgroundPage(language: Language): string {
  const words = PLAYGROUND_WORDS[language];
  return renderPage({
    language,
    section: "playground",
    paths: SECTION_PATHS.playground,
    title: words.title,
    description: words.description,
    styles: ["playground.css"],
    scripts: ["playground.js"],
    body: `<div class="page-width">
<div class="opening">
<div>
<h1>${words.headline}</h1>
<p class="lede">${words.lede} <a href="${SECTION_PATHS.tutorial[language]}">${words.newHere}</a></p>
</div>
<div id="picker" class="picker"></div>
</div>
<p id="link-problem" class="problem" role="alert"></p>
<evict-lab scenario="cache-in-motion" views="${VIEWS.alone}" stats="${words.overall} => hit_ratio,expired_keys,expiry_lag_ms.p50,evicted_keys,rejected_writes" controls="${CONTROLS}" autoplay>${words.needsScripts}</evict-lab>
<h2 class="unseen">${words.workbench}</h2>
<div id="workbench"></div>
</div>`,
  });
}
