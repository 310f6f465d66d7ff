export const LPC_ORDER = 8;
const MAX_SHIFT = 15;
/** Keeps the recursion stable on a pure tone. */
const NOISE_FLOOR = 1e-13;

/** A sample is predicted as the sum of `coefficients[j]` times the sample j + 1 before it, shifted right. */
export interface Predictor {
  coefficients: number[];
  shift: number;
}

/** Fits predictors to blocks of one length, by the autocorrelation method. */
export class LinearPrediction {
  private readonly window: Float64Array;

  constructor(length: number) {
    // Tukey's window: flat in its middle half.
    this.window = Float64Array.from({ length }, (_, i) => {
      const edge = Math.min(1, (4 * Math.min(i + 0.5, length - i - 0.5)) / length);
      return (1 - Math.cos(Math.PI * edge)) / 2;
    });
  }

  /** The coefficients have `precision` bits, their sign included. */
  fit(samples: Int32Array, precision: number): Predictor {
    const exact = levinsonDurbin(this.autocorrelation(samples));
    const limit = 2 ** (precision - 1) - 1;
    const shift = Math.max(
      0,
      Math.min(MAX_SHIFT, Math.floor(Math.log2(limit / Math.max(...exact.map(Math.abs))))),
    );
    let error = 0;
    const coefficients = exact.map((coefficient) => {
      error += coefficient * 2 ** shift;
      const rounded = Math.max(-limit, Math.min(limit, Math.round(error)));
      error -= rounded;
      return rounded;
    });
    return { coefficients, shift };
  }

  /** Written out for each lag, so that the last eight samples stay in registers. */
  private autocorrelation(samples: Int32Array): number[] {
    const { window } = this;
    let [x1, x2, x3, x4, x5, x6, x7, x8] = [0, 0, 0, 0, 0, 0, 0, 0];
    let [r0, r1, r2, r3, r4, r5, r6, r7, r8] = [0, 0, 0, 0, 0, 0, 0, 0, 0];
    for (let i = 0; i < window.length; i++) {
      const x = samples[i] * window[i];
      r0 += x * x;
      r1 += x * x1;
      r2 += x * x2;
      r3 += x * x3;
      r4 += x * x4;
      r5 += x * x5;
      r6 += x * x6;
      r7 += x * x7;
      r8 += x * x8;
      x8 = x7;
      x7 = x6;
      x6 = x5;
      x5 = x4;
      x4 = x3;
      x3 = x2;
      x2 = x1;
      x1 = x;
    }
    return [r0, r1, r2, r3, r4, r5, r6, r7, r8];
  }
}

function levinsonDurbin(correlation: number[]): number[] {
  let coefficients: number[] = [];
  let error = correlation[0] * (1 + NOISE_FLOOR);
  for (let order = 0; order < LPC_ORDER; order++) {
    const predicted = coefficients.reduce((sum, a, j) => sum + a * correlation[order - j], 0);
    const reflection = error > 0 ? (correlation[order + 1] - predicted) / error : 0;
    coefficients = [...coefficients.map((a, j, all) => a - reflection * all[order - 1 - j]), reflection];
    error *= 1 - reflection * reflection;
  }
  return coefficients;
}

/** Writes each error of prediction with its sign as its lowest bit. Returns false if one is too large for that. */
export function foldedResiduals(
  samples: Int32Array,
  { coefficients, shift }: Predictor,
  out: Int32Array,
): boolean {
  const [a1, a2, a3, a4, a5, a6, a7, a8] = Float64Array.from(coefficients, (a) => a / 2 ** shift);
  for (let i = LPC_ORDER; i < samples.length; i++) {
    const near = a1 * samples[i - 1] + a2 * samples[i - 2] + (a3 * samples[i - 3] + a4 * samples[i - 4]);
    const far = a5 * samples[i - 5] + a6 * samples[i - 6] + (a7 * samples[i - 7] + a8 * samples[i - 8]);
    const residual = samples[i] - Math.floor(near + far);
    if (Math.abs(residual) >= 2 ** 29) return false;
    out[i] = (residual << 1) ^ (residual >> 31);
  }
  return true;
}
