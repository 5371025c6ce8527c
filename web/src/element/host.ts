// What a figure takes from the page around it: light or dark, language, and reduced motion.

import type { Language } from "../engine/types.ts";
import { languageOf } from "../text/language.ts";

const SWITCHES = ["data-md-color-scheme", "data-theme", "data-bs-theme"];

export function hostIsDark(element: Element): boolean {
  for (const name of SWITCHES) {
    const value = element.closest(`[${name}]`)?.getAttribute(name) ?? "";
    if (/^(dark|slate)$/.test(value)) return true;
    if (/^(light|default)$/.test(value)) return false;
  }
  if (element.closest(".dark")) return true;
  // However else the host switches, light text means a dark page.
  const [red = 0, green = 0, blue = 0] = channelsOf(getComputedStyle(element).color);
  return red + green + blue > 420;
}

export function hostLanguage(element: Element): Language {
  return languageOf(element.closest("[lang]")?.getAttribute("lang"));
}

export const prefersStill = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Calls `changed` when the host may have switched, until `signal` aborts. */
export function watchHost(changed: () => void, signal: AbortSignal): void {
  const observer = new MutationObserver(changed);
  for (const element of [document.documentElement, document.body]) {
    if (element) observer.observe(element, { attributes: true });
  }
  signal.addEventListener("abort", () => observer.disconnect());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", changed, { signal });
}

let pixel: OffscreenCanvasRenderingContext2D | null | undefined;

/** Red, green, blue and alpha from 0 to 255, for any colour that CSS can spell. */
export function channelsOf(colour: string): number[] {
  const plain = /^rgb\((\d+), (\d+), (\d+)\)$/.exec(colour);
  if (plain) return [...plain.slice(1).map(Number), 255];
  pixel ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!pixel) return [];
  pixel.clearRect(0, 0, 1, 1);
  pixel.fillStyle = colour;
  pixel.fillRect(0, 0, 1, 1);
  return [...pixel.getImageData(0, 0, 1, 1).data];
}
