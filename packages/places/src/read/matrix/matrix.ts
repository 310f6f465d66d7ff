import { checkLimit, InputError, quote } from "@karakuri/core";
import {
  headingKey,
  isClosingLabel,
  looksNumeric,
  type NumberReader,
  sumsUp,
  type Table,
} from "@karakuri/table";
import type { Costs, Measure } from "../../costs/costs.ts";
import { checkCost, MOST_MATRIX_ROWS } from "../../limits.ts";
import { type Network, networkOfMatrix } from "../../network.ts";
import { type Matrix, matrixWeights } from "../../weights.ts";
import { EVERYDAY_UNITS } from "../../write/matrix.ts";
import { type CostRow, cellAt, isNoWay, numberAt } from "./cost-row.ts";
import { checkNotPadded, type Shape, shapeOf } from "./matrix-shape.ts";
import { savedLayout } from "./saved.ts";

/**
 * Reads a square table of costs, from row to column, or one triangle of it. Labels are optional on either side.
 *
 * @param rest Any rows after those of the table.
 */
export function readMatrix(table: Table, rest: CostRow[] = []): Network {
  const shape = shapeOf(table, rest);
  const saved = savedLayout(shape, table.numbers);
  if (!saved) {
    const { matrix, names } = readSquare(table, withoutTotals(shape, table), shape.width);
    return networkOfMatrix(matrix, measureOf(shape.corner), names);
  }
  const costs: Costs = { credit: saved.credit };
  for (const block of saved.blocks)
    Object.assign(costs, savedCosts(block.corner, readSquare(table, block, shape.width).matrix));
  return { places: saved.placesOf(inOrderOf(saved.names, saved.blocks[0].body)), costs };
}

function measureOf(corner: string): Measure {
  return (["seconds", "metres"] as const).find((measure) => measure === headingKey(corner)) ?? "cost";
}

/** A block of a saved matrix, in seconds or metres whatever it was saved in. */
function savedCosts(corner: string, matrix: Matrix): Costs {
  const [measure, unit] =
    Object.entries(EVERYDAY_UNITS).find(([, { name }]) => name === headingKey(corner)) ?? [];
  if (!measure || !unit) return { [measureOf(corner)]: matrix };
  const costs = matrix.matrix;
  for (let i = 0; i < costs.length; i++) costs[i] = Math.round(10 * unit.size * costs[i]) / 10;
  return { [measure]: matrix };
}

/** @param mostCells How many cells a row may have besides its label. Those past the square are not read. */
function readSquare(table: Table, shape: Shape, mostCells: number): { matrix: Matrix; names?: string[] } {
  const { columnLabels, hasRowLabels, body, width } = shape;
  const size = body.length;
  const first = hasRowLabels ? 1 : 0;
  checkLimit(size, MOST_MATRIX_ROWS, "rows of costs");
  if (width !== size || size === 0) {
    const { line } = body.find(({ cells }) => cells.length - first !== size) ?? table.rows[0];
    throw new InputError(
      `has ${size} rows of ${width} costs; expected a square matrix, or columns lat and lon`,
      { line },
    );
  }
  for (const row of body) {
    let count = row.cells.length - first;
    while (count > mostCells && cellAt(row, first + count - 1) === "") count--;
    if (count > mostCells) throw new InputError(`has ${count} costs; expected ${size}`, { line: row.line });
  }
  checkNotPadded(shape);
  const rowLabels = hasRowLabels ? body.map((row) => cellAt(row, 0)) : undefined;
  const rows = columnLabels && rowLabels ? inOrderOf(columnLabels, body) : body;
  return { matrix: readCosts(table.numbers, rows, first), names: columnLabels ?? rowLabels };
}

/** Leaves out a last column of totals, and a last row of them that came too late for `layOut`. */
function withoutTotals(shape: Shape, { numbers, onWarning }: Table): Shape {
  const { columnLabels, hasRowLabels, body } = shape;
  if (!columnLabels || !hasRowLabels) return shape;
  const last = columnLabels.length - 1;
  const hasClosingRow = isClosingLabel(cellAt(body[body.length - 1] ?? { cells: [] }, 0));
  const rows = hasClosingRow ? body.slice(0, -1) : body;
  if (rows.length === columnLabels.length) return { ...shape, body: rows };
  if (rows.length !== last || last < 2 || !isClosingLabel(columnLabels[last])) return shape;
  const figureAt = (row: CostRow, column: number): number => numberAt(row, 1 + column, numbers) || 0;
  const sums = rows.map((row) => rows.reduce((sum, _, column) => sum + figureAt(row, column), 0));
  const figures = rows.map((row) => figureAt(row, last));
  if (!sumsUp(columnLabels[last], figures, sums, last)) return shape;
  onWarning?.("left out the last column, which sums up the others");
  return { ...shape, columnLabels: columnLabels.slice(0, -1), body: rows, width: last };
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
        line: left[0]?.line,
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
  const read = (row: CostRow, to: number): number => {
    const cost = numberAt(row, first + to, numbers);
    return Number.isNaN(cost) ? noWay(cellAt(row, first + to), to, row) : checkCost(cost, { line: row.line });
  };
  // The diagonal is not used, but text that only some of it has is a slip, and may have shifted its row.
  const diagonal = rows.map((row, i) => cellAt(row, first + i));
  if (new Set(diagonal).size > 1) {
    for (const [i, row] of rows.entries()) if (diagonal[i] !== "" && !looksNumeric(diagonal[i])) read(row, i);
  }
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
