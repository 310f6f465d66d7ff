import { InputError, quote } from "@karakuri/core";
import { looksNumeric } from "../number-syntax.ts";
import { filledCells, type Row, usualWidth } from "../row.ts";
import type { Table } from "../table.ts";
import { SPACES } from "../text/split.ts";
import { type CellTest, dataColumns, isNearlyNumber, SAMPLE_ROWS } from "./cells.ts";

/** A header is looked for among this many rows. */
export const TOP_ROWS = 40;
const WORD = /\p{L}{3}|\p{Lo}/u;
const PLAIN_HEADING = /^(?:name|id|label|[xyz]\d?)$/i;
const RULE = /^[-=_+:]{3,}$/;

type RowTest = (row: Row) => boolean;

/** Where a table's data starts, as an index into its rows, and the header above it. */
export interface Top {
  header?: Row;
  start: number;
}

/** Whether a row is a line drawn under a title or a header. Alone in its row, `---` is likelier a missing value. */
export function isUnderline(row: Row): boolean {
  const cells = filledCells(row);
  return cells.every((cell) => RULE.test(cell)) && cells.join("") !== "---";
}

/** Among spaces any remark falls into cells, so each word must be a heading: `# name lon lat`, but not `# x and y`. */
function isAllHeadings(comment: Row, isHeader: RowTest): boolean {
  const isNeeded = (i: number): boolean => !isHeader({ ...comment, cells: comment.cells.with(i, "") });
  return comment.cells.every((cell, i) => PLAIN_HEADING.test(cell) || isNeeded(i));
}

/** The first row that holds the headings which a reader knows. It may begin `# `. */
export function headerOf(table: Table, isHeader: RowTest): Row | undefined {
  if (table.header === "no") return undefined;
  const { rows, comments, delimiter } = table;
  const top = rows.slice(0, TOP_ROWS);
  function headsColumns(comment: Row): boolean {
    const { length } = comment.cells;
    const widths = top.filter(({ line }) => line > comment.line).map(({ cells }) => cells.length);
    if (length < 2 || !isHeader(comment)) return false;
    // A name of several words makes its row wider.
    return delimiter === SPACES
      ? length === Math.min(...widths) && isAllHeadings(comment, isHeader)
      : length === widths[0];
  }
  const header = top.find(isHeader) ?? comments.slice(0, TOP_ROWS).find(headsColumns);
  if (!header) return undefined;
  // A full row of numbers is no title, so the "header" under it is a bad row.
  const isFigures = (row: Row): boolean =>
    row.line < header.line &&
    filledCells(row).length >= filledCells(header).length &&
    filledCells(row).every(looksNumeric);
  return top.some(isFigures) ? undefined : header;
}

/** The top of a table of words, where only a lone cell above several columns can be told from the data. */
export function topOfWords({ rows, delimiter, header }: Table): Top {
  const { width } = usualWidth(rows.slice(0, SAMPLE_ROWS).map((row) => filledCells(row).length));
  const isBelowTitle = (row: Row): boolean => filledCells(row).length > 1 || !row.cells[0];
  const start = delimiter === SPACES || width < 2 || header === "no" ? 0 : rows.findIndex(isBelowTitle);
  return header === "yes" ? { header: rows[start], start: start + 1 } : { start };
}

/** Whether a row is a mark such as `No data`, which spaces have cut in two. */
function isCutMark({ cells }: Row, { delimiter }: Table): boolean {
  return delimiter === SPACES && isNearlyNumber(cells.join(" "));
}

/** A table's first rows that hold data, and what they have in common. */
class Sample {
  readonly rows: Row[];
  private readonly width: number;
  private readonly dataCells: number;

  constructor(
    private readonly table: Table,
    private readonly isData: CellTest,
  ) {
    this.rows = table.rows
      .slice(0, SAMPLE_ROWS)
      .filter((row) => !isUnderline(row) && (row.cells.some(isData) || isCutMark(row, table)));
    this.width = usualWidth(this.rows.map(({ cells }) => cells.length)).width;
    this.dataCells = usualWidth(this.rows.map(({ cells }) => cells.filter(isData).length)).width;
  }

  /** Whether a row reaches across the columns, as a header does and a title does not. */
  isSpannedBy(row: Row): boolean {
    return row.cells.length === this.width && (filledCells(row).length > 1 || row.cells.at(-1) !== "");
  }

  /** Among spaces a title falls into cells. "Survey 2024" is no row of x y z, but "about 3" may be a bad number. */
  isSentence(row: Row): boolean {
    const { cells } = row;
    if (this.table.delimiter !== SPACES || cells.length === this.width) return false;
    if (!WORD.test(cells[0]) || isCutMark(row, this.table)) return false;
    return this.width === 1
      ? !/^\p{Ll}/u.test(cells[0])
      : 2 * cells.filter(this.isData).length < this.dataCells;
  }
}

/**
 * The top of a table with no known header. Leading rows that hold no data are titles, and the last of them is a
 * header if it spans the columns.
 *
 * @throws InputError if that header could as well be a row with one bad cell.
 */
export function topOfData(table: Table, isData: CellTest): Top {
  const { rows, delimiter, header: stated } = table;
  const sample = new Sample(table, isData);
  if (sample.rows.length === 0) return topOfWords(table);
  const startsData = (row: Row): boolean =>
    sample.rows.includes(row)
      ? !sample.isSentence(row)
      : stated === "no" && !isUnderline(row) && sample.isSpannedBy(row);
  const first = Math.max(0, rows.slice(0, SAMPLE_ROWS).findIndex(startsData));
  const above = rows.slice(0, first).findLast((row) => !isUnderline(row));
  // Dashes with nothing above them underline nothing.
  const start = above ? first : 0;
  if (stated === "yes") {
    const isAbove = above && (sample.isSpannedBy(above) || (delimiter === SPACES && above.cells.length > 1));
    return isAbove ? { header: above, start } : { header: rows[start], start: start + 1 };
  }
  if (!above || !sample.isSpannedBy(above)) return { start };
  const [only, second] = dataColumns(sample.rows, isData);
  const isSetApart = rows[start].line > above.line + 1 || /[:：]$/.test(above.cells[only] ?? ":");
  if (second !== undefined || isSetApart) return { header: above, start };
  throw new InputError(
    `${quote(above.cells.join(delimiter))} may be a header or hold a bad number; mend it, or give --header yes`,
    { line: above.line },
  );
}
