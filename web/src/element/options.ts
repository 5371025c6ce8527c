// Reads a figure's attributes. docs/embedding.md describes them.

import type { Action, Config, Step } from "../engine/types.ts";
import { badAttribute, oneOf } from "./errors.ts";

export const STEPS = [
  "decision",
  "expiry",
  "eviction-decision",
  "round",
  "cycle",
  "eviction",
  "request",
] as const satisfies Step[];
const TRANSPORT = ["play", "back", "step", "reset", "scrub", "speed"] as const;
const VERBS = ["get", "set", "del", "expire", "persist", "flushall", "wait", "step"] as const;

/** Simulated seconds per second, or one decision at a time. */
export type Speed = number | "step";
export type Deed = Action | { op: "wait"; seconds: number } | { op: "step"; kind: Step };

export interface Labelled {
  label: string | undefined;
  text: string;
}

export interface Options {
  scenario: string | undefined;
  settings: Config;
  seed: number | undefined;
  compare: { label: string; settings: Config }[];
  start: number | undefined;
  views: string[] | undefined;
  controls: { name: string; values: string[] }[];
  changes: "live" | "replay" | "restart";
  transport: (typeof TRANSPORT)[number][];
  actions: { label: string; deed: Deed }[];
  speed: Speed | undefined;
  stepBy: Step | undefined;
  autoplay: boolean;
  loop: boolean;
  stats: Labelled[];
  charts: Labelled[];
  db: number | undefined;
  watch: string | undefined;
  label: string | undefined;
  theme: "light" | "dark" | "auto";
}

/** A change to one of these starts the run afresh. */
export const RUN_ATTRIBUTES = ["scenario", "seed", "compare", "start"];
const DISPLAY_ATTRIBUTES =
  "views controls changes transport actions speed step-by autoplay loop stats charts db watch label theme lang".split(
    " ",
  );
// Attributes of HTML itself, and those that frameworks and site generators leave on any tag.
const FOREIGN =
  /^(data-|aria-|on|item|_|[vx]-|ng-|hx-)|[:@]|^(state|class(name)?|tabindex|exportparts|width|height|align|markdown|is|key|ref|name|xmlns|contenteditable|accesskey)$/;

/** Any other attribute is offered to the engine, which names the nearest setting to a typo. */
export function isSetting(name: string): boolean {
  const known = RUN_ATTRIBUTES.includes(name) || DISPLAY_ATTRIBUTES.includes(name);
  return !known && !FOREIGN.test(name) && !(name in HTMLElement.prototype);
}

export function isOption(name: string): boolean {
  return RUN_ATTRIBUTES.includes(name) || DISPLAY_ATTRIBUTES.includes(name) || isSetting(name);
}

function split(text: string | undefined, separator: string | RegExp): string[] {
  return (text ?? "")
    .split(separator)
    .map((item) => item.trim())
    .filter(Boolean);
}

const names = (text: string | undefined): string[] =>
  split(text?.replace(/\s*([:|])\s*/g, "$1"), /[\s,，]/);

function labelled(item: string): Labelled {
  const [first = "", second] = split(item, "=>");
  return second === undefined ? { label: undefined, text: first } : { label: first, text: second };
}

function amount(name: string, text = "", whole = false): number {
  if ((whole ? /^\d+$/ : /^(\d+\.?\d*|\.\d+)[sx×]?$/).test(text)) return Number.parseFloat(text);
  const expected = whole ? { en: "a whole number", zh: "整数" } : { en: "a number", zh: "数字" };
  throw badAttribute(name, text, expected);
}

function readCompare(text: string | undefined): Options["compare"] {
  const runs = split(text, "|").map(labelled);
  if (runs.length === 1 || runs.length > 4) {
    throw badAttribute("compare", text ?? "", {
      en: "two to four runs, as in “hz=10 | hz=100”",
      zh: "二到四组配置，例如“hz=10 | hz=100”",
    });
  }
  return runs.map((run) => {
    const pairs = names(run.text.replace(/\s*=\s*/g, "=")).map((pair) => pair.split("="));
    if (pairs.some((pair) => pair.length !== 2)) {
      throw badAttribute("compare", run.text, { en: "NAME=VALUE", zh: "“配置名=值”" });
    }
    const label = run.label ?? pairs.map((pair) => pair.join(" ")).join(", ");
    return { label, settings: Object.fromEntries(pairs) };
  });
}

function readDeed(text: string): Deed {
  const [verb = "", key, number] = split(text, /\s/);
  const op = oneOf("actions", verb, VERBS);
  if (op === "flushall") return { op };
  if (op === "wait") return { op, seconds: amount("actions", key) };
  if (op === "step") return { op, kind: oneOf("actions", key ?? "decision", STEPS) };
  if (key === undefined)
    throw badAttribute("actions", text, { en: `${op} KEY`, zh: `“${op} 键名”` });
  if (op === "expire") return { op, key, ttl: amount("actions", number) };
  if (number === undefined) return { op, key };
  if (op === "set") return { op, key, ttl: amount("actions", number) };
  return { op, key, times: amount("actions", number, true) };
}

/** Throws FigureError. Settings, views and figures are checked by those who know them. */
export function readOptions(element: Element): Options {
  const text = (name: string): string | undefined =>
    element.getAttribute(name)?.trim() || undefined;
  const flag = (name: string): boolean => element.hasAttribute(name) && text(name) !== "false";
  const given = <Value>(name: string, read: (value: string) => Value): Value | undefined => {
    const value = text(name);
    return value === undefined ? undefined : read(value);
  };
  const figures = (name: string, otherwise: string): Labelled[] =>
    split(text(name) ?? otherwise, /[,，]/).map(labelled);
  const settings = [...element.attributes].filter(({ name }) => isSetting(name));
  return {
    scenario: text("scenario"),
    settings: Object.fromEntries(settings.map(({ name, value }) => [name, value.trim()])),
    seed: given("seed", (seed) => amount("seed", seed, true)),
    compare: readCompare(text("compare")),
    start: given("start", (start) => (start === "end" ? Infinity : amount("start", start))),
    views: given("views", names),
    controls: names(text("controls")).map((control) => {
      const [name = "", values] = control.split(":");
      return { name: name.toLowerCase(), values: split(values, "|") };
    }),
    changes: oneOf("changes", text("changes") ?? "live", ["live", "replay", "restart"]),
    transport: given("transport", (parts) =>
      parts === "none" ? [] : names(parts).map((part) => oneOf("transport", part, TRANSPORT)),
    ) ?? [...TRANSPORT],
    actions: split(text("actions"), "|")
      .map(labelled)
      .map((action) => ({
        label: action.label ?? action.text.replace(/^\S+/, (verb) => verb.toUpperCase()),
        deed: readDeed(action.text),
      })),
    speed: given("speed", (speed) => (speed === "step" ? speed : amount("speed", speed))),
    stepBy: given("step-by", (kind) => oneOf("step-by", kind, STEPS)),
    autoplay: flag("autoplay"),
    loop: flag("loop"),
    stats: figures("stats", "hit_ratio,keys,expired_keys,evicted_keys"),
    charts: figures("charts", "hit_ratio,used_memory,stale_keys"),
    db: given("db", (db) => amount("db", db, true)),
    watch: text("watch"),
    label: text("label"),
    theme: oneOf("theme", text("theme") ?? "auto", ["light", "dark", "auto"]),
  };
}
