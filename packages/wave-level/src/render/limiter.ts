import { fromDecibels } from "@karakuri/audio";

/** The gain is worked out at the edges of blocks this long, and runs straight between them. */
export const BLOCK_FRAMES = 16;

const LOOK_AHEAD_SECONDS = 0.005;
/** A gain that moves faster than this, at a low rate, would itself raise the peaks between samples. */
const MIN_LOOK_AHEAD_BLOCKS = 6;
const MAX_LOOK_AHEAD_BLOCKS = 240;

/**
 * In seconds. The gain stands still through a steady tone, and so adds no distortion, if the look-ahead and the hold
 * span half its period: down to 20 Hz, or 45 Hz when fast.
 */
const SPEEDS = { gentle: { hold: 0.02, release: 0.08 }, fast: { hold: 0.0065, release: 0.015 } };
export type Speed = keyof typeof SPEEDS;

/** The release ends here, where it is below the last bit of 24. */
const NEGLIGIBLE_CUT = 1e-8;
const AUDIBLE_CUT = 1 - fromDecibels(-0.1);

/** The largest of the last `length` values, kept as a queue of those that may yet become so. */
class SlidingMaximum {
  private readonly length: number;
  private readonly mask: number;
  private readonly values: Float64Array;
  private readonly times: Float64Array;
  private first = 0;
  private count = 0;
  private time = 0;

  constructor(length: number) {
    this.length = length;
    this.mask = 2 ** Math.ceil(Math.log2(length + 1)) - 1;
    this.values = new Float64Array(this.mask + 1);
    this.times = new Float64Array(this.mask + 1);
  }

  push(value: number): number {
    const { values, times, mask } = this;
    while (this.count > 0 && values[(this.first + this.count - 1) & mask] <= value) this.count--;
    const last = (this.first + this.count++) & mask;
    values[last] = value;
    times[last] = ++this.time;
    if (times[this.first] <= this.time - this.length) {
      this.first = (this.first + 1) & mask;
      this.count--;
    }
    return values[this.first];
  }
}

/**
 * The gain of a look-ahead limiter. A cut is the share of the gain that is taken away. The cut that each block needs
 * is held from before the block until after it, released, and smoothed by a window no longer than the look-ahead.
 * Every value under that window is at least the block's own cut, so their mean is too.
 */
export class Limiter {
  /** How many blocks the edges lag behind the peaks. */
  readonly lookAhead: number;
  deepestCut = 0;
  audibleBlocks = 0;
  private readonly ceiling: number;
  private readonly held: SlidingMaximum;
  private readonly release: number;
  private readonly window: Float64Array;
  /** The released cuts under the window, twice over, so that they can be read in one run from any place. */
  private readonly cuts: Float64Array;
  private place = 0;
  private cut = 0;

  /** `ceiling` is linear, and in the scale of the peaks. */
  constructor(sampleRate: number, ceiling: number, speed: Speed) {
    const { hold, release } = SPEEDS[speed];
    const blockRate = sampleRate / BLOCK_FRAMES;
    const wanted = Math.round(LOOK_AHEAD_SECONDS * blockRate);
    const length = Math.min(MAX_LOOK_AHEAD_BLOCKS, Math.max(MIN_LOOK_AHEAD_BLOCKS, wanted));
    const hann = Float64Array.from({ length }, (_, i) => Math.sin((Math.PI * (i + 1)) / (length + 1)) ** 2);
    const total = hann.reduce((sum, weight) => sum + weight);
    this.lookAhead = length;
    this.ceiling = ceiling;
    this.held = new SlidingMaximum(length + 1 + Math.ceil(hold * blockRate));
    this.release = Math.exp(-1 / (release * blockRate));
    this.window = hann.map((weight) => weight / total);
    this.cuts = new Float64Array(2 * length);
  }

  /** Takes a block's peak. Returns the gain at the start of the block `lookAhead` before it. */
  next(peak: number): number {
    const { window, cuts, lookAhead } = this;
    const needed = peak > this.ceiling ? 1 - this.ceiling / peak : 0;
    const held = this.held.push(needed);
    const released = held + (this.cut - held) * this.release;
    this.cut = Math.max(held, released < NEGLIGIBLE_CUT ? 0 : released);
    cuts[this.place] = this.cut;
    cuts[this.place + lookAhead] = this.cut;
    this.place = this.place + 1 === lookAhead ? 0 : this.place + 1;
    let smoothed = 0;
    for (let i = 0, at = this.place; i < lookAhead; i++, at++) smoothed += window[i] * cuts[at];
    this.deepestCut = Math.max(this.deepestCut, needed);
    if (smoothed > AUDIBLE_CUT) this.audibleBlocks++;
    return 1 - smoothed;
  }
}
