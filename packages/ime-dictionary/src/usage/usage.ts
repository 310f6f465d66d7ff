import { Offsets } from "../offsets.ts";
import { sectionText } from "../sections.ts";
import { gramSources } from "./grams.ts";
import { PhraseSet } from "./phrase-set.ts";
import { similarityOf } from "./vectors.ts";

/** What the other sources say of an entry, as bits. The bits above these hold its rarity. */
export const Trait = {
  /** EDICT has it, or its plain form. */
  listed: 1,
  common: 2,
  /** Written with kanji, though usually in kana. */
  needlessKanji: 4,
  /** Written in hiragana, as it usually is. */
  usualKana: 8,
  /** chiVe has no vector for it as a whole. */
  unknownToVectors: 16,
} as const;
export const RARITY_SHIFT = 5;

/**
 * A term is a word in its plain form, as far as meaning goes: 降っ and 降り are both the term 降る. Each has a
 * row of the vectors, which rarer terms share with their nearest common neighbour.
 */
export interface UsageSections {
  traits: Uint8Array;
  /** Each entry's terms: none, its own, or the first and last of a compound. */
  termOffsets: Int32Array;
  terms: Uint16Array;
  termRows: Uint16Array;
  /** For each term, the rows of the terms that were seen just before it, in rising order. */
  collocateStarts: Uint32Array;
  collocates: Uint16Array;
  /** The `pairKey` of each written collocation, in rising order. */
  writtenPairs: Uint32Array;
  writtenPhrases: Uint8Array;
  vectors: Uint8Array;
  grams: Int32Array;
  offensiveWords: Uint8Array;
  englishWords: Uint8Array;
}

/** The same for both orders. */
export function pairKey(termA: number, termB: number): number {
  return ((Math.min(termA, termB) << 16) | Math.max(termA, termB)) >>> 0;
}

function contains(sorted: Uint16Array | Uint32Array, start: number, end: number, value: number): boolean {
  for (let low = start, high = end; low < high; ) {
    const middle = (low + high) >> 1;
    if (sorted[middle] === value) return true;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return false;
}

/** How words are used, beyond what Mozc's costs say: their topics, their neighbours and their usual spellings. */
export class Usage {
  readonly traits: Uint8Array;
  readonly termRows: Uint16Array;
  readonly collocateStarts: Uint32Array;
  readonly collocates: Uint16Array;
  readonly similarity: (rowA: number, rowB: number) => number;
  readonly phrases: PhraseSet;
  private readonly termOffsets: Offsets;
  private offensive?: RegExp;
  private english?: Set<string>;

  constructor(
    private readonly sections: UsageSections,
    kernel: WebAssembly.Module,
  ) {
    this.traits = sections.traits;
    this.termRows = sections.termRows;
    this.collocateStarts = sections.collocateStarts;
    this.collocates = sections.collocates;
    this.termOffsets = new Offsets(sections.termOffsets);
    this.phrases = new PhraseSet(sectionText(sections.writtenPhrases).split("\n"));
    this.similarity = similarityOf(kernel, sections.vectors);
  }

  termsOf(entry: number): number[] {
    const terms: number[] = [];
    for (let at = this.termOffsets.start(entry), end = this.termOffsets.end(entry, at); at < end; at++) {
      terms.push(this.sections.terms[at]);
    }
    return terms;
  }

  /** Whether a term of this row was seen just before `term`. */
  isCollocate(row: number, term: number): boolean {
    return contains(this.collocates, this.collocateStarts[term], this.collocateStarts[term + 1], row);
  }

  /** Whether the written collocations pair these terms. */
  arePartners(termA: number, termB: number): boolean {
    const { writtenPairs } = this.sections;
    return contains(writtenPairs, 0, writtenPairs.length, pairKey(termA, termB));
  }

  /** The `GramSource` bits of a part of `text`. */
  gramSources(text: string, start: number, end: number): number {
    return gramSources(this.sections.grams, text, start, end);
  }

  /** Whether a text holds a word of the block list. */
  isOffensive(text: string): boolean {
    this.offensive ??= new RegExp(sectionText(this.sections.offensiveWords).replaceAll("\n", "|"));
    return this.offensive.test(text);
  }

  /** Whether a word that is valid romaji is also English, as `note` and `make` are. */
  isEnglish(word: string): boolean {
    this.english ??= new Set(sectionText(this.sections.englishWords).split("\n"));
    return this.english.has(word);
  }
}
