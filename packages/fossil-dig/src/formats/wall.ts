import { InputError, quote } from "@karakuri/core";
import { isNumbering, looksNumeric, parseTable, type Row } from "@karakuri/table";
import { type Grid, MAX_DEPTH, MAX_SIDE } from "../puzzle.ts";

/** A depth as a spreadsheet or NumPy may write it: `4`, `4.0`, `4.000e+00`. */
const DEPTH = /^\d([.,]0+)?(e\+?0+)?$/i;

/** A row with a fault in it, such as `o642` or `NaN,4,2`, must not pass for a title. */
function isHeading({ cells }: Row): boolean {
  // A header with an empty corner stays, to show that the rows have labels.
  const hasCorner = cells[0] === "" && cells.length > 2 && cells.slice(1).every(Boolean);
  if (hasCorner || cells.filter(looksNumeric).length > 1) return false;
  const text = cells.join(" ");
  const namesColumns = cells.length > 1 && cells.every((cell) => /^\p{L}/u.test(cell));
  return namesColumns || (/\p{L}{3}|\p{Lo}/u.test(text) && !/^\d/.test(text));
}

/** Fewer rising depths than this are no sign of numbering. */
const MIN_NUMBERED = 4;

/** Under an empty corner, the first row and column are labels. Without one, numbering could be depths. */
function withoutLabels(rows: Row[]): Row[] {
  const [{ cells, line }, ...others] = rows;
  const [corner, ...headings] = cells;
  const namesColumns = isNumbering(headings) || headings.every((cell) => /^\p{L}/u.test(cell));
  if (corner === "" && namesColumns && others.length > 0 && isNumbering(others.map((row) => row.cells[0])))
    return others.map((row) => ({ ...row, cells: row.cells.slice(1) }));
  const mayBeLabels = (edge: string[]): boolean => edge.length >= MIN_NUMBERED && isNumbering(edge);
  const doubt = (edge: string): InputError =>
    new InputError(`${edge}; remove it, or if it is depths, write them run together`, { line });
  if (mayBeLabels(cells)) throw doubt("this row may number the columns");
  if (cells.length > 1 && mayBeLabels(rows.map((row) => row.cells[0])))
    throw doubt("the first column may number the rows");
  return rows;
}

function readRow({ cells, line }: Row): number[] {
  const depths = cells.length === 1 && !DEPTH.test(cells[0]) ? [...cells[0]] : cells;
  if (depths.length > MAX_SIDE)
    throw new InputError(`the row has ${depths.length} cells; the limit is ${MAX_SIDE}`, { line });
  return depths.map((cell, x) => {
    if (DEPTH.test(cell)) return Number(cell[0]);
    throw new InputError(`the depth at x = ${x} is ${quote(cell)}; expected 0 to ${MAX_DEPTH}`, { line });
  });
}

/** Reads rows of digits, run together or parted as in a table. A title or headings above them are skipped. */
export function parseWall(text: string): Grid {
  const { rows } = parseTable(text.normalize("NFKC").replace(/\r\n?/g, "\n"));
  const start = rows.findIndex((row) => !isHeading(row));
  if (start < 0) throw new InputError("found no wall; expected rows of digits, such as 6642222");
  const body = withoutLabels(rows.slice(start));
  if (body.length > MAX_SIDE)
    throw new InputError(`the wall has ${body.length} rows; the limit is ${MAX_SIDE}`);
  const wall = body.map(readRow);
  const ragged = wall.findIndex((row) => row.length !== wall[0].length);
  if (ragged < 0) return wall;
  throw new InputError(
    `the row has ${wall[ragged].length} cells; expected ${wall[0].length}, like the first`,
    {
      line: body[ragged].line,
    },
  );
}
