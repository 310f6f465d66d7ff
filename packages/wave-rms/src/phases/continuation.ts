import type { Candidate, Stage } from "./candidate.ts";

/** Norms of power 18, 66, 258 and 1026. A wave's value at the last stage is what the search compares. */
const STAGES: readonly Stage[] = [
  { squarings: 3, samplesPerHarmonic: 8, maxSteps: 200, tolerance: 3e-5 },
  { squarings: 5, samplesPerHarmonic: 8, maxSteps: 200, tolerance: 3e-5 },
  { squarings: 7, samplesPerHarmonic: 16, maxSteps: 200, tolerance: 1e-5 },
  { squarings: 9, samplesPerHarmonic: 32, maxSteps: 200, tolerance: 1e-5 },
];

/** Runs that go all the way before a stage's forecast is trusted. */
const CALIBRATION_RUNS = 5;
/** A run goes on if it could win by being this many deviations luckier than usual. */
const OPTIMISM = 1.5;
const FORGETTING_RATE = 0.05;

/** How much a wave's value still changes between one stage and the last. */
class Forecast {
  private count = 0;
  private mean = 0;
  private variance = 0;

  get bestCase(): number {
    return this.count < CALIBRATION_RUNS ? -Infinity : this.mean - OPTIMISM * Math.sqrt(this.variance);
  }

  learn(change: number): void {
    const weight = Math.max(1 / ++this.count, FORGETTING_RATE);
    const surprise = change - this.mean;
    this.mean += weight * surprise;
    this.variance = (1 - weight) * (this.variance + weight * surprise * surprise);
  }
}

/** The Pólya algorithm: descends through ever sharper norms. Late stages cost most, so a wave that cannot win is dropped early. */
export class Continuation {
  private readonly forecasts = STAGES.map(() => new Forecast());

  /** Descends from the norm with `squarings` on. Returns the last value, or Infinity once `cutoff` is out of reach. */
  run(candidate: Candidate, squarings: number, cutoff: number): number {
    const first = STAGES.findIndex((stage) => stage.squarings >= squarings);
    const values: number[] = [];
    for (let stage = first; stage < STAGES.length; stage++) {
      const value = candidate.descend(STAGES[stage]);
      if (stage < STAGES.length - 1 && value + this.forecasts[stage].bestCase > cutoff) return Infinity;
      values.push(value);
    }
    const last = values[values.length - 1];
    for (const [i, value] of values.entries()) this.forecasts[first + i].learn(last - value);
    return last;
  }
}
