import { InputError, quote } from "@karakuri/core";
import { csvLine, headingKey, type Row, type Table } from "@karakuri/table";
import { cityCount, distanceOf, tabulate } from "../distance.ts";
import { checkCost, checkCount, MOST_MATRIX_ROWS } from "../limits.ts";
import { allNames, type Problem } from "../problem.ts";
import { checkNotPadded, NO_WAY, STAMP, shapeOf } from "./matrix-shape.ts";
import { endsInTotals } from "./totals.ts";

/** A saved matrix has its unit and the version of its layout in the corner. */
const UNIT_WORDS = { s: "seconds", m: "metres", cost: "cost" } as const;
const VERSION = "1";
/** The apostrophe that keeps a spreadsheet from running a label. */
export const FORMULA_GUARD = /^'(?=[-=+@－＝＋＠])/;

/** Reads a square table of costs, from row to column, or one triangle of it. Labels are optional on either side. */
export function readMatrix(table: Table, onWarning?: (message: string) => void): Problem {
  const shape = shapeOf(table);
  const { corner, columnLabels, hasRowLabels, body, width } = shape;
  const size = body.length;
  checkCount(size, MOST_MATRIX_ROWS, "rows of costs");
  if (width !== size || size === 0) {
    const { line } = body.find(({ cells }) => cells.length - Number(hasRowLabels) !== size) ?? table.rows[0];
    throw new InputError(
      `has ${size} rows of ${width} costs; expected a square matrix, or columns lat and lon`,
      { line },
    );
  }
  checkNotPadded(shape);
  const rowLabels = hasRowLabels ? body.map(({ cells }) => cells[0]) : undefined;
  const rows = columnLabels && rowLabels ? inOrderOf(columnLabels, body) : body;
  const matrix = readCosts(table, rows, hasRowLabels ? 1 : 0);
  const names = (columnLabels ?? rowLabels)?.map((label) => label.replace(FORMULA_GUARD, ""));
  const unit = unitOf(corner);
  if (!names || !endsInTotals(matrix, names))
    return { costs: { metric: "matrix", matrix, size }, unit, names };
  onWarning?.("left out the last row and column, which sum up the others");
  const inner = tabulate((from, to) => matrix[from * size + to], size - 1);
  return { costs: { metric: "matrix", matrix: inner, size: size - 1 }, unit, names: names.slice(0, -1) };
}

function inOrderOf(labels: string[], rows: Row[]): Row[] {
  const left = [...rows];
  return labels.map((label) => {
    const exact = left.findIndex(({ cells }) => cells[0] === label);
    if (exact >= 0) return left.splice(exact, 1)[0];
    const loose = left.filter(({ cells }) => headingKey(cells[0]) === headingKey(label));
    if (loose.length === 1) return left.splice(left.indexOf(loose[0]), 1)[0];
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
      const cost = numbers.parse(cell, row.line);
      matrix[from * size + to] = Number.isNaN(cost) ? noWay(cell, to, row) : checkCost(cost, place);
    }
  }
  return matrix;
}

/** The cost of a cell that is no number. */
function noWay(cell: string, column: number, { line }: Row): number {
  if (NO_WAY.test(cell)) return Infinity;
  const found = cell === "" ? "empty" : quote(cell);
  throw new InputError(`cost ${column + 1} is ${found}; expected a number, or inf where there is no way`, {
    line,
  });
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
