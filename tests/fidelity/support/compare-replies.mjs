import assert from "node:assert/strict";
import { repliesOf, shellReplies } from "./programs.mjs";
import { programOf, withServer } from "./real-server.mjs";

const DAY_MS = 86_400_000;
const COUNTERS = /^(keyspace_hits|keyspace_misses|expired_keys|evicted_keys|db\d+):.*/gm;

/** Reduces a reply to the part that the server itself would repeat on another run. */
function repeatablePart(line, reply, { lfu, startMs }) {
  const [command, subcommand] = line.toUpperCase().split(" ");
  const number = Number(/^\(integer\) (\d+)\n$/.exec(reply)?.[1]);
  const items = () => reply.split("\n").map((item) => item.replace(/^( *\d+\) )+/, ""));
  // An error that echoes a control character or a stray byte has it escaped by the shell alone.
  if (reply.startsWith("(error)")) return reply.replace(/\\x[0-9a-f]{2}|[\t\ufffd]/g, "?");

  if (/^P?(TTL|EXPIRETIME)$/.test(command) && number >= 0) {
    const ms = number * (command.startsWith("P") ? 1 : 1000);
    const deadline = command.endsWith("TTL") ? startMs + ms : ms;
    if (deadline < 6.9e12) return `in ${Math.round((deadline - startMs) / DAY_MS)} days`;
    return command.endsWith("TTL") ? `on day ${Math.round(deadline / DAY_MS)}` : reply;
  }
  if (command === "OBJECT" && number >= 0 && !(lfu && subcommand === "FREQ")) return "a number";
  if (command === "RANDOMKEY") return reply.startsWith('"') ? "a key" : reply;
  if (command === "KEYS" || command === "SCAN") return items().sort().join();
  if (command === "CONFIG" && subcommand === "GET") {
    const pairs = items().map((item, i, all) => (i % 2 === 0 ? `${item}=${all[i + 1]}` : ""));
    return pairs.sort().join();
  }
  if (command === "INFO") return (reply.match(COUNTERS) ?? []).join().replace(/avg_ttl=\d+/g, "");
  return reply;
}

/** Replies to `lines`, and the Unix time at which they began. */
async function timed(send, lines) {
  const [time, ...replies] = await send(["TIME", ...lines]);
  assert.equal(replies.length, lines.length);
  return { replies, startMs: Number(/\d{10}/.exec(time)[0]) * 1000 };
}

/** The first line that the shell and the real server answer differently, or undefined. */
export async function firstDifference(profile, lines, { lfu = false } = {}) {
  const cli = programOf("redis-8.8", "cli");
  const sides = await Promise.all([
    withServer(profile, ({ socket }) =>
      timed((all) => repliesOf(cli, ["-s", socket, "--no-raw"], all), lines),
    ),
    timed((all) => shellReplies(profile, all), lines),
  ]);
  for (const [index, line] of lines.entries()) {
    const [real, shell] = sides.map(({ replies, startMs }) =>
      repeatablePart(line, replies[index], { lfu, startMs }),
    );
    if (real !== shell) return { index, line, real, shell };
  }
}
