import type { Fault } from "@karakuri/core/records/level";
import type { Layout } from "../pcm.ts";
import { Stretches } from "./stretches.ts";

const MIN_RUN = 3;
/** The two rails of integer samples differ by a step. */
const NEAR_PEAK = 0.99;
/** The crest of a low, quiet tone also has equal samples, but it is left by a few steps of 16 bits at most. */
const MIN_SHOULDER_STEPS = 4.5;
const JOIN_SECONDS = 0.5;

/** The equal samples that a channel has had last. */
interface Run {
  value: number;
  length: number;
  /** The sample before them. */
  before: number;
}

/** Finds flat tops at the recording's own peak, which a later cut in gain does not hide. */
export class Clipping {
  private readonly sampleRate: number;
  private readonly minShoulder: number;
  private readonly runs: Run[];
  private found = new Stretches("clipping", JOIN_SECONDS);
  /** The magnitude of the tops in `found`. */
  private rail = 0;
  private peak = 0;

  constructor({ channels, sampleRate, sample }: Layout) {
    this.sampleRate = sampleRate;
    this.minShoulder = MIN_SHOULDER_STEPS * (sample.bytes === 1 ? 2 ** -7 : 2 ** -15);
    this.runs = Array.from({ length: channels }, () => ({ value: 0, length: 0, before: 0 }));
  }

  get faults(): Fault[] {
    return this.found.list;
  }

  /** Takes a channel's next samples, which end at `endFrame`, and their peak. */
  add(channel: number, samples: Float64Array, peak: number, endFrame: number): void {
    this.peak = Math.max(this.peak, peak);
    const floor = NEAR_PEAK * this.peak;
    if (this.rail > 0 && this.rail < floor) {
      this.found = new Stretches("clipping", JOIN_SECONDS);
      this.rail = 0;
    }
    const run = this.runs[channel];
    if (peak < floor && run.length < MIN_RUN) {
      run.value = samples[samples.length - 1];
      run.length = 1;
      return;
    }
    let { value, length, before } = run;
    for (let i = 0; i < samples.length; i++) {
      const sample = samples[i];
      if (sample === value) {
        length++;
        continue;
      }
      if (length >= MIN_RUN && Math.abs(value) >= floor) {
        this.endRun({ value, length, before }, sample, endFrame - samples.length + i);
      }
      before = value;
      value = sample;
      length = 1;
    }
    this.runs[channel] = { value, length, before };
  }

  private endRun({ value, length, before }: Run, after: number, endFrame: number): void {
    if (value === 0 || Math.max(Math.abs(value - before), Math.abs(value - after)) < this.minShoulder) return;
    this.rail = Math.max(this.rail, Math.abs(value));
    this.found.add((endFrame - length) / this.sampleRate, endFrame / this.sampleRate);
  }
}
