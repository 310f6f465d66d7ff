/** What one word says about the language of its sentence. */

import { type Appraisal, isEnglish } from "@karakuri/ime";

/**
 * - `grammar`: romaji that only Japanese would have: a particle, or a phrase with one.
 * - `romaji`: a Japanese word, which English may still borrow, as it does `sushi`.
 * - `loanword`: a katakana word, which may be spelled as its source is: `memo`, `repo`.
 * - `particle`: a small word of either language, as `no` and `made` are.
 * - `either`: valid romaji that is also English, or unlikely as Japanese.
 * - `nonsense`: valid romaji that spells nothing like Japanese, as `rebase` does, or a lone letter.
 * - `foreign`: never converted.
 * - `other`: spaces, numbers and signs.
 */
export type WordKind =
  "grammar" | "romaji" | "loanword" | "particle" | "either" | "nonsense" | "foreign" | "other";

const wordSet = (words: string): Set<string> => new Set(words.split(/\s+/));

const JAPANESE_GRAMMAR = wordSet(`wo ga ni wa mo kara yori desu deshita suru shita shite shimasu aru nai
  kono sono ano kore`);
const SHARED_PARTICLES = wordSet("no to de ha he da yo o e na made node sore are mono");
const ENGLISH_GRAMMAR =
  wordSet(`a an the this that these those i you she it we they me him us them my your his
  her its our their am is was were be been has have had does did will would can could should must ate not and or
  but if of in on at by for from with into about as than what which who when where why how there please`);

/** Keys that the table accepts, but that few type for Japanese: `hello` would be へっぉ. */
const ENGLISH_SPELLING = /[lqvx]|c(?!h)|[tw]h/;
/** An assignment, a call, a block or the end of a statement. */
const CODE = /^[-+*/|&!<>:]?=[>=]{0,2}$|^[\w.]+\(|^[{}]|^[\w.()]+;$/;

/** Shorter words are syllables, whose spelling says little. */
const MIN_TELLING_LETTERS = 3;
const MAX_ENGLISH_LETTERS = 12;
/** A longer word that no list has is seldom valid romaji by chance. */
const MAX_CHANCE_LETTERS = 7;
const MIN_PHRASE_LETTERS = 6;
/** What a reading costs on its own. Nearly every everyday word and short phrase is below the first. */
const UNLIKELY_COST = 8500;
const NONSENSE_COST = 12_500;

/** A word without the signs and digits round it. */
function lettersOf(word: string): string {
  return /\p{Ll}(?:.*[\p{Ll}-])?/u.exec(word)?.[0] ?? "";
}

/** Whether English, or code, is built with this word. */
export function isEnglishGrammar(word: string): boolean {
  // A capital A is as often a label.
  if (word === "A") return false;
  return CODE.test(word) || ENGLISH_GRAMMAR.has(lettersOf(word.toLowerCase()).replace(/['’].*/, ""));
}

function isListed(letters: string): boolean {
  return letters.split(/[-,]/).every((part) => isEnglish(part) || ENGLISH_GRAMMAR.has(part));
}

/** As the `name:` of `name: value` is. */
const isField = (word: string): boolean => word.endsWith(":") && isListed(lettersOf(word));

/** Whether a word of valid romaji is long enough to tell, and English too: `note`, `to-do`, `name,age`. */
export function isEnglishWord(word: string): boolean {
  const letters = lettersOf(word);
  const tells = letters.length >= MIN_TELLING_LETTERS && !SHARED_PARTICLES.has(letters);
  return (tells && isListed(letters)) || isField(word);
}

/** No Japanese sentence starts with a particle, so `to do` and `no idea` are English. */
export function opensInEnglish([first, second]: string[]): boolean {
  return (first === "no" || first === "to") && second !== undefined && isListed(lettersOf(second));
}

function kindOfListed(letters: string, appraise: () => Appraisal): WordKind {
  if (letters.length < MIN_TELLING_LETTERS) return "either";
  if (letters.length > MAX_ENGLISH_LETTERS || ENGLISH_SPELLING.test(letters)) return "foreign";
  if (appraise().cost > UNLIKELY_COST) return "foreign";
  // A hyphen that makes a good word is a long vowel, as in `no-to`.
  return letters.includes("-") ? "romaji" : "either";
}

function kindOfUnlisted(letters: string, appraise: () => Appraisal): WordKind {
  if (letters.length < MIN_TELLING_LETTERS) return "romaji";
  if (letters.length > MAX_ENGLISH_LETTERS) return "grammar";
  if (ENGLISH_SPELLING.test(letters)) return "either";
  const { cost, isLoanword, hasGrammar } = appraise();
  if (cost > UNLIKELY_COST) {
    if (letters.length > MAX_CHANCE_LETTERS) return "romaji";
    return cost > NONSENSE_COST ? "nonsense" : "either";
  }
  if (isLoanword && !letters.includes("-")) return "loanword";
  return hasGrammar && letters.length >= MIN_PHRASE_LETTERS ? "grammar" : "romaji";
}

/** The kind of a word that is valid romaji. `appraise` searches the lattice, so it is called only at need. */
export function kindOfRomaji(word: string, appraise: () => Appraisal): WordKind {
  const letters = lettersOf(word);
  if (isField(word)) return "foreign";
  if (JAPANESE_GRAMMAR.has(letters)) return "grammar";
  if (SHARED_PARTICLES.has(letters)) return "particle";
  // A count, such as `3ji`, or a measure, such as `5in`.
  if (/\d/.test(word)) return isListed(letters) ? "particle" : "romaji";
  if (letters.length === 1) return "nonsense";
  return isListed(letters) ? kindOfListed(letters, appraise) : kindOfUnlisted(letters, appraise);
}
