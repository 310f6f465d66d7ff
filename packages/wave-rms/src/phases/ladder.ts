import type { Leg, Walker } from "./walker.ts";

/** Norms of power 18, 66, 258 and 1026. A wave's value on the last rung is what the search compares. */
const RUNGS: readonly Leg[] = [
  { squarings: 3, samplesPerHarmonic: 8, maxSteps: 200, tolerance: 3e-5 },
  { squarings: 5, samplesPerHarmonic: 8, maxSteps: 200, tolerance: 3e-5 },
  { squarings: 7, samplesPerHarmonic: 16, maxSteps: 200, tolerance: 1e-5 },
  { squarings: 9, samplesPerHarmonic: 32, maxSteps: 200, tolerance: 1e-5 },
];

/** Climbs that go all the way before a rung's forecast is trusted. */
const CALIBRATION_CLIMBS = 5;
/** A climb goes on if it could win by being this many deviations luckier than usual. */
const OPTIMISM = 1.5;
const FORGETTING_RATE = 0.05;

/** How much a wave's value still changes between one rung and the last. */
class Forecast {
  private count = 0;
  private mean = 0;
  private variance = 0;

  get bestCase(): number {
    return this.count < CALIBRATION_CLIMBS ? -Infinity : this.mean - OPTIMISM * Math.sqrt(this.variance);
  }

  learn(change: number): void {
    const weight = Math.max(1 / ++this.count, FORGETTING_RATE);
    const surprise = change - this.mean;
    this.mean += weight * surprise;
    this.variance = (1 - weight) * (this.variance + weight * surprise * surprise);
  }
}

/** Descends through ever sharper norms. High rungs cost most, so a wave that cannot win is dropped early. */
export class Ladder {
  private readonly forecasts = RUNGS.map(() => new Forecast());

  /** Climbs from the norm with `squarings` on. Returns the last value, or Infinity once `bar` is out of reach. */
  climb(walker: Walker, squarings: number, bar: number): number {
    const first = RUNGS.findIndex((rung) => rung.squarings >= squarings);
    const values: number[] = [];
    for (let rung = first; rung < RUNGS.length; rung++) {
      const value = walker.descend(RUNGS[rung]);
      if (rung < RUNGS.length - 1 && value + this.forecasts[rung].bestCase > bar) return Infinity;
      values.push(value);
    }
    const last = values[values.length - 1];
    for (const [i, value] of values.entries()) this.forecasts[first + i].learn(last - value);
    return last;
  }
}
