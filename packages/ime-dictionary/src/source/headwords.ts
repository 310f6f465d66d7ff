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
}

/** Lines of `reading TAB text TAB marks`. No reading means the same word as before, and no text means katakana. */
export function packHeadwords(headwords: Headword[]): string {
  return headwords
    .map(({ text, reading, word, isCommon, isUsuallyKana, inflects, isOffensive }, i) => {
      const marks = [isCommon && "c", isUsuallyKana && "k", inflects && "i", isOffensive && "o"].filter(
        Boolean,
      );
      const isVariant = word === headwords[i - 1]?.word;
      return [isVariant ? "" : reading, text === toKatakana(reading) ? "" : text, marks.join("")].join("\t");
    })
    .join("\n");
}

export function unpackHeadwords(file: Buffer): Headword[] {
  let [reading, word] = ["", -1];
  return file
    .toString()
    .split("\n")
    .map((line) => {
      const [newReading, text, marks] = line.split("\t");
      if (newReading !== "") [reading, word] = [newReading, word + 1];
      return {
        text: text || toKatakana(reading),
        reading,
        word,
        isCommon: marks.includes("c"),
        isUsuallyKana: marks.includes("k"),
        inflects: marks.includes("i"),
        isOffensive: marks.includes("o"),
      };
    });
}
