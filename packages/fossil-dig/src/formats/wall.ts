import { InputError, quote } from "@karakuri/core";
import { looksNumeric, parseTable, type Row } from "@karakuri/table";
import { type Grid, MAX_DEPTH, MAX_SIDE } from "../puzzle.ts";

/** A depth as a spreadsheet or NumPy may write it: `4`, `4.0`, `4.000e+00`. */
const DEPTH = /^\d([.,]0+)?(e\+?0+)?$/i;

/** A row with a fault in it, such as `o642` or `NaN,4,2`, must not pass for a title. */
function isHeading({ cells }: Row): boolean {
  if (cells.filter(looksNumeric).length > 1) return false;
  const text = cells.join(" ");
  const namesColumns = cells.length > 1 && cells.every((cell) => /^\p{L}/u.test(cell));
  return namesColumns || (/\p{L}{3}|\p{Lo}/u.test(text) && !/^\d/.test(text));
}

/** Fewer rising depths than this are no sign of a header. */
const MIN_NUMBERED_COLUMNS = 4;

/** Whether a row is `0,1,2,3` or `1,2,3,4`, as pandas and people head their columns. */
function countsColumns({ cells }: Row): boolean {
  const countsFrom = (first: number): boolean => cells.every((cell, x) => cell === String(first + x));
  return cells.length >= MIN_NUMBERED_COLUMNS && (countsFrom(0) || countsFrom(1));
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
  const body = rows.slice(start);
  if (countsColumns(body[0])) {
    throw new InputError(
      "this row may number the columns; remove it, or if it is depths, write them run together",
      { line: body[0].line },
    );
  }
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
