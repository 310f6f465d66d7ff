import { InputError } from "@karakuri/core";
import type { Row } from "../row.ts";
import type { Table } from "../table.ts";
import { type CellTest, dataColumns, SAMPLE_ROWS } from "./cells.ts";
import { headingKey } from "./headings.ts";

const TOTAL =
  /^(?:(?:grand|sub)?totals?|totale|totaal|all|sum|summe|somme|suma|gesamt(?:summe)?|итого|[合総小]?計|[合总]计|합계)$/;
const MEAN = /^(?:average|avg|mean|mittelwert|moyenne|平均)$/;
/** Such as `North Total`, `Total: 12 stops` or `1月 合計`. Shops are called `Total Fitness` too. */
const MENTIONS_TOTAL = /^(?:sub-?)?total\b|\btotal$|[合総小]\s*計$/i;
/** As a workbook has it when a program wrote the formula, and no spreadsheet has worked it out. */
const SUM_FORMULA = /^=(?:SUM|SUBTOTAL|AVERAGE)\(/i;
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

/** A cell's value, or NaN. One with two readings is for its reader to refuse, which may have no use for it. */
function valueAt({ cells, line }: Row, column: number, { numbers }: Table): number {
  try {
    return numbers.parse(cells[column] ?? "", line);
  } catch (error) {
    if (error instanceof InputError) return Number.NaN;
    throw error;
  }
}

/** The sums of some rows, by which to judge the row below them. */
class Tally {
  count = 0;
  private readonly columns: { index: number; sum: number; isFull: boolean }[];

  constructor(
    private readonly table: Table,
    private readonly isData: CellTest,
    columns: number[],
  ) {
    this.columns = columns.map((index) => ({ index, sum: 0, isFull: true }));
  }

  add(row: Row): void {
    this.count++;
    for (const column of this.columns) {
      column.sum += valueAt(row, column.index, this.table) || 0;
      column.isFull &&= Boolean(row.cells[column.index]);
    }
  }

  /**
   * Whether a row sums these up. Sums speak for it, and so do blanks under data; other figures and words speak
   * against it. A plain `Total` at the end needs a majority, and any other row two cells and no objection.
   *
   * @param label The column of its label, or -1.
   */
  isSummedBy(row: Row, label: number, isPlainClosing: boolean): boolean {
    const { cells } = row;
    const divisor = divisorOf(cells[label] ?? "", this.count) ?? 1;
    const isWord = (cell: string, i: number): boolean =>
      cell !== "" && i !== label && !this.isData(cell) && !SUM_FORMULA.test(cell);
    let [sums, blanks, against] = [0, 0, cells.filter(isWord).length];
    for (const { index, sum, isFull } of this.columns) {
      if (index === label) continue;
      if (!cells[index]) blanks += Number(isFull);
      else if (isWord(cells[index], index)) return false;
      else if (SUM_FORMULA.test(cells[index])) sums++;
      else if (!isNear(valueAt(row, index, this.table), sum / divisor)) against++;
      // In front of the label it may be a rank, and 3 is the sum of 1 and 2.
      else if (index > label && sum !== 0) sums++;
    }
    if (isPlainClosing) return this.count > 0 && sums + blanks > against;
    // The sum of one row may be that row again.
    return against === 0 && sums > 0 && sums + blanks > 1 && this.count + blanks > 1;
  }
}

/** Leaves out the rows that sum up all those above them, or those since the last such row. */
export function withoutTotals(rows: Row[], table: Table, isData: CellTest): Row[] {
  const closingFrom = rows.findLastIndex(({ cells }) => !cells.some(isClosingLabel)) + 1;
  const labelOf = ({ cells }: Row, i: number): number =>
    cells.findIndex((cell) => (i < closingFrom ? MENTIONS_TOTAL.test(cell) : isClosingLabel(cell)));
  // Often the last row has only the sums, and nothing where the others have their names.
  const lacksName = ({ cells }: Row, i: number): boolean =>
    i === rows.length - 1 && !cells[0] && rows.every((row, j) => j === i || row.cells[0]);
  const isCandidate = (row: Row, i: number): boolean => labelOf(row, i) >= 0 || lacksName(row, i);
  if (!rows.some(isCandidate)) return rows;

  const columns = dataColumns(
    rows.slice(0, SAMPLE_ROWS).filter((row, i) => !isCandidate(row, i)),
    isData,
  );
  const whole = new Tally(table, isData, columns);
  let section = new Tally(table, isData, columns);
  return rows.filter((row, i) => {
    const isTotal =
      isCandidate(row, i) &&
      (whole.isSummedBy(row, labelOf(row, i), i >= closingFrom) ||
        section.isSummedBy(row, labelOf(row, i), false));
    if (isTotal) {
      table.onWarning?.(`left out line ${row.line}, which sums up the others`);
      section = new Tally(table, isData, columns);
    } else for (const tally of [whole, section]) tally.add(row);
    return !isTotal;
  });
}
