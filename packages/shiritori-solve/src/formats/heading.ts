import { InputError, quote } from "@karakuri/core";
import { findColumn, type Row } from "@karakuri/table";
import { JAPANESE } from "../letters.ts";

export const WORD_HEADINGS = ["word", "words", "単語", "言葉", "ことば", "表記", "見出し", "name", "名前"];
export const READING_HEADINGS = ["reading", "kana", "yomi", "読み", "よみ", "読み方", "ふりがな", "かな"];
export const BULLET = /^(?:[*•・＊]|[-+]\s|\d+[.)]\s)\s*/;

/** How many of the lines below show what the list's words look like. */
const SAMPLE_ROWS = 200;
/** Fewer words than this are too few for the first to stand out among them. */
const LEAST_SAMPLE = 3;
const UNDERLINE = /^[-=_~*]{3,}$/;
const LIST_TERM = /\b(?:words?|list|dictionary|vocabulary|shiritori)\b/i;
/** スタイリスト is a word, so リスト counts only after another script. */
const JAPANESE_LIST_TERM = /(?:一覧|単語[帳集]?|辞書|[^\p{scx=Katakana}]リスト)$/u;
/** What a title may have and the words lack: capitals, spaces, kanji and Latin letters. */
const TRAITS = [/\p{Lu}/u, /\s/, /\p{Script=Han}/u, /[a-z]/i];

const textOf = ({ cells }: Row): string => cells.filter(Boolean).join(",");

export function namesColumn(row: Row): boolean {
  return findColumn(row, [...WORD_HEADINGS, ...READING_HEADINGS]) >= 0;
}

function namesList(row: Row): boolean {
  const text = textOf(row);
  return namesColumn(row) || (/\s/.test(text) && LIST_TERM.test(text)) || JAPANESE_LIST_TERM.test(text);
}

/** What the first row is, going by the rows below it. */
function classify(first: Row, below: Row[]): "word" | "heading" | "either" {
  const text = textOf(first);
  const others = below.map(textOf);
  if (others.length === 0 || BULLET.test(text)) return "word";
  if (/[:：]$/.test(text) || UNDERLINE.test(text) || UNDERLINE.test(others[0])) return "heading";
  // A word with its reading.
  if (/[,(（]/.test(text) && JAPANESE.test(text)) return "word";
  const standsOut = TRAITS.some((trait) => trait.test(text) && !others.some((other) => trait.test(other)));
  const isOverBullets = others.length > 1 && others.every((other) => BULLET.test(other));
  if (namesList(first)) return standsOut || isOverBullets ? "heading" : "either";
  if (isOverBullets) return "either";
  if (others.length < LEAST_SAMPLE) return "word";
  const isSetApart = below[0].line > first.line + 1;
  const isForeign = !JAPANESE.test(text) && others.every((other) => JAPANESE.test(other));
  return isForeign || (standsOut && isSetApart) ? "either" : "word";
}

/**
 * The rows of a list, without its title and header.
 *
 * @param isHeaded The user says that it has one, which settles a doubt.
 * @throws InputError if the first line could be a word as well.
 */
export function withoutHeadings(rows: Row[], isHeaded: boolean): Row[] {
  let start = 0;
  for (; start < Math.min(rows.length, SAMPLE_ROWS); start++) {
    const row = rows[start];
    const kind = classify(row, rows.slice(start + 1, start + 1 + SAMPLE_ROWS));
    if (kind === "word" && !(isHeaded && start === 0)) break;
    if (kind === "either" && !isHeaded) {
      throw new InputError(
        `${quote(textOf(row))} may be a heading or a word; give --input-format headed to skip it, or lines to keep it`,
        { line: row.line },
      );
    }
  }
  return rows.slice(start);
}
