import { type Dictionary, type Entry, PartId } from "@karakuri/ime-dictionary";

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

/** All words are made here. Meeting one shape of object, the search is compiled once and not again for each. */
export function makeWord({ reading, text, leftId, rightId, cost }: Entry, entry: number = NO_ENTRY): Word {
  return { reading, text, leftId, rightId, cost, entry, terms: undefined, ownCost: undefined };
}

export function literalWord(text: string, id: number, cost: number, reading: string = text): Word {
  return makeWord({ reading, text, leftId: id, rightId: id, cost });
}

/** Pass the entry's reading if you have it, since finding that is slow. */
export function systemWord(dictionary: Dictionary, entry: number, reading?: string): Word {
  return makeWord(dictionary.entry(entry, reading), entry);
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
