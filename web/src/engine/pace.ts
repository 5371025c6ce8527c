import type { Progress } from "./types.ts";

const WORK_PER_MS_AT_FIRST = 3_000;
const LEAST_WORK_PER_MS = 500;
const MOST_WORK_PER_MS = 50_000;

/** The core counts work, not time. This learns how much of it a millisecond holds here. */
export class Pace {
  private workPerMs = WORK_PER_MS_AT_FIRST;

  workFor(ms: number): number {
    return Math.ceil(this.workPerMs * ms);
  }

  /** Calls `move` with about `ms` milliseconds' worth of work. */
  run(ms: number, move: (work: number) => Progress): Progress {
    const work = this.workFor(ms);
    const began = performance.now();
    const progress = move(work);
    if (progress === "working") {
      // Slow down at once but speed up by degrees: one easy stretch says little of the next.
      const measured = work / Math.max(performance.now() - began, 0.1);
      const next = Math.min(measured, this.workPerMs * 1.2, MOST_WORK_PER_MS);
      this.workPerMs = Math.max(next, LEAST_WORK_PER_MS);
    }
    return progress;
  }
}
