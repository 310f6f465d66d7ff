/** Decides which words of a line are romaji. Many are valid English too, so each is judged by its company. */

import { type Converter, isEnglish, type Slot } from "@karakuri/ime";
import { fixedSlot, type Keyboard, readWord } from "./romaji-word.ts";

interface Token {
  text: string;
  /** Its readings, if it is to be converted. */
  slots?: Slot[];
  kind: "romaji" | "either" | "foreign" | "other";
}

/** Keys that the table accepts, but that few type for Japanese: `hello` would be へっぉ. */
const ENGLISH_SPELLING = /[lqvx]|c(?!h)|[tw]h/;
const MIN_ENGLISH_LETTERS = 3;
const MAX_ENGLISH_LETTERS = 10;
/** Among romaji, these are Japanese however many foreign words stand near. */
const FUNCTION_WORDS = new Set("no to de ha da yo o e na made node sore are mono".split(" "));
/** Two or more syllables, so that `a i u e o` is not taken for a sentence. */
const LONG_WORD = /[aiueoāīūēō][a-z'-]*[aiueonāīūēō]/;

function classify(text: string, keyboard: Keyboard, inSentence: boolean): Token {
  const slots = /[!-~āīūēōâîûêô]/.test(text) ? readWord(text, keyboard, inSentence) : undefined;
  if (!slots) return { text, kind: /[\p{L}={}]/u.test(text) ? "foreign" : "other" };
  const letters = bareWord(text);
  if (!keyboard.isStandard) return { text, slots, kind: "romaji" };
  const looksEnglish = letters.length >= MIN_ENGLISH_LETTERS && ENGLISH_SPELLING.test(letters);
  if (!isEnglish(letters))
    return { text, slots, kind: looksEnglish && letters.length <= MAX_ENGLISH_LETTERS ? "either" : "romaji" };
  // `name: value` is a field.
  return looksEnglish || text.endsWith(":") ? { text, kind: "foreign" } : { text, slots, kind: "either" };
}

function bareWord(text: string): string {
  return /[a-z](?:.*[a-z-])?/.exec(text)?.[0] ?? "";
}

/** Leaves as typed the words that could be English, unless the rest of the line says that they are not. */
function withoutEnglish(tokens: Token[]): Token[] {
  const foreign = tokens.filter(({ kind }) => kind === "foreign");
  if (foreign.length === 0) return tokens;
  const romaji = tokens.filter(({ kind }) => kind === "romaji").length;
  const lowerCase = foreign.filter(({ text }) => !/[A-Z]/.test(text)).length;
  const isJapanese = ({ text }: Token): boolean =>
    romaji > lowerCase || (romaji > 0 && 2 * romaji >= lowerCase && FUNCTION_WORDS.has(bareWord(text)));
  return tokens.map((token) =>
    token.kind === "either" && !isJapanese(token) ? { ...token, slots: undefined } : token,
  );
}

/** Replaces the romaji in the stretches of prose of one line with kana. All else stays as typed. */
export function romajiToKana(stretches: string[], keyboard: Keyboard, converter: Converter): string[] {
  const words = stretches.map((prose) => prose.match(/\s|\S+/g) ?? []);
  const latin = words.flat().filter((word) => /^\W*[a-zāīūēōâîûêô]/i.test(word));
  const inSentence = latin.some((word) => LONG_WORD.test(word));
  const tokens = withoutEnglish(words.flat().map((word) => classify(word, keyboard, inSentence)));
  let at = 0;
  return words.map(({ length }) => {
    at += length;
    return joinTokens(tokens.slice(at - length, at), converter);
  });
}

/** Neighbouring romaji words are read together, since each is context for the next. */
function joinTokens(tokens: Token[], converter: Converter): string {
  let kana = "";
  let run: Slot[][] = [];
  for (const { text, slots } of tokens) {
    if (slots || (text === " " && run.length > 0)) {
      run.push(slots ?? [fixedSlot(text)]);
    } else {
      kana += converter.chooseReading(run.flat()) + text;
      run = [];
    }
  }
  return kana + converter.chooseReading(run.flat());
}
