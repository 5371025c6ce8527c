// Runs the figures on the engine that the element carries, with no browser.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { engineOf } from "../src/engine/lab.ts";
import { instantiate } from "../src/engine/module.ts";
import type { Engine, Lab, Progress } from "../src/engine/types.ts";
import type { Bench, Figure, Move, Seen, Trial } from "./chapter.ts";

const ROOT = resolve(import.meta.dirname, "../..");

/** The `scenario` attribute. The tutorial's own go inline, as any author's would. */
export function scenarioOf({ scenario }: Figure): string {
  if (!scenario.startsWith("tutorial/")) return scenario;
  const file = readFileSync(resolve(ROOT, `core/scenarios/${scenario}.json`), "utf8");
  return JSON.stringify({ ...JSON.parse(file), variants: undefined });
}

export async function loadEngine(): Promise<Engine> {
  const base = resolve(ROOT, "build/wasm/engine_small");
  const glue = readFileSync(`${base}.js`, "utf8");
  const { default: factory } = await import(`data:text/javascript,${encodeURIComponent(glue)}`);
  return engineOf(await instantiate(factory, readFileSync(`${base}.wasm`)));
}

function finish(lab: Lab, progress: Progress = "working"): void {
  while (progress === "working") progress = lab.resume();
}

function perform(lab: Lab, figure: Figure, move: Move): void {
  if (move === "end") {
    finish(lab, lab.seek(lab.frame().duration));
  } else if ("choose" in move) {
    lab.reset(true);
    lab.set(move.choose, move.value, true);
    finish(lab, lab.seek(figure.start ?? 0));
  } else {
    const deed = figure.actions?.[move.press]?.deed;
    if (!deed) throw new Error(`${figure.scenario} has no button ${move.press}.`);
    if (deed.op === "wait") finish(lab, lab.seek(lab.time + deed.seconds));
    else if (deed.op !== "step") lab.act(deed);
    else while (lab.step(deed.kind) === "working");
  }
}

export class CoreBench implements Bench {
  private readonly engine: Engine;

  constructor(engine: Engine) {
    this.engine = engine;
  }

  readonly run = (figure: Figure, { lane = 0, settings, moves = ["end"] }: Trial = {}): Seen => {
    const lab = this.engine.createLab({
      scenario: scenarioOf(figure),
      settings: { ...figure.settings, ...figure.compare?.[lane]?.settings, ...settings },
    });
    finish(lab);
    finish(lab, lab.seek(figure.start ?? 0));
    for (const move of moves) perform(lab, figure, move);
    const frame = lab.frame({ tiles: 0, buckets: 0 });
    return { lab, frame, frames: [frame] };
  };

  /** Every compared run, after the same moves. */
  runAll(figure: Figure, moves: Move[] = figure.moves ?? ["end"]): Seen {
    const first = this.run(figure, { moves });
    const others = (figure.compare ?? [])
      .slice(1)
      .map((_, index) => this.run(figure, { lane: index + 1, moves }).frame);
    return { ...first, frames: [first.frame, ...others] };
  }

  readonly given = (figure: Figure, stream: string, field: string): number => {
    const { streams } = JSON.parse(this.engine.scenario(scenarioOf(figure)));
    const value = streams.find(({ name }: { name: string }) => name === stream)?.[field];
    if (typeof value === "number") return value;
    throw new Error(`${figure.scenario} gives no number for ${stream}'s ${field}.`);
  };
}
