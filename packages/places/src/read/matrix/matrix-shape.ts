import { InputError, quote } from "@karakuri/core";
import { layOut, looksNumeric, type Table } from "@karakuri/table";
import { type CostRow, cellAt, isCost, isNoWay, widestOf } from "./cost-row.ts";
import { countsUp, isStamped, labelsRow, STAMP } from "./labels.ts";

/** A line of a list has a name and two coordinates. */
const LIST_CELLS = 3;
/** Up to this width, a list of places may well be square by chance. */
const WIDEST_LIST = 10;
const PADDING = /^(?:0(?:[.,]0+)?(?:e\+00)?|nan|n\/?a|x|[-–—])$/i;

export interface Shape {
  corner: string;
  columnLabels: string[] | undefined;
  hasRowLabels: boolean;
  body: CostRow[];
  /** The most costs in a row, or the labels above them. */
  width: number;
}

/** Tells the labels of a matrix from its costs. `rest` has any rows after those of the table. */
export function shapeOf(table: Table, rest: CostRow[] = []): Shape {
  const labels = labelsRow(table, rest);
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
    (header !== undefined && (isStamped(header) || Math.max(widest, header.cells.length) > body.length));
  // Among spaces, and as R writes tables, a header has no cell for the corner.
  const hasCorner = top !== undefined && hasRowLabels && (top.length >= widest || top[0] === "");
  const columnLabels = top?.slice(hasCorner ? 1 : 0);
  const width = columnLabels?.length ?? widest - (hasRowLabels ? 1 : 0);
  return { corner: hasCorner ? top[0] : "", columnLabels, hasRowLabels, body, width };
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
