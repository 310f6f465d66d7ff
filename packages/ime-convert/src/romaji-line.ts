/** Decides which words of a line are romaji. Many are valid English too, so each is judged by its company. */

import type { Converter, Slot } from "@karakuri/ime";
import type { Part } from "./markup.ts";
import { fixedSlot, type Keyboard, readWord } from "./romaji-word.ts";
import { isEnglishGrammar, isEnglishWord, kindOfRomaji, opensInEnglish, type WordKind } from "./word-kind.ts";

interface Token {
  text: string;
  /** Its readings, if it is to be converted. */
  slots?: Slot[];
}

/** A key of the romaji table, or a Hepburn long vowel. */
export const KEY = /[!-~āīūēōâîûêô]/;
/** Two or more syllables, so that `a i u e o` is not taken for a sentence. */
const LONG_WORD = /[aiueoāīūēō][a-z'-]*[aiueonāīūēō]/;
const SENTENCE_END = /[a-z]{2}[.!?]$/;

/** How much more a word of grammar says about the language than any other word. */
const JAPANESE_GRAMMAR_WEIGHT = 3;
const ENGLISH_GRAMMAR_WEIGHT = 2;

/** How much of the text that stays as typed is context for the romaji after it. */
const KEPT_CHARACTERS = 4;

const ALL_ROMAJI: WordKind[] = ["grammar", "romaji", "particle", "either", "nonsense"];

const isForeign = ({ text, slots }: Token): boolean => !slots && /[\p{L}={}]/u.test(text);

function kindOf(token: Token, converter: Converter): WordKind {
  const { text, slots } = token;
  if (!slots) return isForeign(token) ? "foreign" : "other";
  return kindOfRomaji(text, () =>
    converter.appraise(converter.chooseReading(slots).replace(/[^ぁ-ゖー]/g, "")),
  );
}

/** A loanword is Japanese if any other word of the sentence may be, and none is English grammar. */
function kindsOf(sentence: Token[], converter: Converter): WordKind[] {
  const kinds = sentence.map((token) => kindOf(token, converter));
  const hasJapanese = kinds.some((kind) => kind === "grammar" || kind === "romaji" || kind === "particle");
  const loanword = hasJapanese && !sentence.some(({ text }) => isEnglishGrammar(text)) ? "romaji" : "either";
  return kinds.map((kind) => (kind === "loanword" ? loanword : kind));
}

/** The kinds of word to convert in a sentence. */
function japaneseKinds(sentence: Token[], kinds: WordKind[]): WordKind[] {
  const count = (...wanted: WordKind[]): number => kinds.filter((kind) => wanted.includes(kind)).length;
  const doubtful = count("either", "nonsense");
  const isAllKeys = count("foreign") === 0;
  if (isAllKeys && doubtful < 2) return ALL_ROMAJI;
  const englishGrammar = sentence.filter(({ text }) => isEnglishGrammar(text)).length;
  const english = ENGLISH_GRAMMAR_WEIGHT * englishGrammar + doubtful;
  const japanese = JAPANESE_GRAMMAR_WEIGHT * count("grammar") + count("romaji");
  if (englishGrammar > 0 && english > japanese) return [];
  const romaji = count("grammar", "romaji");
  if (isAllKeys && romaji > 0) return ALL_ROMAJI;
  const lowerCase = sentence.filter(({ text }, i) => kinds[i] === "foreign" && !/[A-Z]/.test(text)).length;
  if (romaji > lowerCase) return ["grammar", "romaji", "particle", "either"];
  return romaji > 0 && 2 * romaji >= lowerCase ? ["grammar", "romaji", "particle"] : ["grammar", "romaji"];
}

/** Leaves as typed the words that could be English, unless the rest of the sentence says that they are not. */
function withoutEnglish(sentence: Token[], converter: Converter): Token[] {
  const words = sentence.filter(({ text }) => /\p{L}/u.test(text));
  if (words[0]?.slots && opensInEnglish(words.map(({ text }) => text))) {
    return withoutEnglish(
      sentence.map((token) => (token === words[0] ? { text: token.text } : token)),
      converter,
    );
  }
  const romaji = sentence.filter(({ slots }) => slots).map(({ text }) => text);
  const mayBeEnglish = romaji.some(isEnglishWord) && romaji.some((word) => LONG_WORD.test(word));
  if (romaji.length === 0 || !(mayBeEnglish || sentence.some(isForeign))) return sentence;
  const kinds = kindsOf(sentence, converter);
  const converted = japaneseKinds(sentence, kinds);
  return sentence.map((token, i) => (converted.includes(kinds[i]) ? token : { text: token.text }));
}

function sentencesOf(tokens: Token[]): Token[][] {
  const sentences: Token[][] = [[]];
  for (const token of tokens) {
    sentences[sentences.length - 1].push(token);
    if (SENTENCE_END.test(token.text)) sentences.push([]);
  }
  return sentences;
}

/** Replaces the romaji in the prose of one line with kana. All else stays as typed. */
export function romajiToKana(parts: Part[], keyboard: Keyboard, converter: Converter): Part[] {
  const words = parts.map(({ text, isProse }) => (isProse && text.match(/\s|\S+/g)) || []);
  const latin = words.flat().filter((word) => /^\W*[a-zāīūēōâîûêô]/i.test(word));
  const inSentence = latin.some((word) => LONG_WORD.test(word));
  const read = words
    .flat()
    .map((text) => ({ text, slots: KEY.test(text) ? readWord(text, keyboard, inSentence) : undefined }));
  const tokens = keyboard.isStandard
    ? sentencesOf(read).flatMap((sentence) => withoutEnglish(sentence, converter))
    : read;
  let at = 0;
  return parts.map((part, i) => {
    const own = tokens.slice(at, at + words[i].length);
    at += own.length;
    // After a list marker, which holds its own space, a sentence begins.
    const before = part.text.startsWith(" ") ? (parts[i - 1]?.text ?? "") : "";
    return part.isProse ? { ...part, text: joinTokens(own, before, converter) } : part;
  });
}

/** Neighbouring romaji words are read together, since each is context for the next. */
function joinTokens(tokens: Token[], before: string, converter: Converter): string {
  let kana = "";
  let run: Slot[][] = [];
  let kept = before;
  for (const { text, slots } of tokens) {
    if (slots || (text === " " && run.length > 0)) {
      run.push(slots ?? [fixedSlot(text)]);
    } else {
      kana += converter.chooseReading(run.flat(), kept) + text;
      kept = (run.length > 0 ? "" : kept.slice(-KEPT_CHARACTERS)) + text;
      run = [];
    }
  }
  return kana + converter.chooseReading(run.flat(), kept);
}
