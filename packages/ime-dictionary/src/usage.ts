import { gramSources } from "./grams.ts";
import { Offsets } from "./offsets.ts";
import { sectionText } from "./sections.ts";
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
  vectors: Uint8Array;
  grams: Int32Array;
  offensiveWords: Uint8Array;
  englishWords: Uint8Array;
}

/** How words are used, beyond what Mozc's costs say: their topics, their neighbours and their usual spellings. */
export class Usage {
  readonly traits: Uint8Array;
  readonly termRows: Uint16Array;
  readonly collocateStarts: Uint32Array;
  readonly collocates: Uint16Array;
  readonly similarity: (rowA: number, rowB: number) => number;
  private readonly termOffsets: Offsets;
  private offensive?: string[];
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
    this.similarity = similarityOf(kernel, sections.vectors);
  }

  termsOf(entry: number): number[] {
    const terms: number[] = [];
    for (let at = this.termOffsets.start(entry), end = this.termOffsets.start(entry + 1); at < end; at++) {
      terms.push(this.sections.terms[at]);
    }
    return terms;
  }

  /** The `GramSource` bits of a part of `text`. */
  gramSources(text: string, start: number, end: number): number {
    return gramSources(this.sections.grams, text, start, end);
  }

  /** Whether a text holds a word of the block list. */
  isOffensive(text: string): boolean {
    this.offensive ??= sectionText(this.sections.offensiveWords).split("\n");
    return this.offensive.some((word) => text.includes(word));
  }

  /** Whether a word that is valid romaji is also English, as `note` and `make` are. */
  isEnglish(word: string): boolean {
    this.english ??= new Set(sectionText(this.sections.englishWords).split("\n"));
    return this.english.has(word);
  }
}
