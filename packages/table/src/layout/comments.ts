import { type Comment, type Row, usualWidth } from "../row.ts";
import type { Table } from "../table.ts";
import { SPACES } from "../text/split.ts";
import { type CellTest, dataColumns, SAMPLE_ROWS } from "./cells.ts";

/**
 * The lines that begin `# ` and yet are good rows of a table's columns, such as `# 1 Pizza,48.9,2.3`.
 *
 * @param sample Rows of data, which show what the columns hold.
 */
export function rowsAmongComments(comments: Comment[], sample: Row[], table: Table, isData: CellTest): Row[] {
  if (comments.length === 0 || table.delimiter === SPACES) return [];
  const model = (sample.length > 0 ? sample : comments).slice(0, SAMPLE_ROWS);
  const { width } = usualWidth(model.map(({ cells }) => cells.length));
  const columns = dataColumns(model, isData);
  if (width < 2 || columns[0] === 0) return [];
  const isGood = ({ cells }: Row): boolean => columns.every((i) => cells[i] === "" || isData(cells[i]));
  const candidates = comments.filter(
    ({ cells, isProse }) =>
      cells.length === width &&
      (columns.length > 0 ? columns.some((i) => isData(cells[i])) : !isProse && cells.slice(1).some(Boolean)),
  );
  const [good, bad] = [candidates.filter(isGood), candidates.filter((row) => !isGood(row))];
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
