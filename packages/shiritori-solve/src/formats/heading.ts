import { quote } from "@karakuri/core";
import { findColumn, looksNumeric, type Row, type TableOptions } from "@karakuri/table";
import { JAPANESE } from "../letters.ts";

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

/** How many of the lines below show what the list's words look like. */
const SAMPLE_ROWS = 200;
const UNDERLINE = /^[-=_~*]{3,}$/;
/** スタイリスト is a word, so リスト counts only after another script. */
const LIST_NAME =
  /(?=.*\s).*\b(?:words?|list|dictionary|vocabulary|shiritori)\b|(?:一覧|単語[帳集]?|辞書|[^\p{scx=Katakana}]リスト)$/iu;
/** What a title may have and the words lack: capitals, only capitals, kanji, Latin letters and spaces. */
const TRAITS = [/\p{Lu}/u, /^\P{Ll}*\p{Lu}{2}\P{Ll}*$/u, /\p{Script=Han}/u, /[a-z]/i, /\s/];
/** What lists are most often named after. */
const KIND =
  /^(?:(?:animal|fruit|food|item|term|noun|station)s?|(?:countr|cit)(?:y|ies)|どうぶつ|くだもの|たべもの)$/i;

const textOf = ({ cells }: Row): string => cells.filter(Boolean).join(",");
const hasNumber = ({ cells }: Row): boolean => cells.some(looksNumeric);

export function namesColumn(row: Row): boolean {
  return findColumn(row, [...WORD_HEADINGS, ...READING_HEADINGS]) >= 0;
}

/** What the first row is, going by the rows below it. */
function classify(first: Row, below: Row[]): "word" | "heading" | "either" {
  const text = textOf(first);
  const others = below.map(textOf);
  if (others.length === 0 || BULLET.test(text)) return "word";
  // pandas heads a column with its number.
  if (/[:：]$/.test(text) || UNDERLINE.test(text) || UNDERLINE.test(others[0]) || looksNumeric(text))
    return "heading";
  // Over ranks or counts.
  if (!hasNumber(first) && below.every(hasNumber)) return text.includes(",") ? "heading" : "either";
  // A word with its reading.
  if (/[,(（]/.test(text) && JAPANESE.test(text)) return "word";
  const standsOut =
    others.every((other) => BULLET.test(other)) ||
    TRAITS.some((trait) => trait.test(text) && !others.some((other) => trait.test(other)));
  if (namesColumn(first) || LIST_NAME.test(text))
    return standsOut || /^words?$/i.test(text) ? "heading" : "either";
  const isSetApart = below[0].line > first.line + 1 && below[1]?.line === below[0].line + 1;
  return standsOut || isSetApart || KIND.test(text) ? "either" : "word";
}

/** A list of words without what is plainly its title. A first line that could be a word stays, with a note. */
export function withoutHeadings(rows: Row[], { header, onWarning }: TableOptions): Row[] {
  for (const [i, row] of rows.slice(0, SAMPLE_ROWS).entries()) {
    const kind = classify(row, rows.slice(i + 1, i + 1 + SAMPLE_ROWS));
    const took = `took line ${row.line}, ${quote(textOf(row))}, for`;
    if (kind === "heading" && !(header === "no" && namesColumn(row) && !/[:：]$/.test(textOf(row)))) {
      onWarning?.(`${took} a heading`);
      continue;
    }
    if (kind === "either" && !header) onWarning?.(`${took} a word; if it is a heading, give --header yes`);
    return rows.slice(i);
  }
  return rows;
}
