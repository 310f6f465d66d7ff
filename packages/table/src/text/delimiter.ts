import { looksNumeric } from "../number-syntax.ts";
import { type Row, usualWidth } from "../row.ts";
import { SPACES, splitRows } from "./split.ts";

/** The delimiters that a name does not hold by itself. In a tie the earlier wins, as less likely to be there by chance. */
export const MARKS: readonly string[] = ["\t", ";", "|", ",", "，"];
export const DELIMITERS: readonly string[] = [...MARKS, SPACES];

const SAMPLE_LINES = 50;
const SAMPLE_CHARACTERS = 200_000;

function sampleOf(text: string): string {
  const lines = text.slice(0, SAMPLE_CHARACTERS).split("\n", SAMPLE_LINES + 1);
  const isCut = lines.length > SAMPLE_LINES || text.length > SAMPLE_CHARACTERS;
  return (isCut && lines.length > 1 ? lines.slice(0, -1) : lines).join("\n");
}

function countNumbers(rows: Row[]): number {
  return rows.reduce((sum, { cells }) => sum + cells.filter(looksNumeric).length, 0);
}

/** Whether a cell is several numbers with spaces between. `1 000` is one, unless a decimal comma was cut to make it. */
function isRunOfNumbers(cell: string, delimiter: string): boolean {
  const words = cell.split(/ +/);
  return words.length > 1 && words.every(looksNumeric) && (delimiter === "," || !looksNumeric(cell));
}

/**
 * The delimiter that cuts most rows into the same number of cells. Papa Parse's own guess is misled by
 * decimal commas and titles, and knows nothing of spaces.
 */
export function chooseDelimiter(text: string, candidates: readonly string[] = DELIMITERS): string {
  const sample = sampleOf(text);
  const unquoted = sample.replace(/"[^"]*"/g, "");
  const trials = candidates
    .filter((delimiter) => delimiter === SPACES || unquoted.includes(delimiter))
    .map((delimiter) => {
      const { rows } = splitRows(sample, delimiter);
      const widths = rows.map(({ cells }) => cells.length).filter((width) => width > 1);
      return { delimiter, rows, cut: widths.length, even: usualWidth(widths).rows };
    });
  const [best] = trials
    .filter(({ delimiter, cut }) => delimiter !== SPACES && cut > 0)
    .sort((a, b) => b.cut + b.even - (a.cut + a.even));
  const spaces = trials.find(({ delimiter }) => delimiter === SPACES);
  if (!best) return spaces?.delimiter ?? candidates[0];
  if (!spaces) return best.delimiter;
  // Names hold spaces, so spaces win only where the other is a stray, or leaves numbers uncut in every row.
  const linesWithBest = unquoted.split("\n").filter((line) => line.includes(best.delimiter)).length;
  const isStray =
    2 * linesWithBest < spaces.rows.length && countNumbers(spaces.rows) >= countNumbers(best.rows);
  const isInsideNumbers = spaces.rows.every(({ cells }) =>
    cells.every((cell) => !cell.includes(best.delimiter) || looksNumeric(cell)),
  );
  const leavesNumbers = best.rows.every(({ cells }) =>
    cells.some((cell) => isRunOfNumbers(cell, best.delimiter)),
  );
  return isStray || (isInsideNumbers && leavesNumbers) ? SPACES : best.delimiter;
}
