import { toKatakana } from "../kana.ts";

/** One spelling of a word in EDICT, a dictionary for readers. Its glosses are left out. */
export interface Headword {
  text: string;
  reading: string;
  /** Shared by the spellings of one word, such as 分かる and 判る, which are listed together. */
  word: number;
  isCommon: boolean;
  isUsuallyKana: boolean;
  /** A verb or an adjective in い. */
  inflects: boolean;
  isOffensive: boolean;
  /** Several words: an idiom, a proverb or a set phrase. */
  isExpression: boolean;
  /** As in a user dictionary. Empty for a word or a spelling that is not in use, and for an affix or a particle. */
  wordClass: string;
}

const MARKS = { isCommon: "c", isUsuallyKana: "k", inflects: "i", isOffensive: "o", isExpression: "e" };

/** Lines of `reading TAB text TAB marks TAB class`. No reading means the same word as before, and no text means katakana. */
export function packHeadwords(headwords: Headword[]): string {
  return headwords
    .map((headword, i) => {
      const { text, reading, word, wordClass } = headword;
      const marks = Object.entries(MARKS).flatMap(([name, mark]) =>
        headword[name as keyof typeof MARKS] ? mark : [],
      );
      const isVariant = word === headwords[i - 1]?.word;
      return [
        isVariant ? "" : reading,
        text === toKatakana(reading) ? "" : text,
        marks.join(""),
        wordClass,
      ].join("\t");
    })
    .join("\n");
}

export function unpackHeadwords(file: Buffer): Headword[] {
  let [reading, word] = ["", -1];
  return file
    .toString()
    .split("\n")
    .map((line) => {
      const [newReading, text, marks, wordClass] = line.split("\t");
      if (newReading !== "") [reading, word] = [newReading, word + 1];
      return {
        text: text || toKatakana(reading),
        reading,
        word,
        isCommon: marks.includes(MARKS.isCommon),
        isUsuallyKana: marks.includes(MARKS.isUsuallyKana),
        inflects: marks.includes(MARKS.inflects),
        isOffensive: marks.includes(MARKS.isOffensive),
        isExpression: marks.includes(MARKS.isExpression),
        wordClass,
      };
    });
}
