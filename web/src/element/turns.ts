const DUE_MS = 80;
// On a slow device, one part a frame would leave the rest behind.
const OVERDUE_MS = 250;

/** Gives the parts of a figure turns at being redrawn, so that no one frame does them all. */
export class Turns {
  private drawnAt: number[] = [];

  /** The parts to draw now, of `count`: all, or with `inTurns` the one that has waited longest. */
  take(count: number, inTurns: boolean): number[] {
    const now = performance.now();
    const waits = Array.from(
      { length: count },
      (_, part) => now - (this.drawnAt[part] ?? -Infinity),
    );
    const next = waits.indexOf(Math.max(...waits));
    const due = [...waits.keys()].filter(
      (part) => !inTurns || (waits[part] ?? 0) >= (part === next ? DUE_MS : OVERDUE_MS),
    );
    for (const part of due) this.drawnAt[part] = now;
    return due;
  }
}
