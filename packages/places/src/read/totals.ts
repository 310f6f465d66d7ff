import { headingKey, type NumberReader, type Row } from "@karakuri/table";

const TOTAL = /^(?:(?:grand)?totals?|sum|summe|gesamt|[合総]?計)$/;
const MEAN = /^(?:average|mean|平均)$/;
/** A spreadsheet saves its figures rounded as it shows them. */
const TOLERANCE = 0.01;

export const isTotal = (cell: string): boolean => TOTAL.test(headingKey(cell));
const isMean = (cell: string): boolean => MEAN.test(headingKey(cell));
const isNear = (value: number, wanted: number): boolean =>
  Math.abs(value - wanted) <= TOLERANCE * Math.abs(wanted);

/**
 * Leaves out a spreadsheet's closing rows of totals and means. A place may be called Total too, so each
 * coordinate must be blank or agree with the rows above.
 */
export function withoutTotals(
  rows: Row[],
  columns: number[],
  numbers: NumberReader,
  onWarning: ((message: string) => void) | undefined,
): Row[] {
  const count = rows.findLastIndex(({ cells }) => !cells.some((cell) => isTotal(cell) || isMean(cell))) + 1;
  if (count < 2 || count === rows.length) return rows;
  const places = rows.slice(0, count);
  const valueAt = ({ cells, line }: Row, column: number): number => numbers.parse(cells[column] ?? "", line);
  const sums = columns.map((column) => places.reduce((sum, row) => sum + valueAt(row, column), 0));
  for (const row of rows.slice(count)) {
    const divisor = row.cells.some(isMean) ? count : 1;
    const sumsUp = columns.every(
      (column, i) => !row.cells[column] || isNear(valueAt(row, column), sums[i] / divisor),
    );
    if (sumsUp) onWarning?.(`left out line ${row.line}, which sums up the others`);
    else places.push(row);
  }
  return places;
}

/** Whether the last column of a square matrix, by its label and its figures, holds the totals of the rest. */
export function endsInTotals(matrix: Float64Array, labels: string[]): boolean {
  const size = labels.length;
  if (size < 4 || !isTotal(labels[size - 1])) return false;
  return labels.slice(0, -1).every((_, from) => {
    const costs = matrix.subarray(from * size, (from + 1) * size - 1);
    const sum = costs.reduce((so, cost) => (cost < Infinity ? so + cost : so), 0);
    return isNear(matrix[(from + 1) * size - 1], sum);
  });
}
