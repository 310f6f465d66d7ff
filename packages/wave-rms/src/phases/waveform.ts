import FFT from "fft.js";
import { highestHarmonic, type Tones, totalPower } from "./tones.ts";

/** At this density, interpolation through `STENCIL` samples is good to a few parts in a billion. */
const SAMPLES_PER_HARMONIC = 32;
const STENCIL = 8;
const STENCIL_LEAD = STENCIL / 2 - 1;
/** 1 / product of (i - j) over j ≠ i: the denominators of Lagrange's formula. */
const LAGRANGE_WEIGHTS = [-1, 7, -21, 35, -35, 21, -7, 1].map((weight) => weight / 5040);
/** Half-widths, in samples, of the parabolas that close in on a peak. */
const PARABOLA_WIDTHS = [1, 0.1, 0.01];

export function powerOfTwoFrom(least: number): number {
  return least <= 1 ? 1 : 1 << (32 - Math.clz32(Math.ceil(least) - 1));
}

/** Draws waves in double precision. It shares no arithmetic with the optimiser, and so can keepIfBest it. */
export class Synthesizer {
  private readonly tones: Tones;
  private readonly fft: FFT;

  constructor(tones: Tones) {
    this.tones = tones;
    this.fft = new FFT(powerOfTwoFrom(SAMPLES_PER_HARMONIC * highestHarmonic(tones)));
  }

  /** The RMS of the wave with these phases, one for each tone, when its continuous peak is 1. */
  score(phases: ArrayLike<number>): number {
    return Math.sqrt(totalPower(this.tones) / 2) / this.draw(phases).peak();
  }

  draw(phases: ArrayLike<number>): Waveform {
    const { harmonics, amplitudes } = this.tones;
    const { size } = this.fft;
    // A Hartley transform: the real part less the imaginary part of a real transform.
    const bins = new Float64Array(size);
    for (const [i, k] of harmonics.entries()) {
      const cosine = (amplitudes[i] * Math.sin(phases[i])) / 2;
      const sine = (amplitudes[i] * Math.cos(phases[i])) / 2;
      bins[k] = cosine + sine;
      bins[size - k] = cosine - sine;
    }
    const transform = new Float64Array(2 * size);
    this.fft.realTransform(transform, bins);
    const samples = bins;
    for (let n = 0; n <= size / 2; n++) {
      samples[n] = transform[2 * n] - transform[2 * n + 1];
      samples[(size - n) % size] = transform[2 * n] + transform[2 * n + 1];
    }
    return new Waveform(samples);
  }
}

/** One period of a wave, sampled so finely that its value is known everywhere. */
export class Waveform {
  private readonly samples: Float64Array;

  constructor(samples: Float64Array) {
    this.samples = samples;
  }

  /** The value at a fraction of the period. */
  at(turn: number): number {
    return this.interpolate(turn * this.samples.length);
  }

  /** The largest magnitude, between samples too. A good wave has many peaks of nearly one height, so all are refined. */
  peak(): number {
    const { samples } = this;
    const mask = samples.length - 1;
    let peak = 0;
    for (let n = 0; n <= mask; n++) peak = Math.max(peak, Math.abs(samples[n]));
    // By Bernstein's inequality, no lower sample lies beside the true peak.
    const threshold = peak * Math.cos(Math.PI / SAMPLES_PER_HARMONIC);
    for (let n = 0; n <= mask; n++) {
      const height = Math.abs(samples[n]);
      if (height < threshold) continue;
      if (height < Math.abs(samples[(n - 1) & mask]) || height < Math.abs(samples[(n + 1) & mask])) continue;
      peak = Math.max(peak, this.refinePeak(n));
    }
    return peak;
  }

  private refinePeak(sample: number): number {
    let position = sample;
    let height = Math.abs(this.samples[sample]);
    for (const width of PARABOLA_WIDTHS) {
      const before = Math.abs(this.interpolate(position - width));
      const after = Math.abs(this.interpolate(position + width));
      const bend = 2 * height - before - after;
      if (bend <= 0) break;
      position += Math.max(-1, Math.min(1, (width * (after - before)) / (2 * bend)));
      height = Math.abs(this.interpolate(position));
    }
    return height;
  }

  private interpolate(position: number): number {
    const { samples } = this;
    const mask = samples.length - 1;
    const first = Math.floor(position) - STENCIL_LEAD;
    // Horner's rule for Lagrange's formula: each term misses just its own factor.
    let sum = 0;
    let product = 1;
    for (let i = 0; i < STENCIL; i++) {
      const distance = position - (first + i);
      sum = sum * distance + LAGRANGE_WEIGHTS[i] * samples[(first + i) & mask] * product;
      product *= distance;
    }
    return sum;
  }
}
