import { InputError, quote } from "@karakuri/core";
import { findColumn, looksNumeric, type Row } from "@karakuri/table";
import { JAPANESE } from "../letters.ts";
import { looksLikeTitle, standsOut } from "./signs.ts";

export const WORD_HEADINGS = "word words 単語 言葉 ことば 表記 見出し 見出し語 漢字 name 名前 名称".split(
  " ",
);
export const READING_HEADINGS = [
  ..."reading kana yomi furigana hiragana".split(" "),
  ..."読み よみ ヨミ 読み方 よみかた 読み仮名 読みがな よみがな ヨミガナ ふりがな フリガナ かな カナ".split(
    " ",
  ),
];
export const BULLET = /^(?:[*•・＊]|[-+]\s|\d+[.)]\s)\s*/;

/** The user's word on a first line that could be a heading or a word. */
export type FirstLine = "headed" | "unheaded";

/** How many of the lines below show what the list's words look like. */
const SAMPLE_ROWS = 200;
const UNDERLINE = /^[-=_~*]{3,}$/;
const LIST_TERM = /\b(?:words?|list|dictionary|vocabulary|shiritori)\b/i;
/** スタイリスト is a word, so リスト counts only after another script. */
const JAPANESE_LIST_TERM = /(?:一覧|単語[帳集]?|辞書|[^\p{scx=Katakana}]リスト)$/u;

const textOf = ({ cells }: Row): string => cells.filter(Boolean).join(",");
const hasNumber = ({ cells }: Row): boolean => cells.some(looksNumeric);

export function namesColumn(row: Row): boolean {
  return findColumn(row, [...WORD_HEADINGS, ...READING_HEADINGS]) >= 0;
}

function namesList(row: Row): boolean {
  const text = textOf(row);
  return namesColumn(row) || (/\s/.test(text) && LIST_TERM.test(text)) || JAPANESE_LIST_TERM.test(text);
}

/** Whether a blank line follows the first row, and not the rows below it. */
function isSetApart(first: Row, below: Row[]): boolean {
  return below[0].line > first.line + 1 && below.every(({ line }, i) => line === below[0].line + i);
}

/** What the first row is, going by the rows below it. */
function classify(first: Row, below: Row[]): "word" | "heading" | "either" {
  const text = textOf(first);
  const others = below.map(textOf);
  if (others.length === 0 || BULLET.test(text)) return "word";
  if (/[:：]$/.test(text) || UNDERLINE.test(text) || UNDERLINE.test(others[0])) return "heading";
  // pandas heads a column with its number.
  if (looksNumeric(text)) return "heading";
  // Over ranks or counts.
  if (!hasNumber(first) && below.every(hasNumber)) return text.includes(",") ? "heading" : "either";
  // A word with its reading.
  if (/[,(（]/.test(text) && JAPANESE.test(text)) return "word";
  const isOverBullets = others.length > 1 && others.every((other) => BULLET.test(other));
  if (namesList(first)) return standsOut(text, others) || isOverBullets ? "heading" : "either";
  return isOverBullets || looksLikeTitle(text, others, isSetApart(first, below)) ? "either" : "word";
}

/**
 * The rows of a list, without its title and header.
 *
 * @throws InputError if the first line could be a word as well, and nothing settles it.
 */
export function withoutHeadings(rows: Row[], firstLine: FirstLine | undefined): Row[] {
  let start = 0;
  // `headed` speaks for one doubtful line, and for a column's name below it.
  let hasSkippedDoubt = false;
  for (; start < Math.min(rows.length, SAMPLE_ROWS); start++) {
    const row = rows[start];
    const kind = classify(row, rows.slice(start + 1, start + 1 + SAMPLE_ROWS));
    const isOwned = firstLine === "headed" && (!hasSkippedDoubt || namesColumn(row));
    if (kind === "heading" || (isOwned && (kind === "either" || start === 0))) {
      hasSkippedDoubt ||= kind !== "heading";
      continue;
    }
    if (kind === "word" || firstLine) break;
    throw new InputError(
      `${quote(textOf(row))} may be a heading or a word; give --input-format headed to skip it, or unheaded to keep it`,
      { line: row.line },
    );
  }
  return rows.slice(start);
}
