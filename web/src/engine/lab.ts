import type { MainModule as FullModule } from "../../../build/wasm/engine_full.js";
import type { LabHandle, MainModule } from "../../../build/wasm/engine_small.js";
import { decodeGrid, decodeSurvivors, decodeTimeline } from "./decode.ts";
import { EngineError, unwrap } from "./module.ts";
import { Pace } from "./pace.ts";
import type {
  Action,
  Census,
  Engine,
  Frame,
  Grid,
  KeyDetail,
  Lab,
  Language,
  Progress,
  RunOptions,
  Saved,
  SettingValue,
  Step,
  Story,
  Survivors,
  Text,
  Timeline,
  View,
} from "./types.ts";

// In the order of StepKind in core/watch/lab.h.
const STEPS: Step[] = [
  "decision",
  "expiry",
  "eviction-decision",
  "round",
  "cycle",
  "eviction",
  "request",
];

// Playing shares each frame with drawing. A seek has nothing to draw until it arrives.
const PLAY_MS = 3;
const SEEK_MS = 16;

type Module = MainModule & Partial<Pick<FullModule, "command" | "save">>;

const forgotten = new FinalizationRegistry<LabHandle>((handle) => handle.delete());

/** A scenario given as an object crosses as text, as a file would. */
export function optionsJson<Options extends RunOptions>(options: Options): string {
  const { scenario } = options;
  const text = typeof scenario === "object" && scenario ? JSON.stringify(scenario) : scenario;
  return JSON.stringify({ ...options, scenario: text });
}

function refuseInFigure(): never {
  throw new EngineError({
    en: "An embedded figure has no console and cannot be saved. Use the playground.",
    zh: "嵌入的图示没有控制台，也不能保存，请使用实验场。",
  });
}

function idAndName(key: number | string): [number, string] {
  return typeof key === "number" ? [key, ""] : [-1, key];
}

export class LiveLab implements Lab {
  private held: LabHandle | null;
  private readonly module: Module;
  private readonly pace = new Pace();

  constructor(module: Module, options: RunOptions) {
    const json = optionsJson(options);
    this.module = module;
    this.held = new module.LabHandle();
    forgotten.register(this, this.held, this);
    try {
      unwrap(this.handle.open(json));
      this.resume();
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  get handle(): LabHandle {
    if (this.held) return this.held;
    throw new EngineError({ en: "This lab has been disposed of.", zh: "这个实验已被释放。" });
  }

  get time(): number {
    return this.handle.time();
  }

  get hasConsole(): boolean {
    return this.module.command !== undefined;
  }

  advance(seconds: number): Progress {
    return this.pace.run(PLAY_MS, (work) => unwrap(this.handle.advance(seconds, work)));
  }

  step(kind: Step = "decision"): Progress {
    return unwrap(this.handle.step(STEPS.indexOf(kind), this.pace.workFor(PLAY_MS)));
  }

  stepBack(): Progress {
    return unwrap(this.handle.stepBack(this.pace.workFor(SEEK_MS)));
  }

  seek(time: number): Progress {
    return this.pace.run(SEEK_MS, (work) => unwrap(this.handle.seek(time, work)));
  }

  resume(): Progress {
    return this.pace.run(SEEK_MS, (work) => unwrap(this.handle.resume(work)));
  }

  reset(keepSettings = false): void {
    unwrap(this.handle.reset(keepSettings));
    this.resume();
  }

  set(name: string, value: SettingValue, fromStart = false): Text[] {
    const spelt = typeof value === "boolean" ? (value ? "yes" : "no") : String(value);
    const notes = unwrap<Text[]>(this.handle.set(name, spelt, fromStart));
    this.resume();
    return notes;
  }

  act(action: Action): Text {
    return unwrap(this.handle.act(JSON.stringify(action)));
  }

  command(line: string, language: Language = "en"): string {
    const command = this.module.command ?? refuseInFigure;
    const reply = unwrap<string>(command(this.handle, line, language === "zh"));
    this.resume();
    return reply;
  }

  frame(view: View = {}): Frame {
    return { ...unwrap<Omit<Frame, "grid">>(this.handle.frame()), grid: this.grid(view) };
  }

  grid(view: View = {}): Grid {
    return decodeGrid(unwrap(this.handle.grid(JSON.stringify(view))), this.handle.numbers());
  }

  timeline(mostPoints = 1001): Timeline {
    return decodeTimeline(unwrap(this.handle.timeline(mostPoints)), this.handle.numbers());
  }

  key(key: number | string): KeyDetail | null {
    return unwrap(this.handle.key(...idAndName(key)));
  }

  story(key: number | string): Story {
    return unwrap(this.handle.story(...idAndName(key), this.pace.workFor(SEEK_MS / 2)));
  }

  survivors(tiles = 1024): Survivors {
    return decodeSurvivors(unwrap(this.handle.survivors(tiles)), this.handle.numbers());
  }

  census(): Census {
    return unwrap(this.handle.census());
  }

  save(): Saved {
    return unwrap((this.module.save ?? refuseInFigure)(this.handle));
  }

  dispose(): void {
    forgotten.unregister(this);
    this.held?.delete();
    this.held = null;
  }
}

export function engineOf(module: Module): Engine {
  return {
    scenarios: () => unwrap(module.scenarios()),
    scenario: (name) => unwrap(module.scenario(name)),
    settings: () => unwrap(module.settings()),
    createLab: (options = {}) => new LiveLab(module, options),
  };
}
