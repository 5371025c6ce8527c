// Moves one run, or several side by side, through time. No call works for longer than the engine's
// own bound: what is left over waits for the next tick.

import type { Engine, Frame, Lab, Progress, Step, Text } from "../engine/types.ts";
import type { Options, Speed } from "./options.ts";

const STEP_EVERY_MS = 900;
// A tab that was hidden, or a slow frame, must not become a leap in simulated time.
const LONGEST_TICK_MS = 100;

export class Lane {
  readonly lab: Lab;
  readonly label: string;
  /** As of the last redraw. It has no grid: views of keys ask `lab` for the one they need. */
  frame: Frame;
  task: (() => Progress) | null = null;

  constructor(lab: Lab, label: string) {
    this.lab = lab;
    this.label = label;
    this.frame = this.look();
    if (this.frame.busy) this.task = () => lab.resume();
  }

  look(): Frame {
    this.frame = this.lab.frame({ tiles: 0, buckets: 0 });
    return this.frame;
  }
}

export class Player {
  readonly lanes: Lane[] = [];
  readonly lead: Lane;
  speed: Speed;
  stepBy: Step = "decision";
  playing = false;
  /** The last move was a step or an action, so the reader is following single decisions. */
  stepping = false;
  /** Where a seek is heading. */
  goal: number | null = null;
  private readonly start: number;
  private followersLag = false;
  private sinceStepMs = 0;

  constructor(engine: Engine, scenario: string | undefined, options: Options) {
    const runs = options.compare.length > 0 ? options.compare : [{ label: "", settings: {} }];
    try {
      for (const { label, settings } of runs) {
        const all = { ...options.settings, ...settings };
        const lab = engine.createLab({ scenario, settings: all, seed: options.seed });
        this.lanes.push(new Lane(lab, label));
      }
    } catch (error) {
      this.dispose();
      throw error;
    }
    this.lead = this.lanes[0] as Lane;
    const { duration } = this.lead.frame;
    this.speed = options.speed ?? 10 ** Math.max(0, Math.ceil(Math.log10(duration / 600)));
    this.start = Math.min(options.start ?? 0, duration);
    if (options.start !== undefined) this.seek(this.start);
  }

  get working(): boolean {
    return this.followersLag || this.lanes.some((lane) => lane.task !== null);
  }

  /** Time is running by itself, too fast to follow one decision at a time. */
  get flowing(): boolean {
    return this.playing && this.speed !== "step";
  }

  play(): void {
    if (!this.working && this.lead.look().ended) this.rewind();
    this.playing = true;
    this.sinceStepMs = STEP_EVERY_MS;
  }

  pause(): void {
    if (this.flowing) this.followersLag = true;
    this.playing = false;
  }

  /** Steps the first run; the others then come to the same moment. */
  step(kind: Step | "back"): void {
    if (this.working && this.goal !== null) return;
    const { lab } = this.lead;
    this.stepping = true;
    this.lead.task = () => (kind === "back" ? lab.stepBack() : lab.step(kind));
    this.followersLag = true;
  }

  seek(time: number): void {
    const goal = Math.max(0, Math.min(time, this.lead.frame.duration));
    this.goal = goal;
    this.stepping = false;
    for (const lane of this.lanes) this.seekLane(lane, goal);
  }

  /** Back to where the figure opened, or to time 0 if it opened at the end. */
  rewind(): void {
    this.seek(this.start < this.lead.frame.duration ? this.start : 0);
  }

  reset(keepSettings: boolean): void {
    for (const { lab } of this.lanes) lab.reset(keepSettings);
    this.seek(this.start);
  }

  set(name: string, value: string, fromStart: boolean): Text[] {
    const notes = this.lanes.map((lane) => {
      const said = lane.lab.set(name, value, fromStart);
      if (lane.look().busy) lane.task ??= () => lane.lab.resume();
      return said;
    });
    return notes[0] ?? [];
  }

  /** Returns whether anything moved. */
  tick(elapsedMs: number): boolean {
    if (this.working) {
      this.work();
      return true;
    }
    if (!this.playing) return false;
    const ms = Math.min(elapsedMs, LONGEST_TICK_MS);
    if (this.speed !== "step") {
      this.advance((this.speed * ms) / 1000);
      return true;
    }
    this.sinceStepMs += ms;
    if (this.sinceStepMs >= STEP_EVERY_MS) {
      this.sinceStepMs = 0;
      this.step(this.stepBy);
    }
    return false;
  }

  dispose(): void {
    for (const { lab } of this.lanes) lab.dispose();
  }

  private seekLane(lane: Lane, time: number): void {
    lane.task = () => {
      lane.task = () => lane.lab.resume();
      return lane.lab.seek(time);
    };
  }

  private work(): void {
    for (const lane of this.lanes) {
      if (lane.task?.() !== "working") lane.task = null;
    }
    if (this.lanes.some((lane) => lane.task !== null)) return;
    this.goal = null;
    if (!this.followersLag) return;
    this.followersLag = false;
    const { time } = this.lead.lab;
    for (const lane of this.lanes) {
      if (lane.lab.time !== time) this.seekLane(lane, time);
    }
  }

  // A run that cannot keep up holds the others back.
  private advance(seconds: number): void {
    this.stepping = false;
    const goal = Math.min(...this.lanes.map(({ lab }) => lab.time)) + seconds;
    for (const { lab } of this.lanes) {
      if (goal > lab.time) lab.advance(goal - lab.time);
    }
  }
}
