import { keyed } from "lit/directives/keyed.js";
import { html } from "lit/html.js";
import type { Frame, Line } from "../engine/types.ts";
import { lineOf } from "./lines.ts";
import { Held } from "./parts.ts";
import type { Scene, ViewKind } from "./registry.ts";

const READING_MS = 3900;
const LOG_LINES = 6;

// In play, requests would drown out the mechanism that the figure is about.
function worthTelling({ narration }: Frame, { player, topics }: Scene): Line[] {
  const about = narration.filter(
    ({ topic }) =>
      topic !== "request" && (topic === "server" || topics.length === 0 || topics.includes(topic)),
  );
  return player.flowing && about.length > 0 ? about : narration;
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
