// What used_memory charges for a key of a given shape, tables included, on each side.
import { setTimeout as sleep } from "node:timers/promises";
import { EVICTLAB, run } from "./programs.mjs";
import { infoField, withServer } from "./real-server.mjs";

const MOST_BYTES = 16 << 20;
/** From here the server keeps its read buffer, whose size a pipeline would leave to chance. */
const BIG_ARGUMENT = 32_768;
const TTL_SECONDS = 3600;

/** A count just short of the next growth of either kind of table, so that no rehash is under way. */
function namesFor({ key, value }) {
  let count = 14_000;
  while (count * (key + value) > MOST_BYTES) count = Math.floor(count / 2);
  return Array.from({ length: count }, (_, i) => `k${i.toString(36)}`.padEnd(key, "_"));
}

/** By a new client once the others have gone, so that clients' buffers are the same each time. */
async function usedMemory(withClient) {
  for (;;) {
    const bytes = await withClient(async (client) => {
      const alone = infoField(await client.call("INFO", "clients"), "connected_clients") === 1;
      return alone && infoField(await client.call("INFO", "memory"), "used_memory");
    });
    if (bytes) return bytes;
    await sleep(5);
  }
}

async function realBytes(withClient, shape) {
  const names = namesFor(shape);
  const tail = ["v".repeat(shape.value), ...(shape.ttl ? ["EX", TTL_SECONDS] : [])];
  const commands = names.map((name) => ["SET", name, ...tail]);
  await withClient(async (client) => {
    if (shape.value < BIG_ARGUMENT) return client.callAll(commands);
    for (const command of commands) await client.call(...command);
  });
  const full = await usedMemory(withClient);
  await withClient((client) => client.call("FLUSHALL", "SYNC"));
  return (full - (await usedMemory(withClient))) / names.length;
}

async function simulatedBytes(profile, shape) {
  const names = namesFor(shape);
  const rows = names.map(
    (name) => `0.5,set,${name},${shape.value},${shape.ttl ? TTL_SECONDS : ""}`,
  );
  const args = ["run", "--trace", "-", "--profile", profile, "--duration", "2s", "--json"];
  const { status, stdout, stderr } = await run(EVICTLAB, args, {
    input: `time,op,key,size,ttl\n${rows.join("\n")}\n`,
  });
  if (status !== 0) throw new Error(stderr);
  const { timeline } = JSON.parse(stdout);
  return (timeline.at(-1).used_memory - timeline[0].used_memory) / names.length;
}

/** Each shape `{ key, value, ttl }` with `real`, `simulated` and the relative `error` added. */
export function measureShapes(profile, shapes) {
  return withServer(profile, async ({ withClient }) => {
    // The cron resizes clients' buffers at moments of its own, so it is kept as rare as it can be.
    await withClient((client) => client.call("CONFIG", "SET", "hz", "1"));
    await realBytes(withClient, { key: 8, value: 10_000, ttl: true }); // Warms the server up.
    const results = [];
    for (const shape of shapes) {
      const [real, simulated] = await Promise.all([
        realBytes(withClient, shape),
        simulatedBytes(profile, shape),
      ]);
      results.push({ ...shape, real, simulated, error: simulated / real - 1 });
    }
    return results;
  });
}
