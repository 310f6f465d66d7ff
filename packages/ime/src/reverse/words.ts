/** Joins the dictionary's morphemes into the words that romanised Japanese puts spaces between. */

import { isCounter, kindOf, PartId, type WordKind } from "@karakuri/ime-dictionary";
import type { Word } from "../word.ts";
import { furigana, type RubyPiece } from "./furigana.ts";
import type { Kanji } from "./kanji.ts";
import { pronounce } from "./pronunciation.ts";

type PartOfSpeech = Exclude<WordKind, "edge" | `dependent${string}`>;

/** A word with its prefixes and inflected endings: お茶, 食べました. A particle is a word of its own. */
export interface ReadWord {
  text: string;
  reading: string;
  /** The reading as it is spoken, kana for kana: ー lengthens a vowel, and the particle は is わ. */
  pronunciation: string;
  partOfSpeech: PartOfSpeech;
  /** The text in pieces, with a reading over those that are kanji. */
  furigana: RubyPiece[];
}

const INDEPENDENT: Partial<Record<WordKind, PartOfSpeech>> = {
  dependentVerb: "verb",
  dependentNoun: "noun",
  dependentAdjective: "adjective",
};
const INFLECTING = /^(verb|adjective|dependentVerb|dependentAdjective|auxiliary)$/;
const JAPANESE_START = /^[ぁ-ゖー]/;
const JAPANESE_END = /[ぁ-ゖー]$/;
/** Auxiliaries that are written apart: the copula, and those that follow a complete form. */
const FREE_AUXILIARY = /^(です|でし|だろ|だっ|な$|なら$|で$|じゃ|らし|ござ|あ[るりっれろ]|べ[きしく])/;
const ENDING_PARTICLE = /^(て|ば|たり|だり|ちゃ|ながら|つつ|たって)$/;

function partOfSpeechOf({ leftId, rightId, text }: Word): PartOfSpeech {
  if (!/[\p{L}\p{N}]/u.test(text)) return "symbol";
  const kind = kindOf(kindOf(leftId) === "prefix" ? rightId : leftId);
  return INDEPENDENT[kind] ?? (kind as PartOfSpeech);
}

function isEnding(before: Word, { reading, leftId }: Word): boolean {
  const [earlier, kind] = [kindOf(before.rightId), kindOf(leftId)];
  const afterVerb = earlier === "verb" || earlier === "dependentVerb";
  // After 読ん and 泳い these are the voiced た and て.
  if (/^(だ|だら|で|じゃ)$/.test(reading)) return afterVerb;
  if (kind === "auxiliary") return !FREE_AUXILIARY.test(reading) && !/^(で|じゃ)$/.test(before.reading);
  if (kind === "particle") return ENDING_PARTICLE.test(reading);
  return kind === "suffix" || (afterVerb && (kind === "dependentVerb" || kind === "dependentAdjective"));
}

function attaches(before: Word, word: Word): boolean {
  if (!JAPANESE_END.test(before.reading) || !JAPANESE_START.test(word.reading)) return false;
  // No word ends in っ, or starts with a sound that cannot stand first.
  if (before.reading.endsWith("っ") || /^[ぁぃぅぇぉゃゅょー]/.test(word.reading)) return true;
  const [earlier, kind] = [kindOf(before.rightId), kindOf(word.leftId)];
  if (INFLECTING.test(earlier)) return isEnding(before, word);
  if (earlier === "number") return kind === "number" || isCounter(word.leftId);
  // A name stands apart from its さん or 駅.
  if (word.leftId === PartId.honorific) return false;
  return earlier === "prefix" || (kind === "suffix" && earlier !== "name" && earlier !== "particle");
}

export function joinMorphemes(morphemes: Word[], kanji: Kanji): ReadWord[] {
  const words: ReadWord[] = [];
  morphemes.forEach((morpheme, i) => {
    const { text, reading } = morpheme;
    const pieces = furigana(text, reading);
    const pronunciation = pronounce(morpheme, pieces, kanji);
    const partOfSpeech = partOfSpeechOf(morpheme);
    if (i === 0 || !attaches(morphemes[i - 1], morpheme)) {
      words.push({ text, reading, pronunciation, partOfSpeech, furigana: pieces });
      return;
    }
    const word = words[words.length - 1];
    word.text += text;
    word.reading += reading;
    word.pronunciation += pronunciation;
    if (word.partOfSpeech === "prefix") word.partOfSpeech = partOfSpeech;
    const last = word.furigana[word.furigana.length - 1];
    if (last.reading === undefined && pieces[0].reading === undefined) last.text += pieces.shift()?.text;
    word.furigana.push(...pieces);
  });
  return words;
}
