import { type Comment, type Row, usualWidth } from "../row.ts";
import type { Table } from "../table.ts";
import { SPACES } from "../text/split.ts";
import { type CellTest, dataColumns, SAMPLE_ROWS } from "./cells.ts";

/**
 * The lines that begin `# ` and yet are rows of a table's columns, such as `# 1 Pizza,48.9,2.3`.
 *
 * @param sample Rows of data, which show what the columns hold.
 */
export function rowsAmongComments(comments: Comment[], sample: Row[], table: Table, isData: CellTest): Row[] {
  if (comments.length === 0 || table.delimiter === SPACES) return [];
  const model = (sample.length > 0 ? sample : comments).slice(0, SAMPLE_ROWS);
  const { width } = usualWidth(model.map(({ cells }) => cells.length));
  const columns = dataColumns(model, isData);
  if (width < 2 || columns[0] === 0) return [];
  const isGood = ({ cells }: Row): boolean => columns.every((i) => !cells[i] || isData(cells[i]));
  function isCandidate({ cells, isProse }: Comment): boolean {
    if (columns.length === 0) return cells.length === width && !isProse && cells.slice(1).some(Boolean);
    const dataCells = columns.filter((i) => isData(cells[i] ?? "")).length;
    return cells.length === width ? dataCells > 0 : cells.length < width && dataCells > 1;
  }
  const candidates = comments.filter(isCandidate);
  // A row with a bad cell is still a row, for its reader to refuse. A sentence may hold a number by chance.
  const isRow = (row: Comment): boolean => !row.isProse || (row.cells.length === width && isGood(row));
  const [good, bad] = [candidates.filter(isRow), candidates.filter((row) => !isRow(row))];
  if (good.length > 0) table.onWarning?.(`took ${linesOf(good)} for data, in spite of the "#" in front`);
  if (bad.length > 0) table.onWarning?.(`took ${linesOf(bad)} for a comment, going by the "#" in front`);
  return good;
}

function linesOf([{ line }, ...others]: Row[]): string {
  return others.length === 0 ? `line ${line}` : `line ${line} and ${others.length} more`;
}

/** Two lists of rows as one, in the order of the file. */
export function merged(rows: Row[], others: Row[]): Row[] {
  return others.length === 0 ? rows : [...rows, ...others].sort((a, b) => a.line - b.line);
}
