import { InputError } from "@karakuri/core";
import { headingKey, looksNumeric, type Row, type Table, withoutTitle } from "@karakuri/table";
import { nonFiniteValue } from "./values.ts";

/** The user's word on whether a text file has a header row and a column of labels. */
export interface LayoutOptions {
  header?: "yes" | "no";
  labels?: "yes" | "no";
}

export interface Layout {
  hasHeader: boolean;
  hasLabels: boolean;
}

/** Headings under which even numbers are labels. pandas leaves the first blank, and later calls it the second. */
const LABEL_HEADINGS = ["", "unnamed0", "index", "id"];

function isValue(cell: string): boolean {
  return looksNumeric(cell) || nonFiniteValue(cell) !== undefined;
}

function isWord(cell: string): boolean {
  return cell !== "" && !isValue(cell);
}

function ambiguous({ line }: Row, other: string): InputError {
  return new InputError(`this line may be a header or ${other}; give --header yes or --header no`, { line });
}

function findHeader([first, ...others]: Row[]): boolean {
  if (others.length === 0) return false;
  const [corner, ...headings] = first.cells;
  const hasWordColumn = others.every(({ cells }) => isWord(cells[0]));
  // Nobody names columns with fractions, so the empty corner is likelier a missing number.
  if (corner === "" && headings.every(isValue) && headings.some((cell) => /[.,]\d*[1-9]/.test(cell)))
    throw ambiguous(first, "a row that lacks its first number");
  if (corner === "" || first.cells.every(isWord)) return true;
  if (isWord(corner) && hasWordColumn) throw ambiguous(first, "a row with its label");
  return isWord(corner) && LABEL_HEADINGS.includes(headingKey(corner));
}

function findLabels(header: Row | undefined, body: Row[]): boolean {
  if (body.length === 0 || body[0].cells.length < 2) return false;
  // R's write.table gives the labels no heading.
  if (header && body.every(({ cells }) => cells.length === header.cells.length + 1)) return true;
  if (header && LABEL_HEADINGS.includes(headingKey(header.cells[0]))) return true;
  // One word alone is likelier a slip in a row of numbers.
  return (header !== undefined || body.length > 1) && body.every(({ cells }) => isWord(cells[0]));
}

/** A table's rows below any title. R's header looks like one, being a cell short, but stands over a column of names. */
export function rowsBelowTitle(table: Table): Row[] {
  const rows = withoutTitle(table);
  const above = table.rows[table.rows.length - rows.length - 1];
  const isNamed = rows.every(({ cells }, i) => isWord(cells[0]) || cells[0] === String(i + 1));
  const isShortHeader =
    above?.cells.length === rows[0]?.cells.length - 1 && isNamed && !rows[0].cells.every(isWord);
  return isShortHeader ? [above, ...rows] : rows;
}

/** Tells from a table's first rows whether it has a header and labels. */
export function findLayout(rows: Row[], { header, labels }: LayoutOptions): Layout {
  const hasHeader = header ? header === "yes" : findHeader(rows);
  const hasLabels = labels
    ? labels === "yes"
    : findLabels(hasHeader ? rows[0] : undefined, rows.slice(hasHeader ? 1 : 0));
  return { hasHeader, hasLabels };
}
