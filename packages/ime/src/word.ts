import { type Entry, PartId } from "@karakuri/ime-dictionary";

/** The `entry` of a word that does not come from the system dictionary. */
export const NO_ENTRY = -1;

/** A dictionary word, a user's word, or a piece of the input that is kept as typed. */
export interface Word extends Entry {
  entry: number;
  /** What it means, once the evidence has looked that up. */
  terms?: number[];
  /** What the evidence makes of it alone, once that is worked out. */
  ownCost?: number;
}

export function literalWord(text: string, id: number, cost: number): Word {
  return {
    reading: text,
    text,
    leftId: id,
    rightId: id,
    cost,
    entry: NO_ENTRY,
    terms: undefined,
    ownCost: undefined,
  };
}

/** Whether a word is white space or the end of a sentence. */
export function isGap(word: Word): boolean {
  return word.leftId === PartId.edge;
}

export function textOf(words: readonly { text: string }[]): string {
  return words.map((word) => word.text).join("");
}

export function readingOf(words: readonly { reading: string }[]): string {
  return words.map((word) => word.reading).join("");
}
