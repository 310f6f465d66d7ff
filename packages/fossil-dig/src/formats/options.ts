import { InputError } from "@karakuri/core";
import type { DigTool } from "@karakuri/core/records/dig";
import { type Cell, GAME_TOOLS, type Grid, MAX_SHAPE_SIDE, MAX_SIDE } from "../puzzle.ts";

const plain = (text: string): string => text.normalize("NFKC").trim();

function parseRows(text: string): Grid {
  const digits = text.replaceAll(".", "0").replaceAll("#", "1");
  return digits.split("/").map((row) => Array.from(row, Number));
}

/** `3x2` is 3 wide and 2 high; `010/111` and `.#./###` are masks. */
export function parseItem(text: string): Grid {
  const size = /^([1-9]) *[x×] *([1-9])$/i.exec(plain(text));
  if (size) return Array.from({ length: Number(size[2]) }, () => Array(Number(size[1])).fill(1));
  if (/^[01.#]+(\/[01.#]+)*$/.test(plain(text))) return parseRows(plain(text));
  throw new InputError(`expected WIDTHxHEIGHT, each up to ${MAX_SHAPE_SIDE}, or a mask such as 010/111`);
}

/** `pick`, `hammer`, or `NAME:COST:PATTERN`. */
export function parseTool(text: string): DigTool {
  const known = GAME_TOOLS.find(({ name }) => name === plain(text).toLowerCase());
  if (known) return known;
  const parts = /^(\p{L}[\p{L}\d_-]*):(\d+):([\d.]+(?:\/[\d.]+)*)$/u.exec(plain(text));
  if (!parts) throw new InputError("expected pick, hammer or NAME:COST:PATTERN, such as drill:3:020/262/020");
  return { name: parts[1], cost: Number(parts[2]), pattern: parseRows(parts[3]) };
}

function span(from: number, to: number): number[] {
  if (Math.max(from, to) >= MAX_SIDE) throw new InputError(`expected coordinates below ${MAX_SIDE}`);
  return Array.from({ length: Math.abs(to - from) + 1 }, (_, i) => Math.min(from, to) + i);
}

/** `x,y` cells and `x,y-x,y` rectangles, parted by spaces or semicolons. */
export function parseCells(text: string): Cell[] {
  const tight = plain(text)
    .replace(/[()]/g, " ")
    .replace(/\s*([,-])\s*/g, "$1");
  const area = /(\d+),(\d+)(?:-(\d+),(\d+))?/g;
  const areas = [...tight.matchAll(area)];
  if (areas.length === 0 || /[^\s;,]/.test(tight.replace(area, "")))
    throw new InputError('expected cells as x,y or rectangles as x,y-x,y, such as "3,4 5,1-6,2"');
  return areas.flatMap(([, left, top, right = left, bottom = top]) =>
    span(Number(top), Number(bottom)).flatMap((y) =>
      span(Number(left), Number(right)).map((x) => ({ x, y })),
    ),
  );
}
