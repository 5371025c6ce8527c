// The iframe page: one figure, whose attributes are the URL's parameters.

import "./embed.css";
import { isOption } from "../element/options.ts";
import { PLAYGROUND_WORDS } from "../playground/words.ts";
import { download } from "../site/download.ts";
import { languageOf } from "../text/language.ts";

function show(): void {
  const parameters = new URLSearchParams(`${location.search.slice(1)}&${location.hash.slice(1)}`);
  const language = languageOf(parameters.get("lang"));
  const root = document.documentElement;
  root.lang = language;
  root.dataset.theme = parameters.get("theme") ?? "auto";

  const figure = document.createElement("evict-lab");
  for (const [name, value] of parameters) {
    // A URL is anyone's to write, so it may never set a handler or a style.
    if (/^[a-z][a-z-]*$/.test(name) && name !== "svg" && isOption(name))
      figure.setAttribute(name, value);
  }
  const save = document.createElement("button");
  save.className = "button";
  save.textContent = PLAYGROUND_WORDS[language].downloadSvg;
  save.hidden = !parameters.has("svg");
  save.addEventListener("click", () => download("evictlab.svg", "image/svg+xml", figure.toSvg()));
  document.getElementById("figure")?.replaceChildren(figure, save);
}

show();
addEventListener("hashchange", show);
