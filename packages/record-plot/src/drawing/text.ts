import { type Attributes, element, type Markup } from "./markup.ts";
import type { Pixel } from "./shapes.ts";

export const FONT_FAMILY = "'Noto Sans', 'Noto Sans JP', system-ui, sans-serif";
export const TEXT_SIZE = 13;
/** Bold text is this much wider than its estimate. */
export const BOLD = 1.1;

export interface TextStyle {
  fill: string;
  size?: number;
  bold?: boolean;
  anchor?: "start" | "middle" | "end";
  /** Longer text is cut short. */
  maxWidth?: number;
  /** The colour of an outline that keeps it legible over lines. */
  halo?: string;
}

const FIRST_WIDE_CODE = 0x2e80;
const NARROW = " .,:;'!|()ijlft";
const WIDE = "mwMW@%…";

function emsOf(character: string): number {
  if (character.charCodeAt(0) >= FIRST_WIDE_CODE) return 1;
  if (NARROW.includes(character)) return 0.31;
  if (WIDE.includes(character)) return 0.92;
  return character >= "A" && character <= "Z" ? 0.68 : 0.59;
}

/** A generous estimate, since an SVG's reader brings the font. */
export function textWidth(text: string, size = TEXT_SIZE): number {
  let ems = 0;
  for (const character of text) ems += emsOf(character);
  return ems * size;
}

export function shorten(text: string, maxWidth: number, size = TEXT_SIZE): string {
  if (textWidth(text, size) <= maxWidth + 1) return text;
  let kept = "";
  let room = maxWidth / size - emsOf("…");
  for (const character of text) {
    room -= emsOf(character);
    if (room < 0) break;
    kept += character;
  }
  return `${kept}…`;
}

/**
 * Breaks text into lines that fit: at spaces and after slashes where it can, and anywhere where it must. Text of
 * more than `mostLines` loses lines before its last, since the end of a name tells most.
 */
export function wrap(text: string, maxWidth: number, size = TEXT_SIZE, mostLines = Infinity): string[] {
  const fits = (part: string): boolean => textWidth(part.trimEnd(), size) <= maxWidth;
  const lines = [""];
  for (const part of text.split(/(?<=[ /])/).flatMap((word) => (fits(word) ? [word] : [...word]))) {
    const last = lines[lines.length - 1];
    if (last === "" || fits(last + part)) lines[lines.length - 1] = last + part;
    else lines.push(part);
  }
  if (lines.length > mostLines) {
    const rest = lines.splice(mostLines - 2, lines.length - mostLines + 1).join("");
    lines.splice(mostLines - 2, 0, shorten(rest, maxWidth, size));
  }
  return lines.map((line) => line.trimEnd());
}

/** A line of text whose middle is level with the point. */
export function label(text: string, [x, y]: Pixel, style: TextStyle): Markup {
  const { fill, size = TEXT_SIZE, bold, anchor, maxWidth = Infinity, halo } = style;
  const outline: Attributes = halo
    ? { stroke: halo, "stroke-width": 3.5, "stroke-linejoin": "round", "paint-order": "stroke" }
    : {};
  const font = { "font-size": size, "font-weight": bold ? 600 : undefined, "text-anchor": anchor };
  return element("text", { x, y: y + 0.36 * size, fill, ...font, ...outline }, shorten(text, maxWidth, size));
}

/** A number for people: `12,345`, `0.835`. */
export function showNumber(value: number, maximumFractionDigits = 3): string {
  return value.toLocaleString("en-US", { maximumFractionDigits }).replace("-", "−");
}

/** `0:07.5`, `12:30`, `1:02:03`. */
export function showClock(seconds: number): string {
  const hundredths = Math.round(seconds * 100);
  const minutes = Math.floor(hundredths / 6000);
  const pad = (value: number): string => `${value < 10 ? "0" : ""}${value}`;
  const head = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${pad(minutes % 60)}`;
  return `${head}:${pad((hundredths % 6000) / 100)}`;
}
