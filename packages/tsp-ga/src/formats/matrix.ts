import { InputError, quote } from "@karakuri/core";
import { csvLine, headingKey, looksNumeric, type Row, type Table, withoutTitle } from "@karakuri/table";
import { cityCount, distanceOf } from "../distance.ts";
import { checkCost, checkCount, MOST_MATRIX_ROWS } from "../limits.ts";
import { allNames, type Problem } from "../problem.ts";

/** A line of a list has a name and two coordinates. */
const LIST_CELLS = 3;
const NO_WAY = /^(?:inf(?:inity)?|∞|null|none|nan|n\/?a|x|[-–—])$/i;
/** A saved matrix has its unit and the version of its layout in the corner. */
const UNIT_WORDS = { s: "seconds", m: "metres", cost: "cost" } as const;
const VERSION = "1";
const STAMP = /\(tsp-ga matrix (\w+)\)$/;
/** The apostrophe that keeps a spreadsheet from running a label. */
const FORMULA_GUARD = /^'(?=[-=+@－＝＋＠])/;

const isCost = (cell = ""): boolean => cell === "" || looksNumeric(cell) || NO_WAY.test(cell);

const countsUp = (cells: string[]): boolean =>
  cells.every((cell, i) => Number(cell) === Number(cells[0]) + i);

interface Shape {
  corner: string;
  columnLabels: string[] | undefined;
  hasRowLabels: boolean;
  body: Row[];
  /** The most costs in a row, or the labels above them. */
  width: number;
}

function shapeOf(table: Table): Shape {
  const rows = withoutTitle(table);
  const { cells: top } = rows[0];
  const below = rows.slice(1);
  const labelsAbove = top.slice(1).filter((cell) => !isCost(cell)).length;
  const hasHeader = 2 * labelsAbove >= Math.max(1, top.length - 1) || hasNumberedHeader(top, below);
  const body = hasHeader ? below : rows;
  const widest = body.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const hasRowLabels =
    2 * body.filter(({ cells }) => !isCost(cells[0])).length >= body.length ||
    (hasHeader && Math.max(widest, top.length) > body.length);
  // Among spaces, and as R writes tables, a header has no cell for the corner.
  const hasCorner = hasHeader && hasRowLabels && (top.length >= widest || top[0] === "");
  const columnLabels = hasHeader ? top.slice(hasCorner ? 1 : 0) : undefined;
  const width = columnLabels?.length ?? widest - (hasRowLabels ? 1 : 0);
  return { corner: hasCorner ? top[0] : "", columnLabels, hasRowLabels, body, width };
}

/** Numbers are labels if the first column repeats them, and the corner is no part of a diagonal. */
function hasNumberedHeader(top: string[], below: Row[]): boolean {
  if (below.length === 0) return false;
  if (top.length === below.length) return countsUp(top) && below[0].cells.length >= top.length;
  if (!top.slice(1).every((cell, i) => cell === below[i]?.cells[0])) return false;
  const counts = top.length > 3 && countsUp(top.slice(1));
  return looksNumeric(top[0]) ? false : counts || top[0] !== below[0].cells[1];
}

/** Whether a table with no coordinate headings is a matrix, if perhaps a faulty one, and not a list of places. */
export function looksLikeMatrix(table: Table): boolean {
  const { body, hasRowLabels, columnLabels, width } = shapeOf(table);
  const first = hasRowLabels ? 1 : 0;
  const labels = new Set(columnLabels);
  if (hasRowLabels && 2 * body.filter(({ cells }) => labels.has(cells[0])).length > body.length) return true;
  if (body.length === 0 || !body[0].cells.slice(first).every(isCost)) return false;
  if (body.length > LIST_CELLS && width > LIST_CELLS)
    return width === body.length || body[0].cells.length > LIST_CELLS;
  if (width !== body.length || (hasRowLabels && !columnLabels && width === 2)) return false;
  // Two or three places look much like two or three rows of costs, but for the diagonal.
  const diagonal = body.map(({ cells }, i) => cells[first + i] ?? "");
  if (diagonal.every((cell) => cell === diagonal[0] || Number(cell) === Number(diagonal[0]))) return true;
  if (columnLabels || hasRowLabels || width < LIST_CELLS || countsUp(body.map(({ cells }) => cells[0])))
    return false;
  throw new InputError(
    "may be a matrix or three places; give --input-format matrix or --input-format places",
  );
}

/** Reads a square table of costs, from row to column, or one triangle of it. Labels are optional on either side. */
export function readMatrix(table: Table): Problem {
  const { corner, columnLabels, hasRowLabels, body, width } = shapeOf(table);
  const size = body.length;
  checkCount(size, MOST_MATRIX_ROWS, "rows of costs");
  if (width !== size || size === 0) {
    const { line } = body.find(({ cells }) => cells.length - Number(hasRowLabels) !== size) ?? table.rows[0];
    throw new InputError(
      `has ${size} rows of ${width} costs; expected a square matrix, or columns lat and lon`,
      { line },
    );
  }
  const rowLabels = hasRowLabels ? body.map(({ cells }) => cells[0]) : undefined;
  const rows = columnLabels && rowLabels ? inOrderOf(columnLabels, body) : body;
  const matrix = readCosts(table, rows, hasRowLabels ? 1 : 0);
  const names = (columnLabels ?? rowLabels)?.map((label) => label.replace(FORMULA_GUARD, ""));
  return { costs: { metric: "matrix", matrix, size }, unit: unitOf(corner), names };
}

function inOrderOf(labels: string[], rows: Row[]): Row[] {
  const left = [...rows];
  return labels.map((label) => {
    const exact = left.findIndex(({ cells }) => cells[0] === label);
    const index =
      exact >= 0 ? exact : left.findIndex(({ cells }) => headingKey(cells[0]) === headingKey(label));
    if (index >= 0) return left.splice(index, 1)[0];
    throw new InputError(
      `has a column ${quote(label)} but no such row; expected the same labels on both sides`,
      {
        line: left[0].line,
      },
    );
  });
}

function readCosts({ numbers }: Table, rows: Row[], first: number): Float64Array {
  const size = rows.length;
  const cellAt = (from: number, to: number): string => rows[from].cells[first + to] ?? "";
  const isBlank = (isIn: (from: number, to: number) => boolean): boolean =>
    rows.every((_, from) => rows.every((_, to) => !isIn(from, to) || cellAt(from, to) === ""));
  const isTriangle = size > 1 && (isBlank((from, to) => from < to) || isBlank((from, to) => from > to));
  // A triangle that leaves out its diagonal would otherwise be read one place short.
  const odd = isTriangle ? rows.find((_, i) => numbers.parse(cellAt(i, i), rows[i].line) > 0) : undefined;
  if (odd)
    throw new InputError("has a cost on the diagonal; a triangle needs 0 or nothing there", {
      line: odd.line,
    });
  const matrix = new Float64Array(size * size);
  for (const [from, row] of rows.entries()) {
    const place = { line: row.line };
    const count = row.cells.findLastIndex(Boolean) + 1 - first;
    if (count > size) throw new InputError(`has ${count} costs; expected ${size}`, place);
    for (let to = 0; to < size; to++) {
      if (to === from) continue;
      const cell = cellAt(from, to) || (isTriangle ? cellAt(to, from) : "");
      const cost = NO_WAY.test(cell) ? Infinity : numbers.parse(cell, row.line);
      if (Number.isNaN(cost)) {
        const found = cell === "" ? "empty" : quote(cell);
        throw new InputError(
          `cost ${to + 1} is ${found}; expected a number, or inf where there is no way`,
          place,
        );
      }
      matrix[from * size + to] = checkCost(cost, place);
    }
  }
  return matrix;
}

function unitOf(corner: string): Problem["unit"] {
  const version = STAMP.exec(corner)?.[1] ?? VERSION;
  if (version !== VERSION)
    throw new InputError(`is a saved matrix of version ${version}; expected ${VERSION}`);
  return (["s", "m"] as const).find((unit) => UNIT_WORDS[unit] === headingKey(corner)) ?? "cost";
}

/** A problem's costs as labelled CSV, a line at a time. `readProblem` reads it back. */
export function* toMatrixCsv(problem: Problem): Generator<string> {
  checkCount(cityCount(problem.costs), MOST_MATRIX_ROWS, "places for a matrix");
  const distance = distanceOf(problem.costs);
  const names = allNames(problem);
  yield csvLine([`${UNIT_WORDS[problem.unit]} (tsp-ga matrix ${VERSION})`, ...names]);
  for (const [from, name] of names.entries()) {
    const costs = names.map((_, to) => (from === to ? 0 : distance(from, to)));
    yield csvLine([name, ...costs.map((cost) => (cost === Infinity ? "inf" : cost))]);
  }
}
