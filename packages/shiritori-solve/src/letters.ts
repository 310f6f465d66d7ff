import { InputError } from "@karakuri/core";

/** How a word's first and last letters are told. */
export interface HouseRules {
  /** A final ー is dropped (コーヒー ends in ひ, the default), or stands for its vowel (い). */
  longVowel?: "drop" | "vowel";
  /** A small kana counts as a large one (きしゃ ends in や, the default), or stays with its neighbour (しゃ). */
  smallKana?: "large" | "join";
  /** Makes が the same letter as か, and ぱ as は. */
  ignoreVoicing?: boolean;
  /** Makes ん a letter like any other. Otherwise a word that ends in it loses. */
  allowN?: boolean;
}

export const FATAL_LETTER = "ん";
export const JAPANESE = /[\p{scx=Hiragana}\p{scx=Katakana}\p{Script=Han}]/u;
export const KANJI = /\p{Script=Han}/u;

const LONG_VOWEL = "ー";
const KATAKANA_OFFSET = 0x60;
const VOICING_MARK = "\u3099";
const SMALL_KANA = "ぁぃぅぇぉっゃゅょゎゕゖ";
const LARGE_KANA = "あいうえおつやゆよわかけ";
const JOINING_KANA = "ぁぃぅぇぉゃゅょゎ";
/** The last pair is Greek, whose sigma has a final form. */
const ALIKE: Record<string, string> = { ぢ: "じ", づ: "ず", ゐ: "い", ゑ: "え", を: "お", ς: "σ" };
const KANA_BY_VOWEL = [
  "あかさたなはまやらわ",
  "いきしちにひみり",
  "うくすつぬふむゆる",
  "えけせてねへめれ",
  "おこそとのほもよろ",
];
/** Words like these need no normalising, which is most of the time spent on a large dictionary. */
const PLAIN = /^(?:[a-z]+|[ぁ-ゖー]+)$/;

const unvoiced = (kana: string): string => kana.normalize("NFD")[0];
const enlarged = (kana: string): string => LARGE_KANA[SMALL_KANA.indexOf(kana)] ?? kana;

/** The form in which words are compared: lower case and hiragana, with no spaces or punctuation. */
export function normalise(word: string): string {
  if (PLAIN.test(word)) return word;
  return word
    .replace(/[゛゜]/g, (mark) => (mark === "゛" ? VOICING_MARK : "\u309a"))
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[ァ-ヶヽヾ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - KATAKANA_OFFSET))
    .replace(/(?<=[ぁ-ゖ])[-‐―−~〜]/g, LONG_VOWEL)
    .replace(/([ぁ-ゖ])([ゝゞ])/g, (_, kana: string, mark: string) =>
      (kana + unvoiced(kana) + (mark === "ゞ" ? VOICING_MARK : "")).normalize("NFC"),
    )
    .replace(/[^\p{L}\p{M}\p{N}]/gu, "");
}

function letterOf(character: string, rules: HouseRules): string {
  if (/[à-ɏḀ-ỿͰ-Ͽ]/.test(character)) {
    const bare = character.normalize("NFD")[0];
    return ALIKE[bare] ?? bare;
  }
  const large = enlarged(character);
  const merged = ALIKE[large] ?? large;
  return rules.ignoreVoicing && /[ぁ-ゖ]/.test(merged) ? unvoiced(merged) : merged;
}

function vowelOf(letter: string): string {
  return KANA_BY_VOWEL.find((row) => row.includes(unvoiced(letter)))?.[0] ?? letter;
}

function joins(characters: string[], index: number, rules: HouseRules): boolean {
  return rules.smallKana === "join" && index in characters && JOINING_KANA.includes(characters[index]);
}

/**
 * The letters that a word starts and ends with. Digits are passed over, and accents are dropped.
 *
 * @param key The word as `normalise` gives it.
 * @throws InputError with a message to go after the word.
 */
export function endsOf(key: string, rules: HouseRules): { first: string; last: string } {
  const characters = [...(PLAIN.test(key) ? key : key.replace(/\P{L}/gu, ""))];
  const start = characters.findIndex((character) => character !== LONG_VOWEL);
  const end = characters.findLastIndex((character) => character !== LONG_VOWEL);
  if (start < 0) throw new InputError("has no letters");
  if (KANJI.test(characters[start] + characters[end]))
    throw new InputError("needs a reading in kana, as in 電車(でんしゃ)");

  const letterAt = (index: number): string => letterOf(characters[index], rules);
  const first = letterAt(start) + (joins(characters, start + 1, rules) ? characters[start + 1] : "");
  if (rules.longVowel === "vowel" && end < characters.length - 1)
    return { first, last: vowelOf(letterAt(end)) };
  const isJoined = end > start && joins(characters, end, rules);
  return { first, last: isJoined ? letterAt(end - 1) + characters[end] : letterAt(end) };
}
