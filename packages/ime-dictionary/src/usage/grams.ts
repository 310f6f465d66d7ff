/**
 * Which runs of two to four characters have been seen, and where. It is a Bloom filter that keeps each run's
 * bits in one word, so a look-up costs one memory access. About one unseen run in a hundred passes for seen.
 */

/** Where a run was seen: in a dictionary's headwords, or in running text. */
export const GramSource = { headwords: 1, prose: 2 } as const;
const SHORTEST_GRAM = 2;
export const LONGEST_GRAM = 4;

const FILTER_WORDS = 300_007;

function hashOf(text: string, start: number, end: number): number {
  let hash = end - start;
  for (let i = start; i < end; i++) {
    hash = Math.imul(hash ^ text.charCodeAt(i), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}

function maskOf(hash: number, source: number): number {
  const bits = Math.imul(hash + source, 0x85ebca6b + 0x2b2ae35a * source);
  return (1 << (bits >>> 27)) | (1 << (bits >>> 22)) | (1 << (bits >>> 17));
}

const wordOf = (hash: number): number => (hash >>> 1) % FILTER_WORDS;

export function compileGrams(headwords: string[], prose: string[]): Int32Array {
  const filter = new Int32Array(FILTER_WORDS);
  const add = (text: string, source: number): void => {
    for (let length = SHORTEST_GRAM; length <= LONGEST_GRAM; length++) {
      for (let end = length; end <= text.length; end++) {
        const hash = hashOf(text, end - length, end);
        filter[wordOf(hash)] |= maskOf(hash, source);
      }
    }
  };
  for (const text of headwords) add(text, GramSource.headwords);
  for (const text of prose) add(text, GramSource.prose);
  return filter;
}

/** The `GramSource` bits of a part of `text`. */
export function gramSources(filter: Int32Array, text: string, start: number, end: number): number {
  const hash = hashOf(text, start, end);
  const missing = ~filter[wordOf(hash)];
  const headwords = missing & maskOf(hash, GramSource.headwords) ? 0 : GramSource.headwords;
  return headwords | (missing & maskOf(hash, GramSource.prose) ? 0 : GramSource.prose);
}
