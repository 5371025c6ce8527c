import { spawnSync } from "node:child_process";
import { folder } from "./inputs.mjs";

const REPEATS = Number(process.env.REPEATS ?? 5);

function runOnce(command) {
  const began = performance.now();
  // GNU time, for the peak memory. The peer writes its results into the working folder.
  const run = spawnSync("time", ["-f", "peak %M", ...command], {
    cwd: folder,
    encoding: "utf8",
    stdio: ["ignore", "ignore", "pipe"],
  });
  const seconds = (performance.now() - began) / 1000;
  // Status 1 is a target not met, which is a result too.
  if (run.error || run.status > 1)
    throw new Error(`${command.join(" ")}: ${run.error ?? run.stderr}`);
  return { seconds, mebibytes: Number(/peak (\d+)/.exec(run.stderr)[1]) / 1024 };
}

// Runs the commands in turn, as whole processes, so that a slow spell of the machine falls on all of
// them. Gives the fastest run of each; a missing command gives nothing.
export function race(commands, repeats = REPEATS) {
  const best = commands.map(() => undefined);
  for (let repeat = 0; repeat < Math.min(repeats, REPEATS); repeat++) {
    for (const [index, command] of commands.entries()) {
      const result = command && runOnce(command);
      if (result && !(best[index]?.seconds < result.seconds)) best[index] = result;
    }
  }
  return best;
}
