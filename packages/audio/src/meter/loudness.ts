import type { Level } from "@karakuri/core/records/level";
import { GatedBlocks, toLufs } from "./gating.ts";

/** Blocks for gating start every 100 ms, but steps that long would miss a burst's maximum by 0.45 LU. */
const HOPS_PER_SECOND = 100;
const HOPS_PER_BLOCK_STEP = 10;
const MOMENTARY_HOPS = 40;
const SHORT_TERM_HOPS = 300;

export type LoudnessFigures = Pick<Level, "lufs" | "loudnessRange" | "maxMomentaryLufs" | "maxShortTermLufs">;

/** What is gathered for blocks of one length, over one span of the recording. */
class BlockSeries {
  readonly gated = new GatedBlocks();
  maxPower = 0;

  get maxLufs(): number | null {
    return this.maxPower > 0 ? toLufs(this.maxPower) : null;
  }
}

/** Turns K-weighted energy into loudness figures, span by span. */
export class Loudness {
  private readonly sampleRate: number;
  /** The energy of the last hops, as a ring. */
  private readonly energies = new Float64Array(SHORT_TERM_HOPS);
  private hops = 0;
  private hopEnergy = 0;
  private spanStart = 0;
  private momentary = new BlockSeries();
  private shortTerm = new BlockSeries();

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
    this.energies[this.hops++ % SHORT_TERM_HOPS] = this.hopEnergy;
    this.hopEnergy = 0;
    this.endBlock(this.momentary, MOMENTARY_HOPS);
    this.endBlock(this.shortTerm, SHORT_TERM_HOPS);
  }

  /** The figures of the span that ends at `frame`, where the next one begins. */
  endSpan(frame: number): LoudnessFigures {
    const { momentary, shortTerm } = this;
    this.momentary = new BlockSeries();
    this.shortTerm = new BlockSeries();
    this.spanStart = frame;
    return {
      lufs: momentary.gated.integrated(),
      loudnessRange: shortTerm.gated.range(),
      maxMomentaryLufs: momentary.maxLufs,
      maxShortTermLufs: shortTerm.maxLufs,
    };
  }

  private endBlock(series: BlockSeries, length: number): void {
    const { hops, energies } = this;
    if (hops < length) return;
    // Summed anew each time: a running sum would leave the rounding of loud passages in the quiet ones.
    let energy = 0;
    for (let hop = hops - length; hop < hops; hop++) energy += energies[hop % SHORT_TERM_HOPS];
    const start = this.edge(hops - length);
    const power = energy / (this.edge(hops) - start);
    series.maxPower = Math.max(series.maxPower, power);
    if (hops % HOPS_PER_BLOCK_STEP === 0 && start >= this.spanStart) series.gated.add(power);
  }

  private edge(hop: number): number {
    return Math.round((hop * this.sampleRate) / HOPS_PER_SECOND);
  }
}
