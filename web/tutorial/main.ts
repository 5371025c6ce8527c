// Brings a page to life, through nothing but the element's public events: marks predictions, opens
// answers, ticks goals off and keeps the printed commands in step with the controls.

import "./tutorial.css";
import { withStorage } from "../src/site/storage.ts";
import { languageOf } from "../src/text/language.ts";
import { type Figure, isDone } from "./chapter.ts";
import { CHAPTERS } from "./contents.ts";
import { WORDS } from "./words.ts";

const words = WORDS[languageOf(document.documentElement.lang)];
const slug = document.querySelector<HTMLElement>("[data-page]")?.dataset.page ?? "";

const goalKey = (chapter: string): string => `evictlab-goal-${chapter}`;

function stored(key: string): string | null {
  let value: string | null = null;
  withStorage((storage) => {
    value = storage.getItem(key);
  });
  return value;
}

function verdictOf(exercise: HTMLElement): string {
  if (exercise.classList.contains("goal")) return words.reached;
  const chosen = exercise.querySelector("input:checked");
  if (!chosen) return "";
  return chosen.hasAttribute("data-right") ? words.right : words.wrong;
}

function finish(exercise: HTMLElement): void {
  exercise.classList.add("done");
  const verdict = exercise.querySelector(".verdict");
  if (verdict) verdict.textContent = verdictOf(exercise);
  exercise.querySelector(".answer")?.setAttribute("open", "");
  if (exercise.classList.contains("goal")) {
    withStorage((storage) => storage.setItem(goalKey(slug), "reached"));
  }
}

function rememberPrediction(exercise: HTMLElement): void {
  const key = `evictlab-prediction-${slug}-${exercise.id}`;
  for (const radio of exercise.querySelectorAll("input")) {
    radio.checked = stored(key) === radio.value;
    radio.addEventListener("change", () => {
      withStorage((storage) => storage.setItem(key, radio.value));
      if (exercise.classList.contains("done")) finish(exercise);
    });
  }
}

function follow(exercise: HTMLElement, figure: Figure): void {
  rememberPrediction(exercise);
  if (stored(goalKey(slug))) exercise.classList.add("reached-before");
  exercise.addEventListener("evict-update", ({ detail }) => {
    for (const value of exercise.querySelectorAll<HTMLElement>("[data-setting]")) {
      const now = detail.frame.settings[value.dataset.setting ?? ""]?.text ?? "";
      if (value.textContent !== now) value.textContent = now;
    }
    const lab = exercise.querySelector("evict-lab")?.labs[0];
    if (!lab || exercise.classList.contains("done")) return;
    if (isDone(figure, { ...detail, lab })) finish(exercise);
  });
}

const figures = CHAPTERS.find((chapter) => chapter.slug === slug)?.figures ?? {};
for (const exercise of document.querySelectorAll<HTMLElement>(".exercise")) {
  const figure = figures[exercise.id];
  if (figure) follow(exercise, figure);
}

for (const item of document.querySelectorAll<HTMLElement>("[data-chapter]")) {
  if (!stored(goalKey(item.dataset.chapter ?? ""))) continue;
  const tick = Object.assign(document.createElement("span"), { className: "tick", role: "img" });
  tick.ariaLabel = words.reached;
  item.classList.add("done");
  item.querySelector(".number")?.replaceWith(tick);
}
