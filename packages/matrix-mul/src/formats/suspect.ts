// Labels that are numbers look like part of the matrix. Only the shapes of the chain can tell.
import { type Row, SPACES, type Table } from "@karakuri/table";
import type { Operand, Suspect } from "../operands.ts";
import type { EdgeOptions } from "./edges.ts";

const YEARS = { first: 1900, last: 2100 };
/** Too many matrices have a first column of 0, 1 for that to be an index. */
const LEAST_INDEX_LENGTH = 3;

function isRun(numbers: Float64Array): boolean {
  return numbers.every((value, i) => value === numbers[0] + i);
}

/** pandas numbers rows and columns from 0, and people head them with years. */
function isSeries(edge: Float64Array): boolean {
  return (
    isRun(edge) && (edge[0] === 0 || (edge.length > 1 && edge[0] >= YEARS.first && edge[0] <= YEARS.last))
  );
}

function areIdentifiers(edge: Float64Array): boolean {
  return edge.length > 1 && new Set(edge).size === edge.length;
}

/** The edges of a matrix that were read as numbers, and could be labels. `top` is its first rows, as written. */
export function findSuspect(
  matrix: Operand,
  top: Row[],
  table: Table,
  stated: EdgeOptions,
): Suspect | undefined {
  const { rows, columns, values, rowLabels, columnLabels } = matrix;
  const { line } = top[0];
  const mayHaveHeader = !columnLabels && !stated.header && rows > 1;
  if (rowLabels) return mayHaveHeader ? { header: true, labels: false, isLikely: true, line } : undefined;

  // Labels are written as 2, never as 2.0.
  const isWhole = (cell: string): boolean => /^\d+$/.test(cell);
  const mayHaveLabels = !stated.labels && columns > 1 && top.every(({ cells }) => isWhole(cells[0]));
  const row = values.subarray(0, mayHaveHeader && top[0].cells.every(isWhole) ? columns : 0);
  const column = new Float64Array(mayHaveLabels ? rows : 0).map((_, i) => values[i * columns]);
  // The header is as the user says, but its corner is a 0, and the first column repeats it.
  if (columnLabels?.[0] === "0" && columnLabels.join() === `0,${column}`)
    return { header: false, labels: true, isLikely: true, line };
  const [across, down] = [row.subarray(1), column.subarray(1)];
  const hasCorner =
    row[0] === 0 && areIdentifiers(across) && areIdentifiers(down) && (!isRun(row) || isRun(down));
  const header = hasCorner || isSeries(row);
  const labels = hasCorner || (!header && rows >= LEAST_INDEX_LENGTH && isSeries(column));
  if (!header && !labels) return undefined;

  // Many a small matrix starts at 0 by chance, as do those of bits, of distances, or that count on.
  const isCommon = hasCorner
    ? !across.every((label, i) => label === down[i]) || column.every((_, i) => values[i * columns + i] === 0)
    : values[0] === 0 && (header ? columns === 1 || rows * columns === 4 : rows === LEAST_INDEX_LENGTH);
  const isPlain = isCommon || isRun(values) || values.every((value) => value === 0 || value === 1);
  return { header, labels, isLikely: table.delimiter !== SPACES && !isPlain, line };
}
