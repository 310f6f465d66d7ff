import { tableSize } from "../state/bits.ts";

const COUNT_BITS = 8;
const MAX_COUNT = (1 << COUNT_BITS) - 1;

/** Counts hashes roughly, in fixed memory: a newcomer takes over its slot, and counts stop at 255. */
export class HashCounter {
  /** The upper bits of a hash, then its count. */
  private readonly slots: Int32Array;

  constructor(capacity: number) {
    this.slots = new Int32Array(tableSize(capacity));
  }

  count(hash: number): number {
    const entry = this.slots[hash & (this.slots.length - 1)];
    return (entry ^ hash) >>> COUNT_BITS === 0 ? entry & MAX_COUNT : 0;
  }

  /** Counts one more, and gives the count before. */
  add(hash: number): number {
    const count = this.count(hash);
    this.slots[hash & (this.slots.length - 1)] = (hash & ~MAX_COUNT) | Math.min(MAX_COUNT, count + 1);
    return count;
  }
}
