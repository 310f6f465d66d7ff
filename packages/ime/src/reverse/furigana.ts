import { toHiragana } from "@karakuri/ime-dictionary";
import { inPlainForms } from "./plain-forms.ts";

/** A piece of a word: kanji with the reading that goes over them, or text that needs none. */
export interface RubyPiece {
  text: string;
  reading?: string;
}

/** The small ケ of 一ヶ月 and 霞ヶ関 is read as a kanji is. */
const KANJI_RUN =
  /((?:[\p{Script=Han}〆ヶヵ]\p{Variation_Selector}?|(?<=\p{Script=Han})ケ(?=\p{Script=Han}))+)/u;
const KANJI = /[\p{Script=Han}〆]/u;

const soundOf = (kana: string): string => toHiragana(inPlainForms(kana));

/** `runs` has kanji at its odd places. Gives each of those as little of `reading` as lets the rest match. */
function align(runs: string[], reading: string, at: number): RubyPiece[] | undefined {
  const lead = soundOf(runs[at]);
  if (!reading.startsWith(lead)) return undefined;
  const pieces = runs[at] === "" ? [] : [{ text: runs[at] }];
  if (at === runs.length - 1) return lead.length === reading.length ? pieces : undefined;
  const kanji = runs[at + 1];
  const isLast = at + 2 === runs.length - 1;
  const shortest = isLast ? reading.length - soundOf(runs[at + 2]).length : 0;
  for (let end = Math.max(lead.length + 1, shortest); end <= reading.length; end++) {
    const rest = align(runs, reading.slice(end), at + 2);
    if (rest) return [...pieces, { text: kanji, reading: reading.slice(lead.length, end) }, ...rest];
  }
  return undefined;
}

/** More runs than any word has. Matching them could take exponential time. */
const MAX_RUNS = 15;

/** Places a word's reading over its kanji. Where its kana do not match, as in 2人, the reading covers all of it. */
export function furigana(text: string, reading: string): RubyPiece[] {
  if (soundOf(text) === reading) return [{ text }];
  const runs = text.split(KANJI_RUN);
  return (KANJI.test(text) && runs.length <= MAX_RUNS && align(runs, reading, 0)) || [{ text, reading }];
}
