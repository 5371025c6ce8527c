import type { Chapter } from "./chapter.ts";
import { articles } from "./chapters/articles.ts";
import { avalanche } from "./chapters/avalanche.ts";
import { cycle } from "./chapters/cycle.ts";
import { deadline } from "./chapters/deadline.ts";
import { lateEvents } from "./chapters/late_events.ts";
import { lru } from "./chapters/lru.ts";
import { memory } from "./chapters/memory.ts";
import { morris } from "./chapters/morris.ts";
import { pollution } from "./chapters/pollution.ts";
import { threeWays } from "./chapters/three_ways.ts";

interface Part {
  name: "expiry" | "eviction" | "review";
  mark?: string;
  chapters: Chapter[];
}

export const PARTS: Part[] = [
  { name: "expiry", mark: "stale", chapters: [deadline, threeWays, cycle, lateEvents, avalanche] },
  { name: "eviction", mark: "evicted", chapters: [memory, lru, pollution, morris] },
  { name: "review", chapters: [articles] },
];

export const CHAPTERS: Chapter[] = PARTS.flatMap((part) => part.chapters);
