import { InputError } from "@karakuri/core";
import type { Level } from "@karakuri/core/records/level";
import { Inspector } from "../faults/inspector.ts";
import { Pauses } from "../faults/pauses.ts";
import { frameBytes, type Layout } from "../pcm.ts";
import { Loudness, type LoudnessBlocks, type LoudnessFigures } from "./loudness.ts";
import { MAX_PLANE_FRAMES, Planes } from "./planes.ts";
import { channelLevel, combine, noTotals, type Totals } from "./totals.ts";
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
  /** With `loudness` and no `window`: lists silences, clipping, dead channels, DC and reversed polarity. */
  faults?: boolean;
}

/** The level of a window or a recording, with what it takes to pool it with others. */
export interface Span {
  level: Level;
  totals: Totals[];
  blocks: LoudnessBlocks;
}

/** Measures interleaved PCM as it arrives, in constant memory. */
export class Meter {
  private readonly layout: Layout;
  private readonly options: MeterOptions;
  private readonly planes: Planes;
  private readonly weights: number[];
  private readonly loudness: Loudness;
  private readonly hasLoudness: boolean;
  private readonly hasTruePeak: boolean;
  private readonly windowFrames: number;
  private readonly pauses: Pauses | undefined;
  private readonly inspector: Inspector | undefined;
  private totals: Totals[];
  private stagedBytes = 0;
  private frame = 0;
  private windowStart = 0;
  private windows = 0;

  /** @param hasTruePeak A caller that wants only the loudness saves time without it. */
  constructor(layout: Layout, options: MeterOptions, hasTruePeak = options.loudness === true) {
    this.hasTruePeak = hasTruePeak;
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
    if (!this.hasLoudness || options.window !== undefined) return;
    this.pauses = new Pauses(layout);
    if (options.faults) this.inspector = new Inspector(layout, this.planes);
  }

  /** Takes bytes cut anywhere, and yields the windows that they complete. */
  *push(bytes: Uint8Array): Generator<Span> {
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

  /** The level of what is left, which may be nothing. A last part of a frame is dropped. */
  finish(): Span {
    this.measureStaged();
    this.planes.loadSilence(FLUSH_FRAMES);
    if (this.hasTruePeak) this.measureTruePeaks();
    return this.endWindow();
  }

  private measureStaged(): void {
    const { planes, totals } = this;
    const frames = Math.floor(this.stagedBytes / frameBytes(this.layout));
    this.stagedBytes = 0;
    planes.load(frames);
    let energy = 0;
    for (let channel = 0; channel < totals.length; channel++) {
      const total = totals[channel];
      const squares = planes.sumOfSquares(channel);
      energy += squares;
      total.samples += frames;
      total.sumOfSquares += squares;
      total.peak = Math.max(total.peak, planes.samplePeak(channel));
      if (Number.isNaN(squares) || !(total.peak <= MAX_SAMPLE)) throw this.badSample(channel);
    }
    this.frame += frames;
    if (this.hasTruePeak) this.measureTruePeaks();
    if (!this.hasLoudness) return;
    this.pauses?.add(energy, this.frame, this.frame === this.loudness.hopEnd);
    this.inspector?.add(this.frame);
    this.loudness.add(planes.weightedEnergy(this.weights), this.frame);
  }

  private measureTruePeaks(): void {
    const { planes, totals } = this;
    for (let channel = 0; channel < totals.length; channel++) {
      const total = totals[channel];
      total.truePeak = Math.max(
        total.truePeak,
        planes.truePeak(channel, Math.max(total.truePeak, total.peak)),
      );
    }
  }

  private badSample(channel: number): InputError {
    const samples = this.planes.samples(channel);
    const index = samples.findIndex((sample) => !(Math.abs(sample) <= MAX_SAMPLE));
    const place = `frame ${this.frame + index} of channel ${channel + 1}`;
    return new InputError(`${place} is ${samples[index]}; expected a number no larger than ${MAX_SAMPLE}`);
  }

  private endWindow(): Span {
    const { totals, windowStart, options, pauses, inspector, hasTruePeak } = this;
    const { channels, sampleRate } = this.layout;
    const frames = this.frame - windowStart;
    const blocks = this.loudness.endSpan(this.frame);
    this.totals = totals.map(noTotals);
    this.windowStart = this.frame;
    this.windows++;
    const loudness: LoudnessFigures = options.loudness ? blocks.figures() : {};
    const level: Level = {
      type: "level",
      name: undefined,
      start: options.window === undefined ? undefined : windowStart / sampleRate,
      duration: frames / sampleRate,
      channels,
      sampleRate,
      frames,
      ...channelLevel(totals.reduce(combine), hasTruePeak),
      ...loudness,
      ...pauses?.figures(),
      ...(pauses && inspector?.findings(totals, pauses.silences(), loudness.lufs)),
      perChannel: totals.map((total) => channelLevel(total, hasTruePeak)),
    };
    return { level, totals, blocks };
  }
}
