import { checkLimit, InputError, quote } from "@karakuri/core";
import { isNumbering, layOut, parseTable, type Row, type Table, type TableOptions } from "@karakuri/table";
import { type Grid, MAX_DEPTH, MAX_SIDE } from "../puzzle.ts";

/** A depth as a spreadsheet or NumPy may write it: `4`, `4.0`, `4.000e+00`. */
const DEPTH = /^\d([.,]0+)?(e\+?0+)?$/i;
/** Fewer rising depths than this are no sign of numbering. */
const MIN_NUMBERED = 4;

/** Under an empty corner, the first row and column are labels. */
function hasCorner({ cells: [corner, ...headings] }: Row): boolean {
  return corner === "" && (isNumbering(headings) || headings.every((cell) => /^\p{L}/u.test(cell)));
}

/** With no corner to tell, numbering could be depths. */
function checkUnnumbered(rows: Row[], { header }: Table): void {
  const [{ cells, line }] = rows;
  const mayBeLabels = (edge: string[]): boolean => edge.length >= MIN_NUMBERED && isNumbering(edge);
  if (!header && mayBeLabels(cells))
    throw new InputError("this row may number the columns; give --header yes or --header no", { line });
  if (cells.length > 1 && mayBeLabels(rows.map((row) => row.cells[0]))) {
    const advice = "remove it, or if it is depths, write them run together";
    throw new InputError(`the first column may number the rows; ${advice}`, { line });
  }
}

function readRow({ cells: written, line }: Row, isLabelled: boolean): number[] {
  const cells = written.slice(Number(isLabelled)).map((cell) => cell.normalize("NFKC"));
  const depths = cells.length === 1 && !DEPTH.test(cells[0]) ? [...cells[0]] : cells;
  checkLimit(depths.length, MAX_SIDE, "cells in a row", { line });
  return depths.map((cell, x) => {
    if (DEPTH.test(cell)) return Number(cell[0]);
    throw new InputError(`the depth at x = ${x} is ${quote(cell)}; expected 0 to ${MAX_DEPTH}`, { line });
  });
}

/** Rows of digits, run together or a digit a cell. */
export function wallIn(table: Table): Grid {
  const isHeader = (row: Row): boolean => {
    const below = hasCorner(row) ? table.rows.slice(table.rows.indexOf(row) + 1) : [];
    return below.length > 0 && isNumbering(below.map(({ cells }) => cells[0]));
  };
  const { rows, isKnown } = layOut(table, { isHeader });
  if (!rows.some(({ cells }) => /\p{Nd}/u.test(cells.join(""))))
    throw new InputError("found no wall; expected rows of digits, such as 6642222");
  if (!isKnown) checkUnnumbered(rows, table);
  checkLimit(rows.length, MAX_SIDE, "rows");
  const wall = rows.map((row) => readRow(row, isKnown));
  const ragged = wall.findIndex((row) => row.length !== wall[0].length);
  if (ragged < 0) return wall;
  const fault = `the row has ${wall[ragged].length} cells; expected ${wall[0].length}, like the first`;
  throw new InputError(fault, { line: rows[ragged].line });
}

/** Reads rows of digits, run together or parted as in a table. A title or headings above them are skipped. */
export function parseWall(text: string, options: TableOptions = {}): Grid {
  return wallIn(parseTable(text, options));
}
