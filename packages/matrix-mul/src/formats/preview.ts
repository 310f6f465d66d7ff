import { alignColumns } from "@karakuri/core";
import { shapeOf } from "../matrix.ts";
import type { Operand } from "../operands.ts";

const SIGNIFICANT_DIGITS = 6;
const MAX_ROWS = 40;
const MAX_COLUMNS = 8;
const GAP = -1;

/** All the indices, or the first and last few round a gap. */
function shownIndices(count: number, max: number): number[] {
  const range = (start: number, length: number): number[] => Array.from({ length }, (_, i) => start + i);
  return count <= max ? range(0, count) : [...range(0, max / 2), GAP, ...range(count - max / 2, max / 2)];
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
  const table = `${alignColumns(lines, "r").join("\n")}\n`;
  return rows > MAX_ROWS || columns > MAX_COLUMNS
    ? `${table}${shapeOf(matrix)}; a pipe or -o gets all of it\n`
    : table;
}
