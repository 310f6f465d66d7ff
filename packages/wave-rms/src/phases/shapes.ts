import { InputError } from "@karakuri/core";

export const MAX_HARMONICS = 10_000;
/** Keeps the peak of the sum finite. */
const MAX_AMPLITUDE = 1e300;

/** A spectrum whose phases are to be chosen. Each list begins with harmonic 1. */
export interface Harmonics {
  amplitudes: number[];
  /** The phases to compare with. The default is all 0. */
  plainPhases?: number[];
  /** Phases to begin from; the answer is no worse than these. */
  phases?: number[];
  shape?: string;
}

const AMPLITUDE_OF = {
  saw: (k: number): number => 1 / k,
  square: (k: number): number => (k % 2) / k,
  triangle: (k: number): number => (k % 2) / (k * k),
  flat: (): number => 1,
  pink: (k: number): number => 1 / Math.sqrt(k),
};

export type Shape = keyof typeof AMPLITUDE_OF;
export const SHAPES = Object.keys(AMPLITUDE_OF) as Shape[];

/** The first `count` harmonics of a classic wave, the silent ones included. */
export function shapeHarmonics(shape: Shape, count: number): Harmonics {
  checkCount(count);
  const numbers = Array.from({ length: count }, (_, i) => i + 1);
  const plainPhases = shape === "triangle" ? numbers.map((k) => (k % 4 === 3 ? Math.PI : 0)) : undefined;
  return { shape, amplitudes: numbers.map(AMPLITUDE_OF[shape]), plainPhases };
}

export function checkHarmonics({ amplitudes, phases, plainPhases }: Harmonics): void {
  checkCount(amplitudes.length);
  const bad = amplitudes.findIndex((amplitude) => !(amplitude >= 0 && amplitude <= MAX_AMPLITUDE));
  if (bad >= 0) {
    throw new InputError(
      `harmonic ${bad + 1} has amplitude ${amplitudes[bad]}; expected a number from 0 to ${MAX_AMPLITUDE}`,
    );
  }
  if (!amplitudes.some((amplitude) => amplitude > 0)) {
    throw new InputError("every amplitude is 0; expected at least one above 0");
  }
  for (const list of [phases, plainPhases]) {
    if (list && (list.length !== amplitudes.length || !list.every(Number.isFinite))) {
      throw new InputError(`expected ${amplitudes.length} finite phases, one for each amplitude`);
    }
  }
}

function checkCount(count: number): void {
  if (!Number.isInteger(count) || count < 1 || count > MAX_HARMONICS) {
    throw new InputError(`found ${count} harmonics; expected 1 to ${MAX_HARMONICS}`);
  }
}
