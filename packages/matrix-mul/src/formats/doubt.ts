import type { Row } from "@karakuri/table";
import type { Doubt, Operand, Reading } from "../operands.ts";
import type { LayoutOptions } from "./table-layout.ts";

const YEARS = { first: 1900, last: 2100 };
/** Too many matrices have a first column of 0, 1 for that to raise a doubt. */
const LEAST_INDEX_LENGTH = 3;

type Edge = ArrayLike<number> & Iterable<number>;

function isWritten(cell: string): boolean {
  return /^\d+$/.test(cell);
}

function isRun(edge: Edge): boolean {
  for (let i = 1; i < edge.length; i++) if (edge[i] !== edge[0] + i) return false;
  return edge.length > 0;
}

/** pandas numbers rows and columns from 0, and people head them with years. */
function isSeries(edge: Edge): boolean {
  return (
    isRun(edge) && (edge[0] === 0 || (edge.length > 1 && edge[0] >= YEARS.first && edge[0] <= YEARS.last))
  );
}

function areIdentifiers(edge: Edge): boolean {
  if (edge.length < 2) return false;
  const seen = new Set<number>();
  for (const value of edge) {
    if (!Number.isInteger(value) || value <= 0 || seen.has(value)) return isRun(edge);
    seen.add(value);
  }
  return true;
}

/** Whether a first row that counts from 0 is no surprise: in a vector, a 2 x 2, a matrix of bits, or one that counts on. */
function mayCountByChance({ rows, columns, values }: Operand): boolean {
  if (values[0] !== 0) return false;
  return (
    columns === 1 ||
    (rows === 2 && columns === 2) ||
    values.every((value) => value === 0 || value === 1) ||
    isRun(values)
  );
}

/** As a table of distances has, whose edges are always alike. */
function hasZeroDiagonal({ rows, columns, values }: Operand): boolean {
  for (let i = 0; i < rows; i++) if (values[i * columns + i] !== 0) return false;
  return rows === columns;
}

/**
 * The other ways to read a matrix whose first row or column is numbers that could be labels.
 *
 * @param top The file's first rows of numbers. Labels are written as `2`, never as `2.0`.
 */
export function findDoubt(matrix: Operand, top: Row[], options: LayoutOptions): Doubt | undefined {
  const { rows, columns, values, rowLabels, columnLabels } = matrix;
  const mayHaveHeader = !columnLabels && !options.header && rows > 1;
  const mayHaveLabels = !rowLabels && !options.labels && columns > 1;
  const row = top[0].cells.slice(-columns).every(isWritten)
    ? values.subarray(0, columns)
    : new Float64Array(0);
  const hasWholeColumn = mayHaveLabels && top.every(({ cells }) => isWritten(cells[0]));
  const column = new Float64Array(hasWholeColumn ? rows : 0).map((_, i) => values[i * columns]);

  /** Whether these are the labels of a table with 0 in its corner. Under pandas' own header, few columns are. */
  const areAxes = (headings: Edge, labels: Edge): boolean =>
    areIdentifiers(headings) &&
    areIdentifiers(labels) &&
    (!(isRun(headings) && headings[0] === 1) || isRun(labels));

  const isHeader = isSeries(row) || (rowLabels?.[0] === "0" && areIdentifiers(row));
  const isIndex =
    (rows >= LEAST_INDEX_LENGTH && isSeries(column)) ||
    (columnLabels?.[0] === "0" && areAxes(columnLabels.slice(1).map(Number), column));
  const readings: Reading[] = [{ header: false, labels: false }];
  if (mayHaveHeader && isHeader)
    readings.push({ header: true, labels: false, isFaint: mayCountByChance(matrix) });
  if (isIndex)
    readings.push({
      header: false,
      labels: true,
      isFaint: !columnLabels && rows === LEAST_INDEX_LENGTH && column[0] === 0,
    });
  if (mayHaveHeader && row[0] === 0 && areAxes(row.subarray(1), column.subarray(1)))
    readings.push({
      header: true,
      labels: true,
      isFaint: isRun(values) || (hasZeroDiagonal(matrix) && !(row[1] <= 1 && isRun(row.subarray(1)))),
    });
  return readings.length > 1 ? { readings, line: top[0].line } : undefined;
}
