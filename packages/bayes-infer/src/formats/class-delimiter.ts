import { InputError, quote } from "@karakuri/core";
import { DELIMITERS, SPACES, type Table, withoutTitle } from "@karakuri/table";

/** A class with more words than this is a sentence. */
const MAX_CLASS_WORDS = 3;

function countDistinct(names: string[]): number {
  return new Set(names).size;
}

/**
 * What ends the class, on lines of a class and free text. The commas of the text can pass for the table's
 * delimiter, and then nearly every row seems to have a class of its own.
 */
export function classDelimiter(table: Table): string {
  const rows = withoutTitle(table);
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
