import type { Level } from "@karakuri/core/records/level";
import { GatedBlocks, toLufs } from "./gating.ts";

/** Blocks for gating start every 100 ms, but steps that long would miss a burst's maximum by 0.45 LU. */
export const HOPS_PER_SECOND = 100;
const HOPS_PER_STEP = 10;
const MOMENTARY_HOPS = 40;
const SHORT_TERM_HOPS = 300;
/** A power of two that holds the longest block. */
const RING_HOPS = 512;

export type LoudnessFigures = Pick<Level, "lufs" | "loudnessRange" | "maxMomentaryLufs" | "maxShortTermLufs">;

/** What is gathered for blocks of one length. */
class BlockSeries {
  readonly gated = new GatedBlocks();
  maxPower = 0;

  get maxLufs(): number | null {
    return this.maxPower > 0 ? toLufs(this.maxPower) : null;
  }

  pool(other: BlockSeries): void {
    this.gated.pool(other.gated);
    this.maxPower = Math.max(this.maxPower, other.maxPower);
  }
}

/** The blocks of a window, a recording or an album. */
export class LoudnessBlocks {
  readonly momentary = new BlockSeries();
  readonly shortTerm = new BlockSeries();

  pool(other: LoudnessBlocks): void {
    this.momentary.pool(other.momentary);
    this.shortTerm.pool(other.shortTerm);
  }

  figures(): LoudnessFigures {
    const { momentary, shortTerm } = this;
    return {
      lufs: momentary.gated.integrated(),
      loudnessRange: shortTerm.gated.range(),
      maxMomentaryLufs: momentary.maxLufs,
      maxShortTermLufs: shortTerm.maxLufs,
    };
  }
}

/** Turns K-weighted energy into blocks, span by span. */
export class Loudness {
  private readonly sampleRate: number;
  /** Rings: the energy of each of the last hops, and of the step of ten hops that ends with it. */
  private readonly hopEnergies = new Float64Array(RING_HOPS);
  private readonly stepEnergies = new Float64Array(RING_HOPS);
  private hops = 0;
  private hopEnergy = 0;
  private spanStart = 0;
  private blocks = new LoudnessBlocks();

  constructor(sampleRate: number) {
    this.sampleRate = sampleRate;
  }

  /** The frame that the next call of `add` may reach, and not pass. */
  get hopEnd(): number {
    return this.edge(this.hops + 1);
  }

  /** Takes the energy of the frames since the last call, up to `frame`. */
  add(energy: number, frame: number): void {
    this.hopEnergy += energy;
    if (frame < this.hopEnd) return;
    const slot = this.hops++ % RING_HOPS;
    this.hopEnergies[slot] = this.hopEnergy;
    this.hopEnergy = 0;
    this.stepEnergies[slot] = this.sumBack(this.hopEnergies, HOPS_PER_STEP, 1);
    this.endBlock(this.blocks.momentary, MOMENTARY_HOPS);
    this.endBlock(this.blocks.shortTerm, SHORT_TERM_HOPS);
  }

  /** The blocks of the span that ends at `frame`, where the next one begins. */
  endSpan(frame: number): LoudnessBlocks {
    const { blocks } = this;
    this.blocks = new LoudnessBlocks();
    this.spanStart = frame;
    return blocks;
  }

  private endBlock(series: BlockSeries, length: number): void {
    const { hops } = this;
    if (hops < length) return;
    const start = this.edge(hops - length);
    const power = this.sumBack(this.stepEnergies, length, HOPS_PER_STEP) / (this.edge(hops) - start);
    series.maxPower = Math.max(series.maxPower, power);
    if (hops % HOPS_PER_STEP === 0 && start >= this.spanStart) series.gated.add(power);
  }

  /** Summed anew each time: a running sum would leave the rounding of loud passages in the quiet ones. */
  private sumBack(ring: Float64Array, length: number, stride: number): number {
    let sum = 0;
    for (let back = 1; back <= length; back += stride) sum += ring[(this.hops - back) & (RING_HOPS - 1)];
    return sum;
  }

  private edge(hop: number): number {
    return Math.round((hop * this.sampleRate) / HOPS_PER_SECOND);
  }
}
