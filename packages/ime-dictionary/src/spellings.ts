import { Offsets, packOffsets } from "./offsets.ts";

/** The texts of all entries, end to end. An entry that is only its reading in kana has an empty one. */
export interface SpellingSections {
  textOffsets: Int32Array;
  textCodes: Uint16Array;
}

const BUCKET_BITS = 20;
const NO_ENTRY = -1;

const mix = (hash: number, code: number): number => Math.imul(hash ^ code, 0x9e3779b1);
const bucketOf = (hash: number): number => hash >>> (32 - BUCKET_BITS);

export function compileSpellings(texts: string[]): SpellingSections {
  const joined = texts.join("");
  const textCodes = new Uint16Array(joined.length).map((_, i) => joined.charCodeAt(i));
  return { textOffsets: packOffsets(texts.map((text) => text.length)), textCodes };
}

export class Spellings {
  private readonly offsets: Offsets;
  private readonly codes: Uint16Array;
  /** Hash chains from text to entry. Only text that already has kanji needs them, so they are built on demand. */
  private index?: { heads: Int32Array; next: Int32Array };

  constructor({ textOffsets, textCodes }: SpellingSections) {
    this.offsets = new Offsets(textOffsets);
    this.codes = textCodes;
  }

  text(entry: number): string {
    let text = "";
    for (let at = this.offsets.start(entry), end = this.offsets.start(entry + 1); at < end; at++) {
      text += String.fromCharCode(this.codes[at]);
    }
    return text;
  }

  /** The entries that are written as `text`. */
  find(text: string): number[] {
    this.index ??= this.buildIndex();
    const { heads, next } = this.index;
    let hash = 0;
    for (let i = 0; i < text.length; i++) hash = mix(hash, text.charCodeAt(i));
    const found: number[] = [];
    for (let entry = heads[bucketOf(hash)]; entry !== NO_ENTRY; entry = next[entry]) {
      const firstCode = this.codes[this.offsets.start(entry)];
      if (firstCode === text.charCodeAt(0) && this.text(entry) === text) found.push(entry);
    }
    return found;
  }

  private buildIndex(): { heads: Int32Array; next: Int32Array } {
    const { offsets, codes } = this;
    const heads = new Int32Array(1 << BUCKET_BITS).fill(NO_ENTRY);
    const next = new Int32Array(offsets.count);
    for (let entry = 0, at = 0; entry < offsets.count; entry++) {
      const end = offsets.start(entry + 1);
      if (at === end) continue;
      let hash = 0;
      while (at < end) hash = mix(hash, codes[at++]);
      next[entry] = heads[bucketOf(hash)];
      heads[bucketOf(hash)] = entry;
    }
    return { heads, next };
  }
}
