import { Offsets, packOffsets } from "../offsets.ts";

/** The texts of all entries, end to end. An entry that is only its reading in kana has an empty one. */
export interface SpellingSections {
  textOffsets: Int32Array;
  textCodes: Uint16Array;
  /** A hash table from text to entry: where each bucket starts among the slots. */
  bucketStarts: Uint32Array;
  /** An entry, above more bits of its text's hash, which spare most comparisons. */
  bucketSlots: Uint32Array;
}

const BUCKET_BITS = 17;
const CHECK_BITS = 11;
const CHECK_MASK = (1 << CHECK_BITS) - 1;

const mix = (hash: number, code: number): number => Math.imul(hash ^ (hash >>> 15) ^ code, 0x9e3779b1);
const bucketOf = (hash: number): number => hash >>> (32 - BUCKET_BITS);

function hashOf(text: string): number {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = mix(hash, text.charCodeAt(i));
  return hash;
}

/** Only the entries that `isFindable` accepts are found by their text. */
export function compileSpellings(texts: string[], isFindable: (entry: number) => boolean): SpellingSections {
  const joined = texts.join("");
  const textCodes = new Uint16Array(joined.length).map((_, i) => joined.charCodeAt(i));
  const hashes = Int32Array.from(texts, hashOf);
  const findable = [...texts.keys()].filter((entry) => texts[entry] !== "" && isFindable(entry));
  const bucketStarts = new Uint32Array((1 << BUCKET_BITS) + 1);
  for (const entry of findable) bucketStarts[bucketOf(hashes[entry])]++;
  for (let bucket = 1; bucket < bucketStarts.length; bucket++)
    bucketStarts[bucket] += bucketStarts[bucket - 1];
  const bucketSlots = new Uint32Array(findable.length);
  for (const entry of findable) {
    bucketSlots[--bucketStarts[bucketOf(hashes[entry])]] =
      (entry << CHECK_BITS) | (hashes[entry] & CHECK_MASK);
  }
  return { textOffsets: packOffsets(texts.map((text) => text.length)), textCodes, bucketStarts, bucketSlots };
}

export class Spellings {
  private readonly offsets: Offsets;
  private readonly codes: Uint16Array;
  private readonly bucketStarts: Uint32Array;
  private readonly bucketSlots: Uint32Array;

  constructor({ textOffsets, textCodes, bucketStarts, bucketSlots }: SpellingSections) {
    this.offsets = new Offsets(textOffsets);
    this.codes = textCodes;
    this.bucketStarts = bucketStarts;
    this.bucketSlots = bucketSlots;
  }

  text(entry: number): string {
    let text = "";
    for (let at = this.offsets.start(entry), end = this.offsets.end(entry, at); at < end; at++) {
      text += String.fromCharCode(this.codes[at]);
    }
    return text;
  }

  /** Visits each entry that is written as `text` is from `start` to some `end` up to `limit`. */
  findPrefixes(
    text: string,
    start: number,
    limit: number,
    visit: (entry: number, end: number) => void,
  ): void {
    const { bucketStarts, bucketSlots } = this;
    for (let end = start + 1, hash = 0; end <= limit; end++) {
      hash = mix(hash, text.charCodeAt(end - 1));
      const bucket = bucketOf(hash);
      for (let slot = bucketStarts[bucket]; slot < bucketStarts[bucket + 1]; slot++) {
        if (((bucketSlots[slot] ^ hash) & CHECK_MASK) !== 0) continue;
        const entry = bucketSlots[slot] >>> CHECK_BITS;
        if (this.isWritten(entry, text, start, end)) visit(entry, end);
      }
    }
  }

  private isWritten(entry: number, text: string, start: number, end: number): boolean {
    const first = this.offsets.start(entry);
    for (let i = start; i < end; i++) if (this.codes[first + i - start] !== text.charCodeAt(i)) return false;
    return this.offsets.end(entry, first) - first === end - start;
  }
}
