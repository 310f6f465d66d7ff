// The labels along a matrix's top and left edges, as pandas, R and people write them.
import { InputError } from "@karakuri/core";
import {
  headingKey,
  isNearlyNumber,
  isNumbering,
  looksNumeric,
  type Row,
  SPACES,
  type Table,
} from "@karakuri/table";
import type { Operand, Suspect } from "../operands.ts";
import { nonFiniteValue } from "./values.ts";

/** The user's word on whether a table has a header row and a column of labels. */
export interface EdgeOptions {
  header?: "yes" | "no";
  labels?: "yes" | "no";
}

/** Headings under which even numbers are labels. pandas leaves the first blank, and later calls it the second. */
const LABEL_HEADINGS = ["unnamed0", "index", "id"];
const YEARS = { first: 1900, last: 2100 };
/** Too many matrices have a first column of 0, 1 for that to be an index. */
const LEAST_INDEX_LENGTH = 3;

const isValue = (cell: string): boolean => looksNumeric(cell) || nonFiniteValue(cell) !== undefined;
const isWord = (cell: string): boolean => cell !== "" && !isNearlyNumber(cell);
const headsLabels = ({ cells: [corner] }: Row): boolean =>
  corner === "" || LABEL_HEADINGS.includes(headingKey(corner));

/**
 * A header with a corner for the labels, or one with a word for each column.
 *
 * @param isChecked The matrix before this one checks its height, so even a lone word cannot be a bad number.
 */
export function knownHeader({ rows, header }: Table, isChecked: boolean): Row | undefined {
  // Under a word in the corner, headings may look like data, as in region,EU,NA.
  const isHeadings = (cells: string[]): boolean =>
    cells.length > 2 && isWord(cells[0]) && !cells.some(isValue) && new Set(cells).size === cells.length;
  const start = rows.findIndex(
    ({ cells }, i) => cells.some(isNearlyNumber) && !(i === 0 && isHeadings(cells)),
  );
  if (start < 0) return undefined;
  const [above, first] = [rows[start - 1], rows[start]];
  const width = first.cells.length;
  if (above?.cells.length === width && headsLabels(above) && above.cells[width - 1]) return above;
  if (above?.cells.every(Boolean)) {
    const isNamed = !isValue(first.cells[0]);
    if (above.cells.length === width && (isChecked || width - Number(isNamed) > 1)) return above;
    // R's write.table gives the labels no heading.
    const labels = rows.slice(start).map(({ cells }) => cells[0]);
    if (above.cells.length === width - 1 && (isNamed || isNumbering(labels))) return above;
  }
  if (!headsLabels(first) || start === rows.length - 1) return undefined;
  // Nobody names columns with fractions.
  if (header || first.cells[0] || !first.cells.some((cell) => /^-?\d*[.,]\d*[1-9]/.test(cell))) return first;
  throw new InputError(
    "this line may be a header or a row that lacks its first number; give --header yes or --header no",
    { line: first.line },
  );
}

export function hasLabels(header: Row | undefined, rows: Row[]): boolean {
  if (rows[0].cells.length < 2) return false;
  if (header && (headsLabels(header) || rows.every(({ cells }) => cells.length === header.cells.length + 1)))
    return true;
  // One word alone is likelier a slip in a row of numbers.
  return (
    (header !== undefined || rows.length > 1) &&
    rows.every(({ cells }) => cells[0] !== "" && !isValue(cells[0]))
  );
}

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
