import type { Fault, Level } from "@karakuri/core/records/level";
import { fromDecibels } from "../meter/decibels.ts";
import { Loudness } from "../meter/loudness.ts";
import type { Planes } from "../meter/planes.ts";
import type { Totals } from "../meter/totals.ts";
import { channelSpeakers, type Layout, Speakers } from "../pcm.ts";
import { Clipping } from "./clipping.ts";

/** A channel this far below the loudest carries only hiss or crosstalk. */
const DEAD_CHANNEL = fromDecibels(-40);
/** What rounds to 1% of full scale. Ordinary recordings of speech have over half as much. */
const MAX_DC = 0.0095;
/** Unrelated channels fall to either side of 0 by chance. */
export const MIN_CORRELATION = -0.1;
/** The mix is heard from both speakers. */
const MONO_WEIGHTS = [2];

type Findings = Pick<Level, "correlation" | "monoLossLu" | "faults">;

/** Looks for what a listener would notice and a level does not show. */
export class Inspector {
  private readonly layout: Layout;
  private readonly planes: Planes;
  private readonly sums: Float64Array;
  private readonly clipping: Clipping;
  private readonly monoLoudness: Loudness;
  private monoSumOfSquares = 0;
  private frames = 0;

  constructor(layout: Layout, planes: Planes) {
    this.layout = layout;
    this.planes = planes;
    this.sums = new Float64Array(layout.channels);
    this.clipping = new Clipping(layout);
    this.monoLoudness = new Loudness(layout.sampleRate);
  }

  /** Takes what the planes hold now, which ends at `frame`. */
  add(frame: number): void {
    const { planes, sums } = this;
    if (frame === this.frames) return;
    this.frames = frame;
    for (let channel = 0; channel < sums.length; channel++) {
      sums[channel] += planes.sum(channel);
      this.clipping.add(channel, planes.samples(channel), planes.samplePeak(channel), frame);
    }
    if (sums.length !== 2) return;
    planes.mixFrontPair();
    this.monoSumOfSquares += planes.sumOfSquares(planes.mono);
    this.monoLoudness.add(planes.weightedEnergy(MONO_WEIGHTS, planes.mono), frame);
  }

  findings(totals: Totals[], silences: Fault[], lufs: number | null | undefined): Findings {
    const frames = Math.max(1, this.frames);
    const means = [...this.sums].map((sum) => sum / frames);
    const variances = totals.map(({ sumOfSquares }, i) => Math.max(0, sumOfSquares / frames - means[i] ** 2));
    const stereo = totals.length === 2 ? this.stereoFigures(means, variances, lufs) : {};
    const throughout = { start: 0, end: this.frames / this.layout.sampleRate };
    const faults: Fault[] = [];
    const least = DEAD_CHANNEL ** 2 * Math.max(...variances);
    for (const [i, speaker] of channelSpeakers(this.layout).entries()) {
      const channel = i + 1;
      const isDead = variances[i] < least && speaker !== Speakers.lowFrequency;
      if (isDead) faults.push({ kind: "dead-channel", ...throughout, channel });
      if (Math.abs(means[i]) > MAX_DC) faults.push({ kind: "dc", ...throughout, channel, value: means[i] });
    }
    const correlation = stereo.correlation ?? 0;
    if (correlation < MIN_CORRELATION)
      faults.push({ kind: "correlation", ...throughout, value: correlation });
    const timed = [...silences, ...this.clipping.faults].sort((a, b) => a.start - b.start);
    return { ...stereo, faults: [...faults, ...timed] };
  }

  private stereoFigures(means: number[], [left, right]: number[], lufs: number | null | undefined): Findings {
    // The variance of (L + R) / 2 is a quarter of each channel's and half their covariance.
    const mono = this.monoSumOfSquares / this.frames - ((means[0] + means[1]) / 2) ** 2;
    const covariance = 2 * mono - (left + right) / 2;
    const hasBoth = Math.min(left, right) > DEAD_CHANNEL ** 2 * Math.max(left, right);
    const monoLufs = this.monoLoudness.endSpan(this.frames).figures().lufs;
    return {
      correlation: hasBoth ? Math.max(-1, Math.min(1, covariance / Math.sqrt(left * right))) : null,
      monoLossLu: typeof lufs === "number" && typeof monoLufs === "number" ? lufs - monoLufs : null,
    };
  }
}
