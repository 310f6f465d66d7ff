import type { ConversionWord } from "@karakuri/core/records/conversion";
import { type LongVowels, type RomajiSystem, romanize } from "./syllables.ts";

export interface RomajiOptions {
  /** Default `hepburn`. */
  romajiSystem?: RomajiSystem;
  /** Default `macron` for Hepburn, `circumflex` for the others, and `none` in a slug. */
  longVowels?: LongVowels;
}

/** A piece of the output. Japanese has no spaces, so they are put in where a piece was `translated`. */
interface Token {
  text: string;
  role: "word" | "opening" | "closing" | "other";
  translated: boolean;
}

const OPENING_MARKS: Record<string, string> = {
  "「": '"',
  "『": "'",
  "〈": "<",
  "《": "<",
  "【": "[",
  "〔": "[",
};
const CLOSING_MARKS: Record<string, string> = {
  "」": '"',
  "』": "'",
  "〉": ">",
  "》": ">",
  "】": "]",
  "〕": "]",
  "。": ".",
  "、": ",",
};
const OTHER_MARKS: Record<string, string> = { "・": " ", "　": " ", "〜": "~" };
const RUN = /(?<kana>[ぁ-ゖー]+)|[^ぁ-ゖー]+/g;

function tokenOf(source: string): Token {
  if (Object.hasOwn(OPENING_MARKS, source))
    return { text: OPENING_MARKS[source], role: "opening", translated: true };
  if (Object.hasOwn(CLOSING_MARKS, source))
    return { text: CLOSING_MARKS[source], role: "closing", translated: true };
  const text = source.replace(/[！-～]+|[・　〜]/g, (wide) => OTHER_MARKS[wide] ?? wide.normalize("NFKC"));
  return { text, role: roleOf(text), translated: text !== source };
}

function roleOf(text: string): Token["role"] {
  if (/^[)\]},.!?:;%…]/.test(text)) return "closing";
  if (/[([{]$/.test(text)) return "opening";
  return /[\p{L}\p{N}]/u.test(text) ? "word" : "other";
}

function needsSpace(before: Token, after: Token): boolean {
  if (!(before.translated || after.translated) || /\s$/.test(before.text) || /^\s/.test(after.text))
    return false;
  return (
    (before.role === "word" || before.role === "closing") &&
    (after.role === "word" || after.role === "opening")
  );
}

/** Casual writing draws a word out with a ー that no dictionary lists: まー. It belongs to the word before. */
function withLengthenings(words: ConversionWord[]): ConversionWord[] {
  const joined: ConversionWord[] = [];
  for (const word of words) {
    const last = joined.at(-1);
    if (last && word.reading.startsWith("ー") && word.partOfSpeech !== "verbatim") {
      joined[joined.length - 1] = {
        ...last,
        text: last.text + word.text,
        reading: last.reading + word.reading,
        pronunciation: last.pronunciation + word.pronunciation,
      };
    } else {
      joined.push(word);
    }
  }
  return joined;
}

/** Words in Latin letters with spaces between: `watashi wa tōkyō e iku`. Latin text stays as it is. */
export function toRomaji(
  words: ConversionWord[],
  { romajiSystem = "hepburn", longVowels }: RomajiOptions,
): string {
  const style = longVowels ?? (romajiSystem === "hepburn" ? "macron" : "circumflex");
  const tokensOf = ({ text, reading, pronunciation, partOfSpeech }: ConversionWord): Token[] => {
    if (partOfSpeech === "verbatim") return [{ text, role: roleOf(text), translated: false }];
    return [...reading.matchAll(RUN)].map(({ 0: run, index, groups }): Token => {
      if (!groups?.kana) return tokenOf(run);
      const spoken = pronunciation.slice(index, index + run.length);
      return { text: romanize(run, spoken, romajiSystem, style), role: "word", translated: true };
    });
  };
  const tokens = withLengthenings(words)
    .flatMap(tokensOf)
    .filter(({ text }) => text !== "");
  return tokens
    .map((token, i) => (i > 0 && needsSpace(tokens[i - 1], token) ? " " : "") + token.text)
    .join("");
}

/** For an address or a file's name: only small ASCII letters and digits, with hyphens between words. */
export function toSlug(
  words: ConversionWord[],
  { romajiSystem, longVowels = "none" }: RomajiOptions,
): string {
  const letters = toRomaji(words, { romajiSystem, longVowels }).normalize("NFKD").toLowerCase();
  return (letters.replace(/\p{M}|['’]|(?<=\d),(?=\d{3})/gu, "").match(/[a-z\d]+/g) ?? []).join("-");
}
