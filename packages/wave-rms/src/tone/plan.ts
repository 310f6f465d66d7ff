import { InputError } from "@karakuri/core";

export const TONE_BITS = ["16", "24", "32", "float"] as const;
export const DEFAULT_TONE = { frequency: 110, duration: 1, sampleRate: 48000, bits: "16" } as const;
export const MAX_TONE_RATE = 768_000;
/** What the 32-bit sizes of a WAV header can hold, with room for the header. */
const MAX_DATA_BYTES = 4_294_000_000;

export interface ToneOptions {
  /** Of harmonic 1, in hertz. The default is 110, or the highest whole number at which no harmonic aliases. */
  frequency?: number;
  /** Seconds, rounded to whole periods. The default is 1. */
  duration?: number;
  /** The default is 48000. */
  sampleRate?: number;
  /** The default is 16. */
  bits?: (typeof TONE_BITS)[number];
}

/** A whole number of periods in a whole number of frames: the RMS is then exact, and the file loops. */
export interface TonePlan {
  periods: number;
  frames: number;
  sampleRate: number;
  sampleBytes: number;
  isFloat: boolean;
}

/** Fits a tone into a file, or says why it cannot be done. `highest` is the highest harmonic that sounds. */
export function planTone(highest: number, options: ToneOptions): TonePlan {
  const {
    duration = DEFAULT_TONE.duration,
    sampleRate = DEFAULT_TONE.sampleRate,
    bits = DEFAULT_TONE.bits,
  } = options;
  const limit = sampleRate / (2 * highest);
  const frequency = options.frequency ?? Math.min(DEFAULT_TONE.frequency, Math.max(1, Math.ceil(limit) - 1));
  if (!(frequency > 0 && duration > 0 && Number.isInteger(sampleRate) && TONE_BITS.includes(bits))) {
    throw new InputError(
      `a tone needs a frequency and a duration above 0, a whole rate, and bits of ${TONE_BITS.join(", ")}`,
    );
  }
  if (frequency >= limit) {
    const advice = `a --frequency below ${Math.floor(limit * 1000) / 1000} or a --rate above ${Math.ceil(2 * highest * frequency)}`;
    throw new InputError(
      `harmonic ${highest} of ${frequency} Hz would alias at ${sampleRate} Hz; expected ${advice}`,
    );
  }
  const periods = Math.max(1, Math.round(duration * frequency));
  // Rounding down must not bring the highest harmonic up to half the rate.
  const frames = Math.max(Math.round((periods * sampleRate) / frequency), 2 * highest * periods + 1);
  const isFloat = bits === "float";
  const sampleBytes = isFloat ? 4 : Number(bits) / 8;
  if (!(frames * sampleBytes <= MAX_DATA_BYTES)) {
    const longest = Math.floor(MAX_DATA_BYTES / sampleBytes / sampleRate);
    throw new InputError(
      `a tone of ${periods / frequency} s does not fit a WAV file; expected up to ${longest} s`,
    );
  }
  return { periods, frames, sampleRate, sampleBytes, isFloat };
}
