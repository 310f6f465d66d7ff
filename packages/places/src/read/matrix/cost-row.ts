import { looksNumeric, type NumberReader, type Row } from "@karakuri/table";

const NO_WAY = /^(?:inf(?:inity)?|∞|null|none|nan|n\/?a|x|[-–—])$/i;

export const isNoWay = (cell: string): boolean => NO_WAY.test(cell.normalize("NFKC"));

export const isCost = (cell: string): boolean => cell === "" || looksNumeric(cell) || isNoWay(cell);

/** A row of a matrix: a table's own, or a packed one. */
export interface CostRow {
  cells: Pick<string[], "length" | "at">;
  line: number;
  /** In a packed row, each cell's cost, or a negative number where its text must be looked at. */
  costs?: Float64Array;
}

/** Keeps a row's numbers as doubles, in a fraction of the memory of their text. The first cell may be a label. */
export function packRow({ cells, line }: Row, numbers: NumberReader): CostRow {
  const costs = new Float64Array(cells.length);
  const codes = new Map<string, number>();
  for (let column = 0; column < cells.length; column++) {
    const cell = cells[column];
    const cost = column === 0 || cell === "" ? Number.NaN : numbers.parse(cell, line);
    if (!(cost >= 0) && !codes.has(cell)) codes.set(cell, ~codes.size);
    costs[column] = cost >= 0 ? cost : (codes.get(cell) ?? 0);
  }
  return { cells: cellsOf(costs, [...codes.keys()]), line, costs };
}

function cellsOf(costs: Float64Array, words: string[]): CostRow["cells"] {
  return {
    length: costs.length,
    at: (column) => (costs[column] < 0 ? words[~costs[column]] : costs[column]?.toString()),
  };
}

export function widestOf(rows: CostRow[]): number {
  return rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
}

/** A cell's text, which is empty past the end of the row. */
export function cellAt({ cells }: CostRow, column: number): string {
  return cells.at(column) ?? "";
}

/** A cell's value, or NaN if it is no number. */
export function numberAt(row: CostRow, column: number, numbers: NumberReader): number {
  const cost = row.costs?.[column] ?? -1;
  return cost >= 0 ? cost : numbers.parse(cellAt(row, column), row.line);
}
