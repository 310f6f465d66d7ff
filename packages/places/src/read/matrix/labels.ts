import { InputError, quote } from "@karakuri/core";
import { looksNumeric, type Row, type Table } from "@karakuri/table";
import { type CostRow, cellAt, isCost, widestOf } from "./cost-row.ts";

/** The labels lie among these, below any title. */
const TOP_ROWS = 20;
/** What people write where a matrix's labels meet. */
const CORNER =
  /^$|\p{Lo}|^#$|(?<![a-z])(?:from|to|id|no|name|node|city|stop|place|point|site|zone|origin|source|index|directed|cost|dist(?:ance)?|time|k?m|(?:kilo)?met(?:re|er)|mile|min(?:ute)?|sec(?:ond)?)s?(?![a-z])/iu;
/** In the corner of a saved matrix, with the version of its layout. */
export const STAMP = /\(tsp-ga matrix (\w+)\)$/;

export const countsUp = (cells: string[]): boolean =>
  cells.every((cell, i) => Number(cell) === Number(cells[0]) + i);

export const isStamped = (row: CostRow): boolean => STAMP.test(cellAt(row, 0));

export function isSavedMatrix({ rows }: Table): boolean {
  return rows.slice(0, TOP_ROWS).some(isStamped);
}

/** A matrix may have places called X and Y, or From and To, but then they head its rows too. */
export function headsItsRows({ cells }: Row, rows: Row[]): boolean {
  return cells.length > 2 && cells.slice(1).every((cell) => rows.some((row) => row.cells[0] === cell));
}

/** The row of labels above a matrix's costs. `rest` has any rows after those of the table. */
export function labelsRow({ rows, header }: Table, rest: CostRow[]): Row | undefined {
  const top = rows.slice(0, TOP_ROWS);
  const stamped = top.find(isStamped);
  if (stamped) return stamped;
  const rowsBelow = (row: Row): CostRow[] => [...rows.slice(rows.indexOf(row) + 1), ...rest];
  const first = top.findIndex((row) => !isWords(row) && row.cells.slice(1).some(Boolean));
  if (first >= 0 && hasNumberedHeader(top[first].cells, rowsBelow(top[first]))) {
    if (header === undefined) checkCorner(top[first], rowsBelow(top[first]).length);
    return top[first];
  }
  const words = top.slice(0, first < 0 ? 1 : first).findLast(isWords);
  return words && spansCosts(words, rowsBelow(words)) ? words : undefined;
}

function isWords({ cells }: Row): boolean {
  return 2 * cells.slice(1).filter((cell) => !isCost(cell)).length >= Math.max(1, cells.length - 1);
}

/** Among spaces a title falls into words too, but seldom into as many as there are columns. */
function spansCosts({ cells }: Row, body: CostRow[]): boolean {
  const surplus = cells.length - widestOf(body);
  // A header may lack its corner, and every row of a labelled triangle may be shorter than it.
  if (surplus <= 0) return surplus >= -1;
  return cells[0] === "" || body.every((row) => !looksNumeric(cellAt(row, 0)));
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

/** A symmetric matrix with a slip in its first cell looks just like one of numbered places. */
function checkCorner({ cells, line }: Row, rowsBelow: number): void {
  if (cells.length === rowsBelow || CORNER.test(cells[0])) return;
  throw new InputError(
    `${quote(cells[0])} may head numbered places or be a bad cost; mend it, or give --header yes`,
    { line },
  );
}
