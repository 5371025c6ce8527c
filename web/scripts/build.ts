// Builds the site into dist/. The WASM engines must have been built first.

import { readFile, rm } from "node:fs/promises";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { sizingPage } from "../src/advisor/page.ts";
import { playgroundPage } from "../src/playground/page.ts";
import { FAVICON, SECTION_PATHS } from "../src/site/page.ts";
import { LANGUAGES } from "../src/text/language.ts";
import { buildTutorial } from "../tutorial/build.ts";
import { bundle, DIST, publish, WEB } from "./bundle.ts";

const MOST_GZIPPED_BYTES = 200_000;

async function checkSize(): Promise<void> {
  const { length } = gzipSync(await readFile(resolve(DIST, "evictlab.js")));
  const report = `evictlab.js is ${length} bytes gzipped; the budget is ${MOST_GZIPPED_BYTES}.`;
  if (length > MOST_GZIPPED_BYTES) throw new Error(report);
  console.log(report);
}

await rm(DIST, { recursive: true, force: true });
await bundle("src/evictlab.ts", "evictlab");
await bundle("src/site/site.ts", "site");
await bundle("src/playground/main.ts", "playground");
await bundle("src/embed/main.ts", "embed");
await bundle("src/advisor/main.ts", "sizing");

await publish("favicon.svg", FAVICON);
await publish("embed.html", await readFile(resolve(WEB, "src/embed/embed.html"), "utf8"));
for (const language of LANGUAGES) {
  await publish(SECTION_PATHS.playground[language], playgroundPage(language));
  await publish(SECTION_PATHS.sizing[language], sizingPage(language));
}
await buildTutorial();

await checkSize();
