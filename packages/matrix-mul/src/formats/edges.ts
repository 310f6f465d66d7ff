// The labels along a matrix's top and left edges, as pandas, R and people write them.
import { InputError } from "@karakuri/core";
import {
  headingKey,
  isFraction,
  isNearlyNumber,
  isNumbering,
  looksNumeric,
  type Row,
  type Table,
} from "@karakuri/table";
import { nonFiniteValue } from "./values.ts";

/** The user's word on whether a table has a header row and a column of labels. */
export interface EdgeOptions {
  header?: "yes" | "no";
  labels?: "yes" | "no";
}

/** Headings under which even numbers are labels. pandas leaves the first blank, and later calls it the second. */
const LABEL_HEADINGS = ["unnamed0", "index", "id"];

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
  if (header || first.cells[0] || !first.cells.some(isFraction)) return first;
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
