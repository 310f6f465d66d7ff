import { InputError, quote } from "@karakuri/core";
import { layOut, looksNumeric, type Row, type Table } from "@karakuri/table";
import { type CostRow, cellAt } from "./cost-row.ts";

/** A line of a list has a name and two coordinates. */
const LIST_CELLS = 3;
/** Up to this width, a list of places may well be square by chance. */
const WIDEST_LIST = 10;
/** The labels lie among these, below any title. */
const TOP_ROWS = 20;
const NO_WAY = /^(?:inf(?:inity)?|∞|null|none|nan|n\/?a|x|[-–—])$/i;
/** What people write where a matrix's labels meet. */
const CORNER =
  /^$|\p{Lo}|^#$|(?<![a-z])(?:from|to|id|no|name|node|city|stop|place|point|site|zone|origin|source|index|directed|cost|dist(?:ance)?|time|k?m|(?:kilo)?met(?:re|er)|mile|min(?:ute)?|sec(?:ond)?)s?(?![a-z])/iu;
const PADDING = /^(?:0(?:[.,]0+)?(?:e\+00)?|nan|n\/?a|x|[-–—])$/i;
/** In the corner of a saved matrix, with the version of its layout. */
export const STAMP = /\(tsp-ga matrix (\w+)\)$/;

export const isNoWay = (cell: string): boolean => NO_WAY.test(cell.normalize("NFKC"));

const isCost = (cell: string): boolean => cell === "" || looksNumeric(cell) || isNoWay(cell);

const countsUp = (cells: string[]): boolean =>
  cells.every((cell, i) => Number(cell) === Number(cells[0]) + i);

export interface Shape {
  corner: string;
  columnLabels: string[] | undefined;
  hasRowLabels: boolean;
  body: CostRow[];
  /** The most costs in a row, or the labels above them. */
  width: number;
}

export const isStamped = (row: CostRow): boolean => STAMP.test(cellAt(row, 0));

export function isSavedMatrix({ rows }: Table): boolean {
  return rows.slice(0, TOP_ROWS).some(isStamped);
}

/** The row of labels above the costs: words, or numbers that also head the rows. */
function labelsRow({ rows, header }: Table, rest: CostRow[]): Row | undefined {
  const top = rows.slice(0, TOP_ROWS);
  const isWords = ({ cells }: Row): boolean =>
    2 * cells.slice(1).filter((cell) => !isCost(cell)).length >= Math.max(1, cells.length - 1);
  const first = top.findIndex((row) => !isWords(row) && row.cells.slice(1).some(Boolean));
  const below = [...rows.slice(first + 1), ...rest];
  if (first >= 0 && hasNumberedHeader(top[first].cells, below)) {
    if (header === undefined) checkCorner(top[first], below.length);
    return top[first];
  }
  const words = top.slice(0, first < 0 ? 1 : first).findLast(isWords);
  if (!words) return undefined;
  // Among spaces a title falls into words too, but seldom into as many. A triangle's rows may all be shorter.
  const body = [...rows.slice(rows.indexOf(words) + 1), ...rest];
  const surplus = words.cells.length - widestOf(body);
  return surplus >= -1 &&
    (surplus <= 0 || body.every((row) => !looksNumeric(cellAt(row, 0))) || !words.cells[0])
    ? words
    : undefined;
}

/** A symmetric matrix with a slip in its first cell looks just like one of numbered places. */
function checkCorner({ cells, line }: Row, rowsBelow: number): void {
  if (cells.length === rowsBelow || CORNER.test(cells[0])) return;
  throw new InputError(
    `${quote(cells[0])} may head numbered places or be a bad cost; mend it, or give --header yes`,
    { line },
  );
}

function widestOf(rows: CostRow[]): number {
  return rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
}

/** Tells the labels of a matrix from its costs. `rest` has any rows after those of the table. */
export function shapeOf(table: Table, rest: CostRow[] = []): Shape {
  const stamped = table.rows.slice(0, TOP_ROWS).find(isStamped);
  const labels = stamped ?? labelsRow(table, rest);
  const { header, rows } = layOut(table, {
    isHeader: (row) => row === labels,
    isValue: isNoWay,
    mayBeCounted: true,
    isRagged: true,
  });
  const top = header?.cells;
  const body = [...rows, ...rest];
  const widest = widestOf(body);
  const hasRowLabels =
    2 * body.filter((row) => !isCost(cellAt(row, 0))).length >= body.length ||
    (top !== undefined && (stamped !== undefined || Math.max(widest, top.length) > body.length));
  // Among spaces, and as R writes tables, a header has no cell for the corner.
  const hasCorner = top !== undefined && hasRowLabels && (top.length >= widest || top[0] === "");
  const columnLabels = top?.slice(hasCorner ? 1 : 0);
  const width = columnLabels?.length ?? widest - (hasRowLabels ? 1 : 0);
  return { corner: hasCorner ? top[0] : "", columnLabels, hasRowLabels, body, width };
}

/** Numbers are labels if the first column repeats them in any order, and the corner is no part of a diagonal. */
function hasNumberedHeader(top: string[], below: CostRow[]): boolean {
  if (below.length === 0) return false;
  if (top.length === below.length)
    return (
      countsUp(top) &&
      [0, 1].includes(below[below.length - 1].cells.length - top.length) &&
      below[0].cells.length >= top.length
    );
  const [corner, ...across] = top;
  const down = below.slice(0, across.length).map((row) => cellAt(row, 0));
  if (looksNumeric(corner) || String(across.toSorted()) !== String(down.toSorted())) return false;
  const counts = across.length > 2 && countsUp(across) && countsUp(down);
  return counts || below.some((row, i) => cellAt(row, i + 1) !== corner);
}

/** Whether a table with no coordinate headings is a matrix, if perhaps a faulty one, and not a list of places. */
export function looksLikeMatrix(table: Table): boolean {
  const { body, hasRowLabels, columnLabels, width } = shapeOf({ ...table, onWarning: undefined });
  const first = hasRowLabels ? 1 : 0;
  const labels = new Set(columnLabels);
  if (hasRowLabels && 2 * body.filter((row) => labels.has(cellAt(row, 0))).length > body.length) return true;
  const top = Array.from({ length: body[0]?.cells.length }, (_, column) => cellAt(body[0], column));
  if (body.length === 0 || !top.slice(first).every(isCost)) return false;
  // A few places look much like a few rows of costs, but for the diagonal.
  const diagonal = body.map((row, i) => cellAt(row, first + i));
  const isEven = diagonal.every((cell) => cell === diagonal[0] || Number(cell) === Number(diagonal[0]));
  if (body.length > LIST_CELLS && width > LIST_CELLS) {
    if (width !== body.length) return top.length > LIST_CELLS;
    if (isEven || width > WIDEST_LIST || top.length < width) return true;
    throw new InputError(
      "may be a matrix or a list of places, as its diagonal varies; give --input-format matrix, or add a header with lat and lon, or x and y",
    );
  }
  if (width !== body.length || (hasRowLabels && !columnLabels && width === 2)) return false;
  if (isEven) return body.length > 1 || looksNumeric(diagonal[0]);
  if (columnLabels || hasRowLabels || width < LIST_CELLS || countsUp(body.map((row) => cellAt(row, 0))))
    return false;
  throw new InputError(
    "may be a matrix or three places; give --input-format matrix or --input-format places",
  );
}

/** A triangle padded with 0 or dashes looks just like costs that are free, or barred, in one direction. */
export function checkNotPadded({ corner, body, hasRowLabels }: Shape): void {
  if (body.length < LIST_CELLS || STAMP.test(corner) || /\bdirected/i.test(corner)) return;
  const textOf = (from: number, to: number): string => cellAt(body[from], Number(hasRowLabels) + to);
  const paddingOf = (at: typeof textOf): string | undefined => {
    const cell = at(1, 0);
    const isEverywhere = (): boolean =>
      body.every((_, i) => body.every((_, j) => j >= i || at(i, j) === cell));
    return PADDING.test(cell) && isEverywhere() ? cell : undefined;
  };
  const [below, above] = [paddingOf(textOf), paddingOf((from, to) => textOf(to, from))];
  const padding = below ?? above;
  if (padding === undefined || (below !== undefined && above !== undefined)) return;
  throw new InputError(
    `has only ${quote(padding)} ${below ? "below" : "above"} its diagonal; empty those cells if costs are the same both ways, or else label the matrix and write "directed" in its corner`,
  );
}
