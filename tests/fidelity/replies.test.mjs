// The shell against real servers, reply by reply. SEEDS=200 tries more sequences.
import assert from "node:assert/strict";
import { test } from "node:test";
import { firstDifference } from "./support/compare-replies.mjs";
import { randomCommands } from "./support/random-commands.mjs";
import { PROFILES } from "./support/real-server.mjs";

const SEEDS = Number(process.env.SEEDS ?? 4);
const COMMANDS = 2500;

for (const profile of PROFILES) {
  test(`random commands get the replies of ${profile}`, async () => {
    for (let seed = 1; seed <= SEEDS; ++seed) {
      const lfu = seed % 2 === 0;
      const lines = randomCommands(seed, COMMANDS, { lfu });
      const found = await firstDifference(profile, lines, { lfu });
      if (!found) continue;
      const history = lines.slice(Math.max(0, found.index - 30), found.index + 1).join("\n");
      assert.fail(`seed ${seed}:\n${history}\nreal:  ${found.real}\nshell: ${found.shell}`);
    }
  });
}
