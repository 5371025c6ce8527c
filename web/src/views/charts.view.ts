// Small charts over time. Compared runs share a chart, and differ in dash as well as shade.

import { html, svg, type TemplateResult } from "lit/html.js";
import { oneOf } from "../element/errors.ts";
import type { Labelled } from "../element/options.ts";
import type { Lane } from "../element/player.ts";
import type { Timeline } from "../engine/types.ts";
import { formatClock, formatRate, formatterFor } from "../text/format.ts";
import { figureName } from "../text/words.ts";
import { laneKey } from "./lines.ts";
import { clamp, percent, toneOf } from "./parts.ts";
import type { Scene, View, ViewKind } from "./registry.ts";

const MOST_POINTS = 80;
const WIDTH = 600;
const HEIGHT = 100;
const SHORTEST_SPAN_SECONDS = 30;

const COUNTS = ["misses", "expired_keys", "evicted_keys", "rejected_writes"] as const;

// Intervals lengthen as the run does, so a count means nothing until it is a rate.
function perSecond(timeline: Timeline): Timeline {
  const { time } = timeline;
  const rates = COUNTS.map((name) => [
    name,
    timeline[name].map(
      (count, index) => count / ((time[index] ?? 0) - (time[index - 1] ?? Number.NaN)),
    ),
  ]);
  return { ...timeline, ...Object.fromEntries(rates) };
}

/** The next round number, so that the axis seldom moves. */
function ceilingFor(value: number, bytes: boolean): number {
  const unit = bytes ? 1024 ** Math.floor(Math.log2(value) / 10) : 1;
  const decade = 10 ** Math.floor(Math.log10(value / unit)) * unit;
  return ([1, 2, 3, 4, 6, 8].find((step) => step * decade >= value) ?? 10) * decade;
}

function lineThrough(times: Float64Array, values: Float64Array, span: number, top: number): string {
  let line = "";
  values.forEach((value, index) => {
    if (Number.isNaN(value)) return;
    const x = ((times[index] ?? 0) / span) * WIDTH;
    line += `${line ? "L" : "M"}${x.toFixed(1)} ${(HEIGHT * (1 - value / top)).toFixed(1)}`;
  });
  return line;
}

class Charts implements View {
  /** Where the pointer is, as a share of the width. */
  private pointer: number | null = null;

  render(lead: Lane, scene: Scene): TemplateResult {
    const timelines = scene.player.lanes.map(({ lab }) => perSecond(lab.timeline(MOST_POINTS)));
    const { time, duration } = lead.frame;
    // A long run starts with a short axis, which doubles as it fills.
    const doubled =
      SHORTEST_SPAN_SECONDS * 2 ** Math.ceil(Math.log2(Math.max(1, time / SHORTEST_SPAN_SECONDS)));
    const span = duration <= 4 * SHORTEST_SPAN_SECONDS ? duration : Math.min(duration, doubled);
    const { lanes } = scene.player;
    const legend = lanes.map(({ label }, index) => html`<span>${laneKey(index)}${label}</span>`);
    return html`<div class="charts ${lanes.length > 1 ? "compared" : ""}">${scene.options.charts.map((chart) => this.chart(chart, timelines, span, scene))}</div>
      ${lanes.length > 1 ? html`<div class="legend">${legend}</div>` : ""}`;
  }

  private chart(
    { label, text }: Labelled,
    timelines: Timeline[],
    span: number,
    scene: Scene,
  ): TemplateResult {
    const lead = timelines[0] as Timeline;
    const name = oneOf(
      "charts",
      text,
      Object.keys(lead).filter((key) => key !== "time") as (keyof Timeline)[],
    );
    const format = COUNTS.some((count) => count === name) ? formatRate : formatterFor(name);
    const limit = name === "used_memory" && lead.maxmemory.some(Boolean) ? lead.maxmemory : null;
    const highest = Math.max(
      0,
      ...timelines.flatMap((line) => [...line[name]].filter(Boolean)),
      ...(limit ?? []),
    );
    const least = name === "expiry_cpu" ? 0.001 : 1;
    const top =
      name === "hit_ratio"
        ? 1
        : ceilingFor(Math.max(least, highest * 1.04), /memory|bytes/.test(name));

    const moment = this.pointer === null ? Infinity : this.pointer * span;
    const readings = timelines.map((line, lane) => {
      const value = line[name].findLast(
        (value, index) => !Number.isNaN(value) && (line.time[index] ?? 0) <= moment,
      );
      return html`<b>${timelines.length > 1 ? laneKey(lane) : ""}${value === undefined ? "–" : format(value)}</b>`;
    });
    const traces = timelines.map((line, lane) => {
      const path = lineThrough(line.time, line[name], span, top);
      const area =
        timelines.length === 1 && path
          ? `${path}V${HEIGHT}H${Number.parseFloat(path.slice(1))}z`
          : "";
      return svg`<path class="area" d=${area}></path><path class="trace lane-${lane}" d=${path}></path>`;
    });
    const marks = scene.player.lead.frame.inputs.map(
      (input) => `M${(input.time / span) * WIDTH} 0V${HEIGHT}`,
    );
    const point = (event: PointerEvent): void => {
      const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
      this.pointer = event.type === "pointerleave" ? null : clamp((event.clientX - left) / width);
      scene.refresh();
    };
    return html`<div class="chart" data-figure=${name}>
      <div class="reading"><span>${label ?? figureName(scene.words, name)}</span><span class=${toneOf(name)}>${readings}</span></div>
      <div class="plot ${toneOf(name)}" @pointermove=${point} @pointerleave=${point}>
        <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" preserveAspectRatio="none" aria-hidden="true">
          <path class="guide" d=${marks.join("")}></path>${traces}
          <path class="trace ceiling" d=${limit ? lineThrough(lead.time, limit, span, top) : ""}></path>
        </svg>
        ${this.pointer === null ? "" : html`<i .style=${`left:${percent(this.pointer)}`}></i>`}
      </div>
      <div class="ends"><span>0 – ${format(top).replace(".0%", "%")}</span><span>${formatClock(Math.min(moment, span), this.pointer === null ? 0 : 1)}</span></div>
    </div>`;
  }
}

export const charts: ViewKind = {
  name: "charts",
  height: 116,
  shared: true,
  create: () => new Charts(),
};
