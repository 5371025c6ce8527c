import { keyed } from "lit/directives/keyed.js";
import { html } from "lit/html.js";
import type { Frame, Line } from "../engine/types.ts";
import { lineOf } from "./lines.ts";
import { Held } from "./parts.ts";
import type { Scene, ViewKind } from "./registry.ts";

const READING_MS = 3900;
const OLD_NEWS_SECONDS = 3;
const LOG_LINES = 6;

// Unless the reader is following each decision, requests would drown out the figure's mechanism.
function worthTelling({ narration, time }: Frame, { player, topics }: Scene): Line[] {
  if (player.stepping || topics.length === 0) return narration;
  const about = narration.filter(
    ({ topic }) => topic === "server" || topics.some((shown) => shown === topic),
  );
  const age = time - (about.at(-1)?.time ?? -Infinity);
  return age < OLD_NEWS_SECONDS * Math.max(1, Number(player.speed) || 1) ? about : narration;
}

export const narration: ViewKind = {
  name: "narration",
  height: 46,
  create() {
    const held = new Held<Line | undefined>(READING_MS);
    return {
      render({ frame }, scene) {
        const line = held.take(worthTelling(frame, scene).at(-1), scene);
        return line
          ? keyed(line.serial, lineOf(line, scene))
          : html`<p class="line note">${scene.words.quiet}</p>`;
      },
    };
  },
};

export const log: ViewKind = {
  name: "log",
  height: 150,
  create() {
    const held = new Held<Line[]>(READING_MS / 3);
    return {
      render({ frame }, scene) {
        const lines = held.take(worthTelling(frame, scene).slice(-LOG_LINES), scene);
        return lines.length > 0
          ? lines.map((line) => lineOf(line, scene))
          : html`<p class="line note">${scene.words.quiet}</p>`;
      },
    };
  },
};
