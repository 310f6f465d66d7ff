import type { ChannelLevel } from "@karakuri/core/records/level";
import { toDecibels } from "./decibels.ts";

/** What is added up for a channel, or for several. */
export interface Totals {
  samples: number;
  sumOfSquares: number;
  peak: number;
  truePeak: number;
}

export function noTotals(): Totals {
  return { samples: 0, sumOfSquares: 0, peak: 0, truePeak: 0 };
}

export function combine(a: Totals, b: Totals): Totals {
  return {
    samples: a.samples + b.samples,
    sumOfSquares: a.sumOfSquares + b.sumOfSquares,
    peak: Math.max(a.peak, b.peak),
    truePeak: Math.max(a.truePeak, b.truePeak),
  };
}

export function channelLevel(
  { samples, sumOfSquares, peak, truePeak }: Totals,
  hasTruePeak: boolean,
): ChannelLevel {
  const rms = samples > 0 ? Math.sqrt(sumOfSquares / samples) : 0;
  return {
    rms,
    peak,
    crest: rms > 0 ? peak / rms : null,
    rmsDb: toDecibels(rms),
    peakDb: toDecibels(peak),
    // No phase of the interpolator passes the samples themselves through.
    truePeakDb: hasTruePeak ? toDecibels(Math.max(peak, truePeak)) : undefined,
  };
}
