// Where the class is, in a training file that has no header to tell.
import { InputError, quote } from "@karakuri/core";
import { DELIMITERS, isFraction, looksNumeric, type Row, SPACES, type Table } from "@karakuri/table";

/** A class with more words than this is a sentence. */
const MAX_CLASS_WORDS = 3;
const MANY_CLASSES = 12;

function countDistinct(names: string[]): number {
  return new Set(names).size;
}

/**
 * What ends the class, on lines of a class and free text. The commas of the text can pass for the table's
 * delimiter, and then nearly every row seems to have a class of its own.
 */
export function classDelimiter(rows: Row[], table: Table): string {
  const labels = rows.map(({ cells }) => cells[0]);
  const classes = countDistinct(labels);
  if (table.delimiter === SPACES || table.delimiter === "\t" || 2 * classes <= rows.length)
    return table.delimiter;

  const givesFewerClasses = (delimiter: string): boolean => {
    const fewer = countDistinct(labels.map((label) => label.split(delimiter)[0]));
    return fewer > 1 && fewer < classes;
  };
  const earlier = DELIMITERS.find(
    (delimiter) => delimiter !== SPACES && labels.every((label) => label.includes(delimiter)),
  );
  if (earlier && givesFewerClasses(earlier)) return earlier;

  const sentences = labels.filter((label) => label.split(SPACES).length > MAX_CLASS_WORDS);
  if (!givesFewerClasses(SPACES) && 2 * sentences.length < rows.length) return table.delimiter;
  if (rows.some(({ cells }) => cells.length === 1)) return SPACES;
  const { cells, line } = rows.find((row) => row.cells[0].includes(SPACES)) ?? rows[0];
  const readings = `${quote(cells[0].split(SPACES)[0])} or ${quote(cells[0])}`;
  throw new InputError(
    `the class, which comes first, may be ${readings}; give --delimiter space or --delimiter '${table.delimiter}'`,
    { line },
  );
}

function isEven(rows: Row[]): boolean {
  return (
    rows.length > 2 &&
    rows[0].cells.length > 1 &&
    rows.every(({ cells }) => cells.length === rows[0].cells.length)
  );
}

/** Whether the first row could head a table of categories, with its class in this column. */
export function seemsHeaded(rows: Row[], classColumn: number): boolean {
  const [first, ...others] = rows;
  // A heading does not come again in its column, as a class or a value would.
  const isHeading = (cell: string, i: number): boolean =>
    !looksNumeric(cell) && others.every(({ cells }) => cells[i] !== cell);
  return (
    isEven(rows) &&
    first.cells.every(isHeading) &&
    countDistinct(others.map(({ cells }) => cells[classColumn])) < others.length
  );
}

/** Whether the columns are categories, each with a few values of its own, and the last has no more than the first. */
function mayEndInClass(rows: Row[]): boolean {
  const columns = [0, 1, rows[0].cells.length - 1].map((i) => new Set(rows.map(({ cells }) => cells[i])));
  const [first, second, last] = columns;
  return (
    columns.every(({ size }) => 2 * size <= rows.length) &&
    last.size > 1 &&
    last.size <= first.size &&
    [...last].some((value) => !second.has(value))
  );
}

/** Refuses rows whose first column is measurements, or is far less like a class than their last. Reports a doubt. */
export function checkClassIsFirst(rows: Row[], { delimiter, onWarning }: Table): void {
  if (!isEven(rows)) return;
  const width = rows[0].cells.length;
  const [first, last] = [0, width - 1].map((column) => rows.map(({ cells }) => cells[column]));
  const [firstKinds, lastKinds] = [first, last].map(countDistinct);
  const isMostly = (test: (cell: string) => boolean): boolean => 2 * first.filter(test).length > rows.length;
  const isNumeric = isMostly(looksNumeric);
  const [areMany, seldomRepeat] = [firstKinds > MANY_CLASSES, 2 * firstKinds > rows.length];
  // A few rows may well have a class each, so plain words must be many as well.
  const isVaried = isNumeric
    ? areMany || seldomRepeat
    : seldomRepeat && (isMostly((cell) => cell.includes(" ")) || (areMany && delimiter !== SPACES));
  const lastIsLikelier = lastKinds > 1 && 2 * lastKinds <= firstKinds;
  const advice = `give the number of the class's column, as in --class ${width} or --class 1`;
  if ((isNumeric && first.some(isFraction)) || (isVaried && lastIsLikelier))
    throw new InputError(`the first column, with ${quote(first[0])}, does not look like classes; ${advice}`, {
      line: rows[0].line,
    });
  if (mayEndInClass(rows))
    onWarning?.(
      `took ${quote(first[0])} for a class, though the last column, with ${quote(last[0])}, may hold them; ${advice}`,
    );
}
