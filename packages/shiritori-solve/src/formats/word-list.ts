import { InputError, pastLimit, quote } from "@karakuri/core";
import {
  headerOf,
  LINES,
  layOut,
  looksNumeric,
  parseTable,
  type Row,
  type Table,
  type Layout as TableLayout,
  type TableOptions,
  type Wanted,
} from "@karakuri/table";
import type { Entry } from "../dictionary.ts";
import { JAPANESE, KANJI, normalise } from "../letters.ts";
import { BULLET, namesColumn, READING_HEADINGS, WORD_HEADINGS, withoutHeadings } from "./heading.ts";

/**
 * `lines`: each line is one word, commas and all. `words`: every space or comma parts two words. `headed`: the
 * first line is a title or a header. `unheaded`: it is a word, unless plainly a heading.
 */
export const LAYOUTS = ["lines", "words", "headed", "unheaded"] as const;
export type Layout = (typeof LAYOUTS)[number];

const isHeader = (row: Row): boolean => row.cells.length > 1 && namesColumn(row);
export const WORD_TABLE: Wanted = { isHeader, holdsWords: true, isRagged: true };

const DELIMITERS = ["\t", ";", ",", "，", "、"];
const MAX_ITEMS = 5_000_000;
const KANA = /^[\p{scx=Hiragana}\p{scx=Katakana}\s]+$/u;
/** Japanese has no spaces within a word, though one may stand before a bracketed reading. */
const JAPANESE_GAP = /(?<![(（\s])\s+(?![(（)）\s])/;

/** A short word takes a hundred times its size once it is read, so the text's length is no bound on memory. */
function checkCount(text: string): void {
  const gap = /\r\n|[\r\n\t,;，、]|[ \u3000]+/g;
  for (let count = 0; gap.test(text); count++) {
    if (count === MAX_ITEMS) throw pastLimit(MAX_ITEMS, "lines, cells and words, repeats included");
  }
}

function splitAll({ cells, line }: Row): Entry[] {
  return cells
    .flatMap((cell) => cell.replace(BULLET, "").split(/[\s,;，、]+/))
    .filter(Boolean)
    .map((text) => ({ text, line }));
}

/** Two cells are one word when one of them is plainly the reading of the other. */
function pairOf(a: string, b: string, line: number): Entry | undefined {
  if (KANA.test(b) && (!KANA.test(a) || normalise(a) === normalise(b))) return { text: a, reading: b, line };
  return KANA.test(a) && KANJI.test(b) && !/[(（]/.test(b) ? { text: b, reading: a, line } : undefined;
}

/** The cells that hold words: no bullets, and no numbers such as ranks or frequencies. */
function wordCells({ cells }: Row): string[] {
  const words = cells.map((cell) => cell.replace(BULLET, ""));
  if (words.length === 1 && !/\s/.test(words[0])) return words;
  return words
    .flatMap((cell) => (JAPANESE.test(cell) ? cell.split(JAPANESE_GAP) : cell))
    .filter((cell) => cell !== "" && !looksNumeric(cell));
}

function readRow(row: Row, isAlone: boolean): Entry[] {
  const { line } = row;
  const cells = wordCells(row);
  const pair = cells.length === 2 && pairOf(cells[0], cells[1], line);
  if (pair) return [pair];
  if (isAlone) return cells.flatMap((cell) => (cells.length > 1 ? { text: cell, line } : splitAll(row)));
  if (cells.length <= 1) return [{ text: cells[0] ?? row.cells.join(" "), line }];
  throw new InputError(
    `found ${quote(cells[0])} and ${quote(cells[1])} on one line; expected one word (head its column "word", or give --input-format words or lines)`,
    { line },
  );
}

function readColumns(layout: TableLayout): Entry[] {
  const readings = layout.find(READING_HEADINGS);
  // A column such as 駅名 holds the words, if it stands before their readings.
  const before = readings && layout.columns[readings.index - 1];
  const words = layout.find(WORD_HEADINGS) ?? (before?.heading.endsWith("名") ? before : undefined);
  return layout.rows.map((row) => {
    const reading = readings?.text(row) || undefined;
    return { text: words?.text(row) || reading || "", reading, line: row.line };
  });
}

export function entriesIn(table: Table, layout: Layout | undefined): Entry[] {
  if (layout === "lines" || layout === "words") {
    return layOut(table, { holdsWords: true }).rows.flatMap((row) =>
      layout === "words" ? splitAll(row) : { text: row.cells[0].replace(BULLET, ""), line: row.line },
    );
  }
  // A lone line is words, whatever they are.
  const isAlone = table.rows.length === 1;
  if (!isAlone && headerOf(table, isHeader)) return readColumns(layOut(table, WORD_TABLE));
  // A word with no reading may stand above words that have one, and is no title.
  const listed = layOut({ ...table, header: "no" }, WORD_TABLE).rows;
  const header = layout === "headed" ? "yes" : layout === "unheaded" ? "no" : table.header;
  const rows = withoutHeadings(listed.slice(header === "yes" ? 1 : 0), { ...table, header });
  return rows.flatMap((row) => readRow(row, isAlone));
}

/**
 * Reads a word a line, perhaps with a bullet or a reading; a table with a `word` or `reading` column; or one line
 * of words. Anything else needs a `layout`.
 */
export function parseWords(text: string, layout?: Layout, options: TableOptions = {}): Entry[] {
  checkCount(text);
  const delimiter = layout === "lines" || layout === "words" ? LINES : options.delimiter;
  return entriesIn(parseTable(text, { ...options, delimiter, candidates: DELIMITERS }), layout);
}
