import { checkLimit, InputError, quote } from "@karakuri/core";
import { headingKey, type NumberReader, type Table } from "@karakuri/table";
import type { Measure } from "../../costs/costs.ts";
import { checkCost, MOST_MATRIX_ROWS } from "../../limits.ts";
import { type Network, networkOfMatrix } from "../../network.ts";
import { type Matrix, matrixWeights } from "../../weights.ts";
import { endsInTotals } from "../totals.ts";
import { type CostRow, cellAt, numberAt } from "./cost-row.ts";
import { checkNotPadded, isNoWay, STAMP, shapeOf } from "./matrix-shape.ts";

/** A saved matrix has its unit and the version of its layout in the corner. */
const VERSION = "1";
/** The apostrophe that keeps a spreadsheet from running a label. */
export const FORMULA_GUARD = /^'(?=[-=+@－＝＋＠])/;

/**
 * Reads a square table of costs, from row to column, or one triangle of it. Labels are optional on either side.
 *
 * @param rest Any rows after those of the table.
 */
export function readMatrix(
  table: Table,
  onWarning?: (message: string) => void,
  rest: CostRow[] = [],
): Network {
  const shape = shapeOf(table, rest);
  const { corner, columnLabels, hasRowLabels, body, width } = shape;
  const size = body.length;
  checkLimit(size, MOST_MATRIX_ROWS, "rows of costs");
  if (width !== size || size === 0) {
    const { line } = body.find(({ cells }) => cells.length - Number(hasRowLabels) !== size) ?? table.rows[0];
    throw new InputError(
      `has ${size} rows of ${width} costs; expected a square matrix, or columns lat and lon`,
      { line },
    );
  }
  checkNotPadded(shape);
  const rowLabels = hasRowLabels ? body.map((row) => cellAt(row, 0)) : undefined;
  const rows = columnLabels && rowLabels ? inOrderOf(columnLabels, body) : body;
  const matrix = readCosts(table.numbers, rows, hasRowLabels ? 1 : 0);
  const names = (columnLabels ?? rowLabels)?.map((label) => label.replace(FORMULA_GUARD, ""));
  const measure = measureOf(corner);
  if (!names || !endsInTotals(matrix.matrix, names)) return networkOfMatrix(matrix, measure, names);
  onWarning?.("left out the last row and column, which sum up the others");
  const inner = matrixWeights((from, to) => matrix.matrix[from * size + to], size - 1);
  return networkOfMatrix(inner, measure, names.slice(0, -1));
}

function inOrderOf(labels: string[], rows: CostRow[]): CostRow[] {
  const left = [...rows];
  return labels.map((label) => {
    const exact = left.findIndex((row) => cellAt(row, 0) === label);
    if (exact >= 0) return left.splice(exact, 1)[0];
    const loose = left.filter((row) => headingKey(cellAt(row, 0)) === headingKey(label));
    if (loose.length === 1) return left.splice(left.indexOf(loose[0]), 1)[0];
    throw new InputError(
      `has a column ${quote(label)} but no such row; expected the same labels on both sides`,
      {
        line: left[0].line,
      },
    );
  });
}

type Half = (from: number, to: number) => boolean;

/** The half of a matrix that is left empty, if it is a triangle. */
function emptyHalf(numbers: NumberReader, rows: CostRow[], first: number): Half | undefined {
  const halves: Half[] = rows.length > 1 ? [(from, to) => from < to, (from, to) => from > to] : [];
  const half = halves.find((isIn) =>
    rows.every((row, from) => rows.every((_, to) => !isIn(from, to) || cellAt(row, first + to) === "")),
  );
  // A triangle that leaves out its diagonal would otherwise be read one place short.
  const odd = half && rows.find((row, i) => numberAt(row, first + i, numbers) > 0);
  if (!odd) return half;
  throw new InputError("has a cost on the diagonal; a triangle needs 0 or nothing there", { line: odd.line });
}

function readCosts(numbers: NumberReader, rows: CostRow[], first: number): Matrix {
  const size = rows.length;
  const isEmpty = emptyHalf(numbers, rows, first);
  for (const row of rows) {
    let count = row.cells.length - first;
    while (count > size && cellAt(row, first + count - 1) === "") count--;
    if (count > size) throw new InputError(`has ${count} costs; expected ${size}`, { line: row.line });
  }
  const read = (row: CostRow, to: number): number => {
    const cost = numberAt(row, first + to, numbers);
    return Number.isNaN(cost) ? noWay(cellAt(row, first + to), to, row) : checkCost(cost, { line: row.line });
  };
  return matrixWeights(
    (from, to) => (isEmpty?.(from, to) ? read(rows[to], from) : read(rows[from], to)),
    size,
  );
}

/** The cost of a cell that is no number. */
function noWay(cell: string, column: number, { line }: CostRow): number {
  if (isNoWay(cell)) return Infinity;
  const found = cell === "" ? "empty" : quote(cell);
  throw new InputError(`cost ${column + 1} is ${found}; expected a number, or inf where there is no way`, {
    line,
  });
}

function measureOf(corner: string): Measure {
  const version = STAMP.exec(corner)?.[1] ?? VERSION;
  if (version !== VERSION)
    throw new InputError(`is a saved matrix of version ${version}; expected ${VERSION}`);
  return (["seconds", "metres"] as const).find((measure) => measure === headingKey(corner)) ?? "cost";
}
