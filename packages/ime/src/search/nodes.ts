/** The words that can start at a position of the input: readings of its kana, and text that is kept as typed. */

import { NO_NODE, PartId, ROOT } from "@karakuri/ime-dictionary";
import { literalWord, systemWord, type Word } from "../word.ts";
import type { Lattice } from "./lattice.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** Costs of text that no dictionary has. A lone character loses to any known reading of it. */
const UNKNOWN_CHARACTER_COST = 32767;
const UNKNOWN_RUN_COST = 16383;
const NUMBER_COST = 3000;

export const NUMBER = /[0-9０-９]+(?:[.,][0-9]+)*/y;
const FOREIGN_RUN = /[\p{Script=Latin}][\p{Script=Latin}\p{M}0-9０-９]*|[ァ-ヶ][ァ-ヶー]*/uy;
/** As much Japanese as the longest written word has. */
const JAPANESE = /[\p{Script=Han}〆ぁ-ゖァ-ヶー]{0,16}/uy;

export function isReadingCode(code: number): boolean {
  return (code >= 0x3041 && code <= 0x3096) || code === 0x30fc;
}

export function isKanji(code: number): boolean {
  return (code >= 0x3400 && code <= 0x9fff) || code === 0x3005;
}

export function matchAt(pattern: RegExp, text: string, start: number): string | undefined {
  pattern.lastIndex = start;
  return pattern.exec(text)?.[0];
}

export function unknownWord(character: string): Word {
  return literalWord(character, PartId.verbalNoun, UNKNOWN_CHARACTER_COST);
}

export function isUnknown(word: Word): boolean {
  return word.cost === UNKNOWN_CHARACTER_COST && isReadingCode(word.text.charCodeAt(0));
}

/** A stretch of input, and where its words may end. */
export interface Clause {
  text: string;
  /** No word that starts at `start` may pass this offset. */
  limit(start: number): number;
  /** The position of the next word after one that ends at `end`: spaces are stepped over. */
  resume(end: number): number;
}

/** Adds the words whose reading starts at `start`. */
export function addReadWords(lattice: Lattice, vocabulary: Vocabulary, clause: Clause, start: number): void {
  const { text } = clause;
  for (let end = start + 1, limit = clause.limit(start), trieNode = ROOT; end <= limit; end++) {
    const code = text.charCodeAt(end - 1);
    // The dictionary would change digits and signs too, but only a user's own word may.
    trieNode = isReadingCode(code) ? vocabulary.step(trieNode, code) : NO_NODE;
    const reading = text.slice(start, end);
    if (!vocabulary.continues(trieNode, reading)) return;
    vocabulary.addNodes(lattice, clause.resume(end), reading, trieNode);
  }
}

/** How far a word that is written at `start` could reach. */
export function writtenLimit(clause: Clause, start: number): number {
  JAPANESE.lastIndex = start;
  JAPANESE.test(clause.text);
  return Math.min(JAPANESE.lastIndex, clause.limit(start));
}

/** Adds a number, a foreign word or a sign as it stands, and always the lone character, so that a path exists. */
export function addLiterals(lattice: Lattice, clause: Clause, start: number): void {
  const { dictionary } = lattice;
  const add = (word: Word): void => lattice.addWord(clause.resume(start + word.text.length), word);
  const code = clause.text.charCodeAt(start);
  if (isReadingCode(code) || isKanji(code)) {
    add(unknownWord(clause.text[start]));
    return;
  }
  const rest = clause.text.slice(start, clause.limit(start));
  const number = matchAt(NUMBER, rest, 0);
  const run = matchAt(FOREIGN_RUN, rest, 0);
  const [character] = rest;
  if (number) add(literalWord(number, PartId.digits, NUMBER_COST));
  if (run) add(literalWord(run, PartId.noun, UNKNOWN_RUN_COST));
  add(unknownWord(character));
  for (const entry of dictionary.entriesRead(character)) {
    const sign = systemWord(dictionary, entry, character);
    if (sign.text === character) add(sign);
  }
}
