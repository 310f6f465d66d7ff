import { InputError } from "@karakuri/core";
import type { ChannelLevel, Level } from "@karakuri/core/records/level";
import { frameBytes, type Layout } from "../pcm.ts";
import { toDecibels } from "./decibels.ts";
import { Loudness } from "./loudness.ts";
import { MAX_PLANE_FRAMES, Planes } from "./planes.ts";
import { channelWeights, MIN_LOUDNESS_RATE } from "./weighting.ts";

/** Far above any recording, and far enough below the largest float for the filters. */
const MAX_SAMPLE = 1e30;
/** The zeros that push the last sample through the true-peak interpolator. */
const FLUSH_FRAMES = 11;

export interface MeterOptions {
  /** Adds loudness, loudness range and true peak by ITU-R BS.1770. */
  loudness?: boolean;
  /** Counts a mono signal as if both speakers of a pair played it: 3 LU louder. */
  dualMono?: boolean;
  /** Gives a level for every so many seconds, in place of one for the whole. */
  window?: number;
}

interface Totals {
  sumOfSquares: number;
  peak: number;
  truePeak: number;
}

const noTotals = (): Totals => ({ sumOfSquares: 0, peak: 0, truePeak: 0 });

/** Measures interleaved PCM as it arrives, in constant memory. */
export class Meter {
  private readonly layout: Layout;
  private readonly options: MeterOptions;
  private readonly planes: Planes;
  private readonly weights: number[];
  private readonly loudness: Loudness;
  private readonly hasLoudness: boolean;
  private readonly windowFrames: number;
  private totals: Totals[];
  private stagedBytes = 0;
  private frame = 0;
  private windowStart = 0;
  private windows = 0;

  constructor(layout: Layout, options: MeterOptions) {
    this.layout = layout;
    this.options = options;
    this.windowFrames = (options.window ?? Infinity) * layout.sampleRate;
    if (!(this.windowFrames >= 1)) {
      throw new InputError(`a window of ${options.window} s holds no frame at ${layout.sampleRate} Hz`);
    }
    this.planes = new Planes(layout);
    this.weights = channelWeights(layout, options.dualMono ?? false);
    this.loudness = new Loudness(layout.sampleRate);
    this.hasLoudness = options.loudness === true && layout.sampleRate >= MIN_LOUDNESS_RATE;
    this.totals = this.weights.map(noTotals);
  }

  /** Takes bytes cut anywhere, and yields the windows that they complete. */
  *push(bytes: Uint8Array): Generator<Level> {
    const stride = frameBytes(this.layout);
    for (let at = 0; at < bytes.length; ) {
      const windowEnd = Math.round((this.windows + 1) * this.windowFrames);
      const end = Math.min(
        this.frame + MAX_PLANE_FRAMES,
        windowEnd,
        this.hasLoudness ? this.loudness.hopEnd : Infinity,
      );
      const wanted = (end - this.frame) * stride;
      const taken = bytes.subarray(at, at + wanted - this.stagedBytes);
      this.planes.staging.set(taken, this.stagedBytes);
      this.stagedBytes += taken.length;
      at += taken.length;
      if (this.stagedBytes === wanted) this.measureStaged();
      if (this.frame === windowEnd) yield this.endWindow();
    }
  }

  /** The level of what is left, unless the audio ended with a window. A last part of a frame is dropped. */
  finish(): Level | undefined {
    this.measureStaged();
    if (this.windows > 0 && this.frame === this.windowStart) return undefined;
    this.planes.loadSilence(FLUSH_FRAMES);
    if (this.options.loudness) this.measureTruePeaks();
    return this.endWindow();
  }

  private measureStaged(): void {
    const { planes, totals } = this;
    const frames = Math.floor(this.stagedBytes / frameBytes(this.layout));
    this.stagedBytes = 0;
    planes.load(frames);
    for (let channel = 0; channel < totals.length; channel++) {
      const total = totals[channel];
      total.sumOfSquares += planes.sumOfSquares(channel);
      total.peak = Math.max(total.peak, planes.samplePeak(channel));
      if (Number.isNaN(total.sumOfSquares) || !(total.peak <= MAX_SAMPLE)) throw this.badSample(channel);
    }
    this.frame += frames;
    if (this.options.loudness) this.measureTruePeaks();
    if (this.hasLoudness) this.loudness.add(planes.weightedEnergy(this.weights), this.frame);
  }

  private measureTruePeaks(): void {
    const { planes, totals } = this;
    for (let channel = 0; channel < totals.length; channel++) {
      totals[channel].truePeak = Math.max(totals[channel].truePeak, planes.truePeak(channel));
    }
  }

  private badSample(channel: number): InputError {
    const samples = this.planes.samples(channel);
    const index = samples.findIndex((sample) => !(Math.abs(sample) <= MAX_SAMPLE));
    const place = `frame ${this.frame + index} of channel ${channel + 1}`;
    return new InputError(`${place} is ${samples[index]}; expected a number no larger than ${MAX_SAMPLE}`);
  }

  private endWindow(): Level {
    const { totals, windowStart, options } = this;
    const { channels, sampleRate } = this.layout;
    const frames = this.frame - windowStart;
    this.totals = totals.map(noTotals);
    this.windowStart = this.frame;
    this.windows++;
    return {
      type: "level",
      name: undefined,
      start: options.window === undefined ? undefined : windowStart / sampleRate,
      duration: frames / sampleRate,
      channels,
      sampleRate,
      frames,
      ...this.describe(totals.reduce(combine), frames * channels),
      ...(options.loudness ? this.loudness.endSpan(this.frame) : {}),
      perChannel: totals.map((total) => this.describe(total, frames)),
    };
  }

  private describe({ sumOfSquares, peak, truePeak }: Totals, samples: number): ChannelLevel {
    const rms = samples > 0 ? Math.sqrt(sumOfSquares / samples) : 0;
    return {
      rms,
      peak,
      crest: rms > 0 ? peak / rms : null,
      rmsDb: toDecibels(rms),
      peakDb: toDecibels(peak),
      // No phase of the interpolator passes the samples themselves through.
      truePeakDb: this.options.loudness ? toDecibels(Math.max(peak, truePeak)) : undefined,
    };
  }
}

function combine(a: Totals, b: Totals): Totals {
  return {
    sumOfSquares: a.sumOfSquares + b.sumOfSquares,
    peak: Math.max(a.peak, b.peak),
    truePeak: Math.max(a.truePeak, b.truePeak),
  };
}
