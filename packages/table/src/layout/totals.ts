import type { Row } from "../row.ts";
import type { Table } from "../table.ts";
import { type CellTest, dataColumns } from "./cells.ts";
import { headingKey } from "./headings.ts";

const TOTAL =
  /^(?:(?:grand|sub)?totals?|totale|totaal|all|sum|summe|somme|suma|gesamt(?:summe)?|итого|[合総小]?計|[合总]计|합계)$/;
const MEAN = /^(?:average|avg|mean|mittelwert|moyenne|平均)$/;
/** A spreadsheet saves its figures rounded as it shows them. */
const TOLERANCE = 0.01;

/** What the sum of `count` figures is divided by in a row with this label, if it is that of a total or a mean. */
function divisorOf(label: string, count: number): number | undefined {
  const key = headingKey(label);
  return TOTAL.test(key) ? 1 : MEAN.test(key) ? count : undefined;
}

export const isClosingLabel = (cell: string): boolean => divisorOf(cell, 1) !== undefined;

const isNear = (value: number, wanted: number): boolean =>
  Math.abs(value - wanted) <= TOLERANCE * Math.abs(wanted);

/** Whether a matrix's last row or column, by its label and its figures, gives the totals or means of `count` others. */
export function sumsUp(
  label: string,
  figures: ArrayLike<number>,
  sums: ArrayLike<number>,
  count: number,
): boolean {
  const divisor = divisorOf(label, count);
  return divisor !== undefined && Array.from(figures).every((figure, i) => isNear(figure, sums[i] / divisor));
}

/**
 * Leaves out a table's closing rows of totals and means. A place or a cable may be called Total too, so more
 * of the row's cells must speak for it, by being a sum or a blank under data, than against it.
 */
export function withoutTotals(rows: Row[], table: Table, isData: CellTest): Row[] {
  const count = rows.findLastIndex(({ cells }) => !cells.some(isClosingLabel)) + 1;
  if (count === 0 || count === rows.length) return rows;
  const kept = rows.slice(0, count);
  const valueAt = ({ cells, line }: Row, column: number): number =>
    table.numbers.parse(cells[column] ?? "", line);
  const columns = dataColumns(kept, isData).map((index) => ({
    index,
    sum: kept.reduce((sum, row) => sum + (valueAt(row, index) || 0), 0),
    isFull: kept.every(({ cells }) => cells[index]),
  }));

  function closes(row: Row): boolean {
    const label = row.cells.findIndex(isClosingLabel);
    const divisor = divisorOf(row.cells[label], count) ?? 1;
    let votes = -row.cells.filter((cell, i) => cell && i !== label && !isData(cell)).length;
    for (const { index, sum, isFull } of columns) {
      if (index === label) continue;
      if (!row.cells[index]) votes += Number(isFull);
      else if (!isData(row.cells[index])) return false;
      else if (!isNear(valueAt(row, index), sum / divisor)) votes--;
      // In front of the label it may be a rank, and 3 is the sum of 1 and 2.
      else if (index > label && sum !== 0) votes++;
    }
    return votes > 0;
  }

  for (const row of rows.slice(count)) {
    if (closes(row)) table.onWarning?.(`left out line ${row.line}, which sums up the others`);
    else kept.push(row);
  }
  return kept;
}
