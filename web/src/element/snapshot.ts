// Copies a figure, as the browser has laid it out, into plain SVG shapes and text. It needs no
// script, style sheet or foreignObject, so it survives image uploads and print.

import { escapeMarkup } from "../text/markup.ts";
import { GLYPHS } from "../views/glyphs.ts";
import { drawings, type Pen } from "../views/pen.ts";
import { channelsOf } from "./host.ts";

const LEFT_OUT = ".button, .unseen, .tip, input";
const MARGIN = 18;

const round = (value: number): number => Math.round(value * 100) / 100;

function paint(attribute: "fill" | "stroke", colour: string, opacity = 1): string {
  const [red, green, blue, alpha = 0] = colour === "none" ? [] : channelsOf(colour);
  if (alpha === 0) return `${attribute}="none"`;
  const share = round((opacity * alpha) / 255);
  return `${attribute}="rgb(${red},${green},${blue})"${share < 1 ? ` ${attribute}-opacity="${share}"` : ""}`;
}

function rectangle(x: number, y: number, width: number, height: number, look: string): string {
  return `<rect x="${round(x)}" y="${round(y)}" width="${round(width)}" height="${round(height)}" ${look}/>`;
}

function svgPen(out: string[]): Pen {
  return {
    glyph: (glyph, x, y, size, colour, alpha) =>
      out.push(
        `<path d="${GLYPHS[glyph]}" transform="translate(${round(x - size / 2)} ${round(y - size / 2)}) scale(${round(size / 16)})" ${paint("fill", colour, alpha)}/>`,
      ),
    box: (x, y, width, height, colour, alpha) =>
      out.push(rectangle(x, y, width, height, paint("fill", colour, alpha))),
    path: (outline, colour, alpha) =>
      out.push(`<path d="${outline}" ${paint("fill", colour, alpha)}/>`),
  };
}

function copyBox(box: DOMRect, style: CSSStyleDeclaration, out: string[]): void {
  const fill = paint("fill", style.backgroundColor, Number(style.opacity));
  const outlined = style.borderLeftWidth !== "0px" && style.borderRightWidth !== "0px";
  const dashes = style.borderLeftStyle === "dashed" ? ' stroke-dasharray="3"' : "";
  const stroke = outlined ? paint("stroke", style.borderLeftColor) + dashes : "";
  const underline = outlined ? 0 : Number.parseFloat(style.borderBottomWidth);
  if (underline > 0) {
    const look = paint("fill", style.borderBottomColor);
    out.push(rectangle(box.x, box.bottom - underline, box.width, underline, look));
  }
  if (!outlined && fill.includes("none")) return;
  const radius = Math.min(Number.parseFloat(style.borderTopLeftRadius), box.height / 2);
  out.push(rectangle(box.x, box.y, box.width, box.height, `rx="${radius}" ${fill} ${stroke}`));
}

function copyPaths(picture: SVGSVGElement, box: DOMRect, out: string[]): void {
  const { width, height } = picture.viewBox.baseVal;
  const place = `translate(${round(box.x)} ${round(box.y)}) scale(${box.width / width} ${box.height / height})`;
  for (const path of picture.querySelectorAll("path")) {
    const { fill, stroke, opacity, strokeWidth, strokeDasharray } = getComputedStyle(path);
    const line =
      stroke === "none"
        ? ""
        : ` ${paint("stroke", stroke)} stroke-width="${strokeWidth}" stroke-dasharray="${strokeDasharray}" vector-effect="non-scaling-stroke"`;
    out.push(
      `<path d="${path.getAttribute("d")}" transform="${place}" ${paint("fill", fill, Number(opacity))}${line}/>`,
    );
  }
}

// One <text> for each line, stretched to the width that it had, since the viewer's fonts may differ.
function copyText(text: Text, clip: DOMRect, style: CSSStyleDeclaration, out: string[]): void {
  const range = new Range();
  const lines: { words: string; first: DOMRect; right: number }[] = [];
  let offset = 0;
  for (const letter of text.data) {
    range.setStart(text, offset);
    offset += letter.length;
    range.setEnd(text, offset);
    const box = range.getBoundingClientRect();
    if (box.width === 0 || (style.overflow !== "visible" && box.right > clip.right + 1)) continue;
    const line = lines.at(-1);
    if (line && box.y < line.first.y + line.first.height / 2) {
      line.words += letter;
      if (letter.trim()) line.right = box.right;
    } else if (letter.trim()) lines.push({ words: letter, first: box, right: box.right });
  }
  const family = /mono/.test(style.fontFamily)
    ? "Menlo,Consolas,monospace"
    : /sans/.test(style.fontFamily)
      ? "Helvetica,Arial,sans-serif"
      : "Georgia,serif";
  for (const { words, first, right } of lines) {
    out.push(
      `<text x="${round(first.x)}" y="${round(first.y + first.height * 0.8)}" textLength="${round(right - first.x)}" lengthAdjust="spacingAndGlyphs" font-family="${family}" font-size="${style.fontSize}" font-weight="${style.fontWeight}" ${paint("fill", style.color)}>${escapeMarkup(words.trim())}</text>`,
    );
  }
}

function copy(element: Element, out: string[]): void {
  const box = element.getBoundingClientRect();
  const style = getComputedStyle(element);
  if (element.matches(LEFT_OUT) || style.display === "none") return;
  const drawing = drawings.get(element);
  if (drawing) {
    out.push(`<g transform="translate(${round(box.x)} ${round(box.y)})">`);
    drawing(svgPen(out), box.width, box.height);
    out.push("</g>");
  } else if (element instanceof SVGSVGElement) {
    copyPaths(element, box, out);
  } else {
    copyBox(box, style, out);
    for (const child of element.childNodes) {
      if (child instanceof Text) copyText(child, box, style, out);
      else if (child instanceof Element) copy(child, out);
    }
  }
}

export function snapshot(figure: HTMLElement): string {
  const out: string[] = [];
  for (const animation of figure.getAnimations({ subtree: true })) animation.finish();
  const story = figure.querySelector(".story");
  story?.toggleAttribute("hidden", true);
  const views = figure.querySelector(".views") ?? figure;
  for (const row of views.querySelectorAll(".row")) copy(row, out);
  const box = views.getBoundingClientRect();
  story?.toggleAttribute("hidden", false);
  const [x, y, width, height] = [
    box.x - MARGIN,
    box.y - MARGIN,
    box.width + 2 * MARGIN,
    box.height + 2 * MARGIN,
  ].map(round) as [number, number, number, number];
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="${x} ${y} ${width} ${height}" role="img">
<title>${escapeMarkup(figure.ariaLabel ?? "")}</title>
${rectangle(x, y, width, height, `rx="14" ${paint("fill", getComputedStyle(figure).backgroundColor)}`)}
${out.join("\n")}
</svg>
`;
}
