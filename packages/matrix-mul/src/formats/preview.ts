import { shapeOf } from "../matrix.ts";
import type { Operand } from "../operands.ts";

const SIGNIFICANT_DIGITS = 6;
const MAX_ROWS = 40;
const MAX_COLUMNS = 8;
const GAP = -1;
/** Hangul, kana, kanji and full-width forms, each of which takes two cells of a terminal. */
const WIDE = /[\u2e80-\u9fff\uac00-\ud7a3\uff01-\uff60]/g;

/** All the indices, or the first and last few round a gap. */
function shownIndices(count: number, max: number): number[] {
  const range = (start: number, length: number): number[] => Array.from({ length }, (_, i) => start + i);
  return count <= max ? range(0, count) : [...range(0, max / 2), GAP, ...range(count - max / 2, max / 2)];
}

function widthOf(text: string): number {
  return text.length + (text.match(WIDE)?.length ?? 0);
}

function rounded(value: number): string {
  return String(Number.isSafeInteger(value) ? value : Number(value.toPrecision(SIGNIFICANT_DIGITS)));
}

/** The matrix for a terminal: aligned, rounded, and cut down to a screen. */
export function previewMatrix(matrix: Operand): string {
  const { rows, columns, values, rowLabels, columnLabels } = matrix;
  const across = shownIndices(columns, MAX_COLUMNS);
  const line = (label: string | undefined, cell: (j: number) => string): string[] => [
    ...(rowLabels ? [label ?? ""] : []),
    ...across.map((j) => (j === GAP ? "…" : cell(j))),
  ];
  const lines = shownIndices(rows, MAX_ROWS).map((i) =>
    line(rowLabels?.[i], (j) => (i === GAP ? "…" : rounded(values[i * columns + j]))),
  );
  if (columnLabels) lines.unshift(line("", (j) => columnLabels[j]));
  const widths = (lines[0] ?? []).map((_, j) => Math.max(...lines.map((cells) => widthOf(cells[j]))));
  const table = lines
    .map((cells) => `${cells.map((cell, j) => " ".repeat(widths[j] - widthOf(cell)) + cell).join("  ")}\n`)
    .join("");
  return rows > MAX_ROWS || columns > MAX_COLUMNS
    ? `${table}${shapeOf(matrix)}; a pipe or -o gets all of it\n`
    : table;
}
