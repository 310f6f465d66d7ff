import { InputError, quote } from "@karakuri/core";
import { findColumn, findHeader, looksNumeric, parseTable, type Row } from "@karakuri/table";
import type { Entry } from "../dictionary.ts";
import { JAPANESE, KANJI, normalise } from "../letters.ts";
import {
  BULLET,
  type FirstLine,
  namesColumn,
  READING_HEADINGS,
  WORD_HEADINGS,
  withoutHeadings,
} from "./heading.ts";

/**
 * `lines`: each line is one word, commas and all. `words`: every space or comma parts two words. `headed`: the
 * first line is a title or a header. `unheaded`: it is a word, unless plainly a heading.
 */
export const LAYOUTS = ["lines", "words", "headed", "unheaded"] as const;
export type Layout = (typeof LAYOUTS)[number];

const DELIMITERS = ["\t", ";", ",", "，", "、"];
const MAX_ITEMS = 5_000_000;
const KANA = /^[\p{scx=Hiragana}\p{scx=Katakana}\s]+$/u;
/** Japanese has no spaces within a word, though one may stand before a bracketed reading. */
const JAPANESE_GAP = /(?<![(（\s])\s+(?![(（)）\s])/;

/** A short word takes a hundred times its size once it is read, so the text's length is no bound on memory. */
function checkCount(text: string): void {
  const gap = /[\n\t,;，、]|[ \u3000]+/g;
  for (let count = 0; gap.test(text); count++) {
    if (count === MAX_ITEMS)
      throw new InputError("there are more than 5,000,000 lines, cells and words, repeats included");
  }
}

function linesOf(text: string): Row[] {
  return text
    .split("\n")
    .map((line, i) => ({ cells: [line.trim()], line: i + 1 }))
    .filter(({ cells: [cell] }) => cell !== "" && !/^#+( |$)/.test(cell));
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

function readColumns(header: Row, body: Row[]): Entry[] {
  const [named, readingColumn] = [WORD_HEADINGS, READING_HEADINGS].map((names) => findColumn(header, names));
  // A column such as 駅名 holds the words, if it stands before their readings.
  const isSpelling = named < 0 && header.cells[readingColumn - 1]?.endsWith("名");
  const wordColumn = isSpelling ? readingColumn - 1 : named;
  return body.map(({ cells, line }) => {
    const reading = cells[readingColumn] || undefined;
    return { text: cells[wordColumn] || reading || "", reading, line };
  });
}

function readTable(text: string, firstLine: FirstLine | undefined): Entry[] {
  const isPlain = !DELIMITERS.some((delimiter) => text.includes(delimiter)) && !text.includes('"');
  const rows = isPlain ? linesOf(text) : parseTable(text, { candidates: DELIMITERS }).rows;
  const isHeader = (row: Row): boolean => row.cells.length > 1 && namesColumn(row);
  const table = rows.length > 1 ? findHeader(rows, isHeader) : undefined;
  if (table) return readColumns(table.header, table.body);
  return withoutHeadings(rows, firstLine).flatMap((row) => readRow(row, rows.length === 1));
}

/**
 * Reads a word a line, perhaps with a bullet or a reading; a table with a `word` or `reading` column; or one line
 * of words. Anything else needs a `layout`.
 */
export function parseWords(source: string, layout?: Layout): Entry[] {
  const text = source.replace(/\r\n?/g, "\n");
  checkCount(text);
  if (layout !== "lines" && layout !== "words") return readTable(text, layout);
  return linesOf(text).flatMap((row) =>
    layout === "words" ? splitAll(row) : { text: row.cells[0].replace(BULLET, ""), line: row.line },
  );
}
