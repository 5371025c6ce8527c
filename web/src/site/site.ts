// The masthead's two switches. Loaded in the head, so that a chosen theme applies before paint.

import "./site.css";
import { withStorage } from "./storage.ts";

const THEME_KEY = "evictlab-theme";
const root = document.documentElement;

withStorage((storage) => {
  const chosen = storage.getItem(THEME_KEY);
  if (chosen) root.dataset.theme = chosen;
});

function toggleTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  root.dataset.theme = theme;
  withStorage((storage) => storage.setItem(THEME_KEY, theme));
}

// The last heading or figure that the reader has reached. Ids are the same in both languages.
function readingPlace(): string {
  const reached = [...document.querySelectorAll("main :is(h2, h3, figure)[id]")].filter(
    (anchor) => anchor.getBoundingClientRect().top < innerHeight / 3,
  );
  return reached.at(-1)?.id ?? "";
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target.closest("#theme-switch")) toggleTheme();
  const link = target.closest<HTMLAnchorElement>("#language-switch");
  if (link) link.hash = readingPlace();
});
