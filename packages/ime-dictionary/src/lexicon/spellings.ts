import { Offsets, packOffsets } from "../offsets.ts";

/** The texts of all entries, end to end. An entry that is only its reading in kana has an empty one. */
export interface SpellingSections {
  textOffsets: Int32Array;
  textCodes: Uint16Array;
  /** A hash table from text to entry: where each bucket starts among the slots. */
  bucketStarts: Uint32Array;
  /** An entry, above a bit for "written as the slot before" and more bits of the hash. Both spare comparisons. */
  bucketSlots: Uint32Array;
  /** A bit by the hash of each text that some longer one starts with, so that a search knows when to stop. */
  prefixFilter: Uint8Array;
}

const BUCKET_BITS = 17;
const ENTRY_SHIFT = 11;
const REPEATS = 1 << (ENTRY_SHIFT - 1);
const CHECK_MASK = REPEATS - 1;
const FILTER_BITS = 22;

const mix = (hash: number, code: number): number => Math.imul(hash ^ (hash >>> 15) ^ code, 0x9e3779b1);
const bucketOf = (hash: number): number => hash >>> (32 - BUCKET_BITS);

const filterBitOf = (hash: number): number => hash >>> (32 - FILTER_BITS);

/** Only the entries that `isFindable` accepts are found by their text. */
export function compileSpellings(texts: string[], isFindable: (entry: number) => boolean): SpellingSections {
  const joined = texts.join("");
  const textCodes = new Uint16Array(joined.length).map((_, i) => joined.charCodeAt(i));
  const findable = Uint32Array.from(texts.keys()).filter((entry) => texts[entry] !== "" && isFindable(entry));
  const hashes = new Uint32Array(texts.length);
  const prefixFilter = new Uint8Array(1 << (FILTER_BITS - 3));
  const bucketStarts = new Uint32Array((1 << BUCKET_BITS) + 1);
  for (const entry of findable) {
    for (let i = 0; i < texts[entry].length; i++) {
      const bit = filterBitOf(hashes[entry]);
      prefixFilter[bit >> 3] |= 1 << (bit & 7);
      hashes[entry] = mix(hashes[entry], texts[entry].charCodeAt(i));
    }
    bucketStarts[bucketOf(hashes[entry]) + 1]++;
  }
  for (let bucket = 1; bucket < bucketStarts.length; bucket++)
    bucketStarts[bucket] += bucketStarts[bucket - 1];
  // A bucket is the top of a hash, so this order is also that of the buckets.
  const bucketSlots = findable
    .sort((a, b) => hashes[a] - hashes[b] || a - b)
    .map((entry, slot, sorted) => {
      const repeats = slot > 0 && texts[sorted[slot - 1]] === texts[entry];
      return (entry << ENTRY_SHIFT) | (repeats ? REPEATS : 0) | (hashes[entry] & CHECK_MASK);
    });
  const textOffsets = packOffsets(texts.map((text) => text.length));
  return { textOffsets, textCodes, bucketStarts, bucketSlots, prefixFilter };
}

export class Spellings {
  private readonly offsets: Offsets;
  private readonly codes: Uint16Array;
  private readonly bucketStarts: Uint32Array;
  private readonly bucketSlots: Uint32Array;
  private readonly prefixFilter: Uint8Array;

  constructor({ textOffsets, textCodes, bucketStarts, bucketSlots, prefixFilter }: SpellingSections) {
    this.offsets = new Offsets(textOffsets);
    this.codes = textCodes;
    this.bucketStarts = bucketStarts;
    this.bucketSlots = bucketSlots;
    this.prefixFilter = prefixFilter;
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
    const { bucketStarts, bucketSlots, prefixFilter } = this;
    for (let end = start + 1, hash = 0; end <= limit; end++) {
      hash = mix(hash, text.charCodeAt(end - 1));
      const bucket = bucketOf(hash);
      for (let slot = bucketStarts[bucket], matches = false; slot < bucketStarts[bucket + 1]; slot++) {
        const bits = bucketSlots[slot];
        if (((bits ^ hash) & CHECK_MASK) !== 0) continue;
        if (!(bits & REPEATS)) matches = this.isWritten(bits >>> ENTRY_SHIFT, text, start, end);
        if (matches) visit(bits >>> ENTRY_SHIFT, end);
      }
      const bit = filterBitOf(hash);
      if (!(prefixFilter[bit >> 3] & (1 << (bit & 7)))) return;
    }
  }

  private isWritten(entry: number, text: string, start: number, end: number): boolean {
    const first = this.offsets.start(entry);
    for (let i = start; i < end; i++) if (this.codes[first + i - start] !== text.charCodeAt(i)) return false;
    return this.offsets.end(entry, first) - first === end - start;
  }
}
