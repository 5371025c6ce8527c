// Views with many marks draw them with a Pen: on a canvas for the screen, or as SVG for export.

import { channelsOf } from "../element/host.ts";
import { GLYPHS, type Glyph } from "./glyphs.ts";

const TONES = ["well", "rule", "ink", "muted", "live", "cold", "expiry", "eviction"] as const;
const HEAT_STEPS = 16;

export type Palette = Record<(typeof TONES)[number], string> & { heat(heat: number): string };

/** The theme's colours as a canvas needs them. `probe` is any spare element in the figure. */
export function readPalette(probe: HTMLElement): Palette {
  const entries = TONES.map((tone) => {
    probe.style.color = `var(--_${tone})`;
    return [tone, getComputedStyle(probe).color];
  });
  const tones = Object.fromEntries(entries);
  const [cold, hot] = [channelsOf(tones.cold), channelsOf(tones.live)];
  const ramp = Array.from({ length: HEAT_STEPS + 1 }, (_, step) => {
    const mixed = cold.slice(0, 3).map((c, i) => c + (((hot[i] ?? c) - c) * step) / HEAT_STEPS);
    return `rgb(${mixed.map(Math.round)})`;
  });
  return { ...tones, heat: (heat) => ramp[Math.round(heat * HEAT_STEPS)] ?? tones.live };
}

export interface Pen {
  /** Centred on x, y. */
  glyph(glyph: Glyph, x: number, y: number, size: number, colour: string, alpha?: number): void;
  box(x: number, y: number, width: number, height: number, colour: string, alpha?: number): void;
  path(outline: string, colour: string, alpha?: number): void;
}

export type Drawing = (pen: Pen, width: number, height: number) => void;

/** What each canvas last showed, so that an export can draw it again. */
export const drawings = new WeakMap<Element, Drawing>();

const outlines: Partial<Record<Glyph, Path2D>> = {};

function canvasPen(context: CanvasRenderingContext2D, ratio: number): Pen {
  const dip = (colour: string, alpha = 1, scale = 1, x = 0, y = 0): void => {
    context.fillStyle = colour;
    context.globalAlpha = alpha;
    context.setTransform(scale * ratio, 0, 0, scale * ratio, x * ratio, y * ratio);
  };
  return {
    glyph(glyph, x, y, size, colour, alpha) {
      dip(colour, alpha, size / 16, x - size / 2, y - size / 2);
      outlines[glyph] ??= new Path2D(GLYPHS[glyph]);
      context.fill(outlines[glyph]);
    },
    box(x, y, width, height, colour, alpha) {
      dip(colour, alpha);
      context.fillRect(x, y, width, height);
    },
    path(outline, colour, alpha) {
      dip(colour, alpha);
      context.fill(new Path2D(outline));
    },
  };
}

/** Clears a canvas, fits it to its box and the screen's density, and draws. */
export function draw(canvas: HTMLCanvasElement, drawing: Drawing): void {
  const { clientWidth: width, clientHeight: height } = canvas;
  const context = canvas.getContext("2d");
  if (!context || width === 0) return;
  const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== across) canvas.width = across as number;
  if (canvas.height !== down) canvas.height = down as number;
  context.resetTransform();
  context.clearRect(0, 0, canvas.width, canvas.height);
  drawings.set(canvas, drawing);
  drawing(canvasPen(context, devicePixelRatio), width, height);
}
