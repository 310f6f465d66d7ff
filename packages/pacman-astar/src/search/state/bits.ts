/** Sets of small numbers, 32 to a word. */

export function hasBit(words: Int32Array, bit: number): boolean {
  return (words[bit >> 5] & (1 << bit)) !== 0;
}

export function flipBit(words: Int32Array, bit: number): void {
  words[bit >> 5] ^= 1 << bit;
}

/** The position of the lowest one in a word that is not zero. */
export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

/** Folds one more word into a hash. */
export function mix(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** A hash of one word, good enough to be added to others or combined with them by XOR. */
export function scramble(word: number): number {
  return mix(mix(-1, word), 0);
}

/** The least power of two that is at least `count`. */
export function tableSize(count: number): number {
  return 1 << (32 - Math.clz32(count - 1));
}
