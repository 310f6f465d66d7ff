/** The harmonics that sound, in rising order, and their amplitudes, of which the largest is 1. */
export interface Tones {
  harmonics: number[];
  amplitudes: number[];
}

export const TURN = 2 * Math.PI;

/** Leaves out the silent harmonics. `amplitudes` begins with harmonic 1. */
export function soundingTones(amplitudes: readonly number[]): Tones {
  const largest = Math.max(...amplitudes);
  const harmonics = amplitudes.flatMap((amplitude, i) => (amplitude > 0 ? [i + 1] : []));
  return { harmonics, amplitudes: harmonics.map((k) => amplitudes[k - 1] / largest) };
}

/** The same wave over its shortest period: harmonics 200 and 300 take the phases of harmonics 2 and 3. */
export function inLowestTerms({ harmonics, amplitudes }: Tones): Tones {
  const divisor = harmonics.reduce(greatestCommonDivisor);
  return { harmonics: harmonics.map((k) => k / divisor), amplitudes };
}

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}

export function highestHarmonic({ harmonics }: Tones): number {
  return harmonics[harmonics.length - 1];
}

export function totalPower({ amplitudes }: Tones): number {
  return amplitudes.reduce((sum, amplitude) => sum + amplitude * amplitude, 0);
}

/** Schroeder's phases (1970): a sweep that dwells on each tone in proportion to its power. */
export function schroederPhases(tones: Tones): number[] {
  const total = totalPower(tones);
  let phase = Math.PI / 2;
  let powerBelow = 0;
  return tones.harmonics.map((k, i) => {
    if (i > 0) phase = (phase - TURN * (k - tones.harmonics[i - 1]) * (powerBelow / total)) % TURN;
    powerBelow += tones.amplitudes[i] * tones.amplitudes[i];
    return phase;
  });
}
