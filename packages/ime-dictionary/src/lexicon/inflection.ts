import type { Entry } from "../source/words.ts";
import type { WordClasses } from "./tables.ts";

/** A word as a user dictionary gives it. */
export interface UserWord {
  reading: string;
  /** The plain form, for a word that inflects. */
  text: string;
  /** Mozc's name for its class, such as 名詞, 人名 or 動詞カ行五段. */
  wordClass: string;
}

/** Every form of a word, the plain one first. MS-IME lists some by their stem, so the plain ending may be missing. */
export function formsOf(
  { reading, text, wordClass }: UserWord,
  wordClasses: WordClasses,
  costOf: (reading: string) => number,
): Entry[] {
  const forms = wordClasses.filter(([name]) => name === wordClass);
  const [, plainText, plainReading] = forms[0];
  const isPlain = text.endsWith(plainText) && reading.endsWith(plainReading);
  const textStem = isPlain ? text.slice(0, text.length - plainText.length) : text;
  const readingStem = isPlain ? reading.slice(0, reading.length - plainReading.length) : reading;
  return forms
    .map(([, textEnding, readingEnding, id]) => ({
      reading: readingStem + readingEnding,
      text: textStem + textEnding,
      leftId: id,
      rightId: id,
      cost: costOf(readingStem + readingEnding),
    }))
    .filter((form) => form.reading !== "" && form.text !== "");
}
