/** The words that Mozc's dictionary lacks: EDICT's, and those written for this project. */

import { formsOf, type UserWord } from "../lexicon/inflection.ts";
import type { WordClasses } from "../lexicon/tables.ts";
import { kindOf, PartId } from "../parts-of-speech.ts";
import type { Headword } from "../source/headwords.ts";
import type { Entry } from "../source/words.ts";

/** Mozc has nearly every word that is often written, so one that it lacks starts dear. */
const COSTS = { written: 5500, known: 7500, rare: 9000, expression: 9000, kana: 30 };
/** A shorter reading turns up by chance too often. */
const MIN_KANA = 3;
/** Numbers are put together by rule. */
const NUMERAL = /^[〇一二三四五六七八九十百千万億兆]+$/;
/** Forms that only loose or classical writing has, which are not worth their space for a rare word. */
const RARE_FORMS = /^(りゃ|[きぎしちにびみ]ゃ|けりゃ|くっ|から|かろ|かれ|ぅ)$/;

const keyOf = ({ reading, text }: UserWord | Entry): string => `${reading}\t${text}`;

/** A name or an affix does not stand in for the common word that is written alike. */
function isCommonWord({ rightId }: Entry): boolean {
  return !/^(name|prefix|suffix)$/.test(kindOf(rightId));
}

/** EDICT's words with kanji that `entries` lack. Those in `inVectors` are in use on the web. */
export function edictEntries(
  headwords: Headword[],
  entries: Entry[],
  inVectors: Set<string>,
  wordClasses: WordClasses,
): Entry[] {
  const listed = new Set(entries.filter(isCommonWord).map(keyOf));
  const usualForms = wordClasses.filter(([, ending]) => !RARE_FORMS.test(ending));
  return headwords.flatMap((headword) => {
    const { reading, text, wordClass, isCommon, isUsuallyKana, isExpression } = headword;
    const isTypable = /^[ぁ-ゖー]+$/.test(reading) && /^[ぁ-ゖァ-ヶー\p{Script=Han}]+$/u.test(text);
    const isWanted = wordClass !== "" && reading.length >= MIN_KANA && /\p{Script=Han}/u.test(text);
    if (!isTypable || !isWanted || NUMERAL.test(text) || listed.has(keyOf(headword))) return [];
    listed.add(keyOf(headword));
    const isKnown = !isUsuallyKana && (isCommon || inVectors.has(text));
    // Of an idiom's spellings, the one with most kanji is the usual one.
    const kana = text.replace(/[^ぁ-ゖ]/g, "").length;
    const cost = isExpression ? COSTS.expression + COSTS.kana * kana : isKnown ? COSTS.known : COSTS.rare;
    const forms = formsOf(headword, usualForms, () => cost);
    // An idiom ends as a verb does, but nearly always starts with a noun.
    return isExpression ? forms.map((form) => ({ ...form, leftId: PartId.noun })) : forms;
  });
}

/** Each line is `reading TAB text TAB class`, then perhaps `TAB cost`. A class may be a part-of-speech id. */
export function writtenEntries(lines: string[], wordClasses: WordClasses): Entry[] {
  return lines.flatMap((line) => {
    const [reading, text, wordClass, cost = COSTS.written] = line.split("\t");
    const id = Number(wordClass);
    if (id) return { reading, text, leftId: id, rightId: id, cost: Number(cost) };
    return formsOf({ reading, text, wordClass }, wordClasses, () => Number(cost));
  });
}
