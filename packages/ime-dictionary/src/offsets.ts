/**
 * Where each item of a list starts, at about two bits an item in place of 32. An item is written as a one
 * followed by a zero for each unit of its size, so its offset is the number of zeros before its one.
 */

/** The position of every 32nd one is stored, to start the scan near its goal. */
const SAMPLE_SHIFT = 5;
const SAMPLE_MASK = (1 << SAMPLE_SHIFT) - 1;

function countOnes(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** Lays out the number of items, the samples, then the bits. */
export function packOffsets(sizes: number[]): Int32Array {
  const bitsStart = 2 + (sizes.length >> SAMPLE_SHIFT);
  const bitCount = sizes.reduce((sum, size) => sum + size + 1, 1);
  const packed = new Int32Array(bitsStart + Math.ceil(bitCount / 32));
  packed[0] = sizes.length;
  for (let item = 0, bit = 0; item <= sizes.length; bit += 1 + (sizes[item++] ?? 0)) {
    if ((item & SAMPLE_MASK) === 0) packed[1 + (item >> SAMPLE_SHIFT)] = bit;
    packed[bitsStart + (bit >> 5)] |= 1 << (bit & 31);
  }
  return packed;
}

export class Offsets {
  readonly count: number;
  private readonly samples: Int32Array;
  private readonly bits: Int32Array;

  constructor(packed: Int32Array) {
    this.count = packed[0];
    this.samples = packed.subarray(1);
    this.bits = packed.subarray(2 + (this.count >> SAMPLE_SHIFT));
  }

  /** The sum of the sizes before `item`, which may be `count`. */
  start(item: number): number {
    const { bits } = this;
    const sample = this.samples[item >> SAMPLE_SHIFT];
    let index = sample >> 5;
    let word = bits[index] & (-1 << (sample & 31));
    let skip = item & SAMPLE_MASK;
    for (let ones = countOnes(word); ones <= skip; ones = countOnes(word)) {
      skip -= ones;
      word = bits[++index];
    }
    for (; skip > 0; skip--) word &= word - 1;
    return 32 * index + 31 - Math.clz32(word & -word) - item;
  }

  /** The start of the next item, found quickly from this one's `start`. */
  end(item: number, start: number): number {
    const { bits } = this;
    const after = start + item + 1;
    let index = after >> 5;
    let word = bits[index] & (-1 << (after & 31));
    while (word === 0) word = bits[++index];
    return 32 * index + 31 - Math.clz32(word & -word) - item - 1;
  }

  /** The item whose span holds `offset`. */
  owner(offset: number): number {
    const { samples } = this;
    let low = 0;
    for (let high = (this.count >> SAMPLE_SHIFT) + 1; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if (samples[middle] - (middle << SAMPLE_SHIFT) <= offset) low = middle;
      else high = middle;
    }
    low <<= SAMPLE_SHIFT;
    for (let high = Math.min(this.count, low + SAMPLE_MASK + 1); high - low > 1; ) {
      const middle = (low + high) >> 1;
      if (this.start(middle) <= offset) low = middle;
      else high = middle;
    }
    return low;
  }
}
