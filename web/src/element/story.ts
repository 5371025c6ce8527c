// A key's life, rebuilt by the engine's replay.

import { html, type TemplateResult } from "lit/html.js";
import type { Story } from "../engine/types.ts";
import { formatBytes, formatSeconds } from "../text/format.ts";
import { icon } from "../views/glyphs.ts";
import { lineOf } from "../views/lines.ts";
import { deadlineText, isStored } from "../views/parts.ts";
import type { Scene, View } from "../views/registry.ts";
import type { Lane } from "./player.ts";

export class StoryPanel {
  readonly name: string;
  /** The view that the key was picked in; the story opens under it. */
  readonly origin: View | undefined;
  private readonly key: number;
  private readonly lane: Lane;
  private story: Story | undefined;

  constructor(key: number, name: string, lane: Lane, origin: View | undefined) {
    this.key = key;
    this.name = name;
    this.lane = lane;
    this.origin = origin;
  }

  render(scene: Scene, close: () => void): TemplateResult {
    const { words, player } = scene;
    // In play the present keeps moving, so the story waits for the next pause.
    if (!player.flowing && !player.working) {
      this.story = this.lane.lab.story(this.key);
      if (!this.story.complete) scene.refresh();
    }
    const key = this.lane.lab.key(this.key);
    const facts = [this.lane.label, words.states[key?.state ?? "absent"]];
    if (key && isStored(key)) {
      const use = key.lfu
        ? `${words.counter} ${key.lfu.decayed}`
        : words.idle(formatSeconds(key.idle));
      facts.push(formatBytes(key.bytes), deadlineText(key.ttl, words), use);
    }
    const title = `${words.story} ${this.name}`;
    return html`<div class="story" part="story" role="group" aria-label=${title} aria-busy=${!this.story?.complete}>
      <div class="head"><span class="title">${words.story} <span class="key-name">${this.name}</span></span>
        <span class="note">${facts.filter(Boolean).join(" · ")}</span>
        <button type="button" class="button icon small" aria-label=${words.close} @click=${close}>${icon("evicted", "")}</button></div>
      <div class="scroll" tabindex="0" role="group" aria-label=${this.name}><div>${this.story?.lines.map((line) => lineOf(line, scene))}</div></div></div>`;
  }
}
