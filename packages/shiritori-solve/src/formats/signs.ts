import { JAPANESE, normalise } from "../letters.ts";

/** Fewer words than this are too few for the first to stand out among them. */
const LEAST_SAMPLE = 3;
/** So many words are seldom in order by chance. */
const LEAST_SORTED = 6;
/** Among so many, a common trait is seldom the first word's alone. */
const LARGE_SAMPLE = 20;

/** What a title may have and the words lack: capitals, only capitals, kanji and Latin letters. */
const TRAITS = [/\p{Lu}/u, /^\P{Ll}*\p{Lu}{2}\P{Ll}*$/u, /\p{Script=Han}/u, /[a-z]/i];
/** Traits that some words of any list may have: a space, an underscore, and hiragana. */
const COMMON_TRAITS = [/\s/, /_/, /\p{Script=Hiragana}/u];

/** What lists and columns are named after. Each could be a word of the game as well. */
const KINDS = new RegExp(
  `^(?:(?:${[
    "animal|bird|mammal|insect|plant|flower|fruit|vegetable|food|drink|colou?r|sport|element|pok[eé]mon",
    "city|cities|country|countries|capital|town|place|state|prefecture|station",
    "term|entry|entries|item|noun|verb|lemma|headword|keyword|token|text|title|value|label|english|japanese",
    String.raw`col(?:umn)?\d*|v\d+|[a-z]+name`,
  ].join("|")})s?|${[
    "どうぶつ|いきもの|しょくぶつ|くだもの|ふるーつ|やさい|たべもの|のみもの|のりもの|ぽけもん",
    "たんご|なまえ|えきめい|ちめい|りすと|たいとる|わーど|ひらがな|かたかな",
  ].join("|")})$`,
);

function isAloneWith(traits: RegExp[], text: string, others: string[]): boolean {
  return traits.some((trait) => trait.test(text) && !others.some((other) => trait.test(other)));
}

function isSorted(texts: string[]): boolean {
  const ascends = (isInOrder: (a: string, b: string) => boolean): boolean =>
    texts.every((text, i) => i === 0 || isInOrder(texts[i - 1], text));
  return ascends((a, b) => a <= b) || ascends((a, b) => a.localeCompare(b, "ja") <= 0);
}

/** Whether a line is written in a way that none of the others is. */
export function standsOut(text: string, others: string[]): boolean {
  return isAloneWith([...TRAITS, /\s/], text, others);
}

/**
 * Whether a list's first line, which could be a word, shows a sign of being its title.
 *
 * @param isSetApart A blank line follows it, and does not follow the words.
 */
export function looksLikeTitle(text: string, others: string[], isSetApart: boolean): boolean {
  if (KINDS.test(normalise(text))) return true;
  if (others.length < LEAST_SAMPLE) return false;
  return (
    isAloneWith(TRAITS, text, others) ||
    (!JAPANESE.test(text) && others.every((other) => JAPANESE.test(other))) ||
    (others.length >= LARGE_SAMPLE && isAloneWith(COMMON_TRAITS, text, others)) ||
    ((isSetApart || (others.length >= LEAST_SORTED && isSorted(others))) && !isSorted([text, ...others]))
  );
}
