import { looksNumeric } from "./number-syntax.ts";
import { type Row, usualWidth } from "./row.ts";
import type { Table } from "./table.ts";
import { SPACES } from "./text/split.ts";

const MAX_TITLE_ROWS = 20;

/** Finds the header near the top, below any title, and gives the rows under it. Repeats of it are left out. */
export function findHeader(
  rows: Row[],
  isHeader: (row: Row) => boolean,
): { header: Row; body: Row[] } | undefined {
  const index = rows.slice(0, MAX_TITLE_ROWS).findIndex(isHeader);
  if (index < 0) return undefined;
  const header = rows[index];
  const isRepeat = ({ cells }: Row): boolean => header.cells.every((cell, i) => cell === cells[i]);
  return { header, body: rows.slice(index + 1).filter((row) => !isRepeat(row)) };
}

/**
 * The rows without a title above them, for a table whose header cannot be known by its names. A title is a
 * row with one filled cell, which is no number, in a table of several columns. Among spaces, where a title
 * falls into words, it is a row of another width that does not end in a number.
 */
export function withoutTitle({ rows, delimiter }: Table): Row[] {
  const { width } = usualWidth(rows.map(({ cells }) => cells.length));
  const isTitle = ({ cells }: Row): boolean => {
    const filled = cells.filter(Boolean);
    if (delimiter === SPACES) return cells.length !== width && !looksNumeric(filled[filled.length - 1]);
    // Over two columns, an empty corner and a word are a header.
    return width > (cells[0] ? 1 : 2) && filled.length === 1 && !looksNumeric(filled[0]);
  };
  const first = rows.slice(0, MAX_TITLE_ROWS).findIndex((row) => !isTitle(row));
  return first > 0 ? rows.slice(first) : rows;
}
