import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

const TWO_TO_MINUS_32 = 2 ** -32;
/** 2^32 over the golden ratio: spreads streams far from the seeds that people type. */
const STREAM_STRIDE = 0x9e3779b9;

/** Seeded random numbers, the same on every machine. */
export class Random {
  private readonly generator: ReturnType<typeof xoroshiro128plus>;

  /** Each `stream` of one seed is a different sequence: give one to each thread or restart. */
  constructor(seed: number, stream = 0) {
    this.generator = xoroshiro128plus((seed + Math.imul(stream, STREAM_STRIDE)) | 0);
    // Small seeds all begin with nearly the same numbers.
    this.generator.jump();
  }

  /** 32 random bits, as a signed integer. */
  bits(): number {
    return this.generator.next();
  }

  /** From 0 up to, but not including, 1. */
  float(): number {
    return (this.generator.next() >>> 0) * TWO_TO_MINUS_32;
  }

  /** An integer from 0 up to, but not including, `count`, which is below 2^31. */
  below(count: number): number {
    return (this.float() * count) | 0;
  }

  /** Normally distributed with mean 0 and deviation 1 (Box and Muller). */
  gaussian(): number {
    return Math.sqrt(-2 * Math.log(1 - this.float())) * Math.cos(2 * Math.PI * this.float());
  }

  /** Shuffles the first `count` items in place. */
  shuffle<T>(items: { length: number; [index: number]: T }, count: number = items.length): void {
    for (let i = count - 1; i > 0; i--) {
      const j = this.below(i + 1);
      const item = items[i];
      items[i] = items[j];
      items[j] = item;
    }
  }
}
