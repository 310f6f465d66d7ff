import { chooseDelimiter } from "./delimiter.ts";
import { type DecimalMark, looksNumeric } from "./number-syntax.ts";
import { NumberReader } from "./numbers.ts";
import { type Row, SPACES, splitRows, usualWidth } from "./split.ts";

export interface TableOptions {
  /** One character; a space means any run of white space. Found from the text if left out. */
  delimiter?: string;
  /** The delimiters to choose among. */
  candidates?: readonly string[];
  decimal?: DecimalMark;
}

export interface Table {
  /** Every row that holds something, titles and headers included. */
  rows: Row[];
  delimiter: string;
  numbers: NumberReader;
  /** The file's columns that the rows hold: from `first` up to, but not including, `end`. */
  columns: { first: number; end: number };
}

/** Excel's way to state the delimiter, on the first line. */
const SEPARATOR_LINE = /^"?sep=([^"\n])"?(?=\n)/i;
/** NumPy writes its header as a comment: `# name,lon,lat`. Prose would have spaces. */
const COMMENTED_HEADER = /^# (\p{L}[\p{L}\d_]*(?:[,;\t]\p{L}[\p{L}\d_]*)+\n)/u;
const MAX_TITLE_ROWS = 20;

/** Reads delimited text with LF line ends. Empty rows, empty outer columns and `# comments` are left out. */
export function parseTable(text: string, options: TableOptions = {}): Table {
  const stated = SEPARATOR_LINE.exec(text);
  const body = (stated ? text.slice(stated[0].length) : text).replace(COMMENTED_HEADER, "$1");
  const delimiter = options.delimiter ?? stated?.[1] ?? chooseDelimiter(body, options.candidates);
  const { rows, error } = splitRows(body, delimiter);
  if (error) throw error;
  const columns = filledColumns(rows);
  for (const row of rows) dropMargins(row, columns);
  return { rows, delimiter, numbers: new NumberReader(rows, delimiter, options.decimal), columns };
}

function filledColumns(rows: Row[]): Table["columns"] {
  let first = Infinity;
  let end = 0;
  for (const { cells } of rows) {
    first = Math.min(first, cells.findIndex(Boolean));
    end = Math.max(end, cells.findLastIndex(Boolean) + 1);
  }
  return { first: Math.min(first, end), end };
}

/** Cuts a row down to the given columns, unless that would lose something. */
export function dropMargins(row: Row, { first, end }: Table["columns"]): void {
  const { cells } = row;
  if (first === 0 && cells.length <= end) return;
  if (cells.findIndex(Boolean) >= first && cells.findLastIndex(Boolean) < end)
    row.cells = cells.slice(first, end);
}

/** A heading in the form to compare: `"Ｌａｔ (deg)"` and `"lat"` are the same, as are `"from_x"` and `"From X"`. */
export function headingKey(heading: string): string {
  return heading
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[([][^()[\]]*[)\]]\s*$/, "")
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** The column that has the first of `names` to be found, or -1. */
export function findColumn(header: Row, names: readonly string[]): number {
  const keys = header.cells.map(headingKey);
  return names.map((name) => keys.indexOf(headingKey(name))).find((column) => column >= 0) ?? -1;
}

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

/** Whether cells are `0,1,2` or `1,2,3`, as pandas and people number their rows and columns. */
export function isNumbering(cells: string[]): boolean {
  return [0, 1].some((first) => cells.every((cell, i) => cell === String(first + i)));
}
