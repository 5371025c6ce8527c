// What the page and its worker say to each other.

import type { Language, Text } from "../engine/types.ts";

export interface Job {
  /** None asks about the built-in example. */
  files: File[];
  target: string;
  keep: string[];
  language: Language;
}

/** A report gives each tone as its place in this list. */
export const TONES = [
  "plain",
  "strong",
  "faint",
  "good",
  "warning",
  "expiry",
  "eviction",
  "memory",
];

export interface Cell {
  text: string;
  tone: number;
  /** From 0 to 1, drawn in place of the text. */
  bar?: number;
}

export type Block =
  | { kind: "paragraph"; text: string; tone: number }
  | { kind: "code"; text: string }
  | { kind: "table"; columns: { title: string; isText: boolean }[]; rows: Cell[][] }
  | { kind: "chart"; title: string; svg: string; legend: { label: string; colour: string }[] };

export interface Advice {
  verdict: "reachable" | "unreachable" | "capture_longer";
  page: {
    title: string;
    highlights: { value: string; label: string; tone: number }[];
    sections: { title: string; blocks: Block[] }[];
  };
  /** What `evictlab advise` writes for --html and --json. */
  html: string;
  json: string;
}

export type Progress =
  { stage: "unpacking" | "reading"; fraction: number } | { stage: "simulating"; trials: number };

export type Reply = { progress: Progress } | { advice: Advice } | { problem: Text };
