const SAMPLES_PER_HARMONIC = 32;
const NEWTON_STEPS = 5;

/** The wave and its first two derivatives at `t`, summed term by term. */
function derivatives(cosines: number[], sines: number[], t: number): [number, number, number] {
  const stepCos = Math.cos(t);
  const stepSin = Math.sin(t);
  let [value, slope, bend, cos, sin] = [0, 0, 0, 1, 0];
  for (let k = 1; k <= sines.length; k++) {
    const turned = cos * stepCos - sin * stepSin;
    sin = sin * stepCos + cos * stepSin;
    cos = turned;
    const term = cosines[k - 1] * cos + sines[k - 1] * sin;
    value += term;
    slope += k * (sines[k - 1] * cos - cosines[k - 1] * sin);
    bend -= k * k * term;
  }
  return [value, slope, bend];
}

/** RMS at unit continuous peak, with no FFT and no interpolation: a check on the product, for tests and benchmarks. */
export function directScore(amplitudes: number[], phases: number[]): number {
  const cosines = amplitudes.map((amplitude, i) => amplitude * Math.sin(phases[i]));
  const sines = amplitudes.map((amplitude, i) => amplitude * Math.cos(phases[i]));
  const count = SAMPLES_PER_HARMONIC * amplitudes.length;
  const step = (2 * Math.PI) / count;
  const heights = Array.from({ length: count }, (_, n) => Math.abs(derivatives(cosines, sines, n * step)[0]));
  let peak = 0;
  for (const [n, height] of heights.entries()) {
    if (height < heights[(n + 1) % count] || height < heights[(n + count - 1) % count]) continue;
    for (let i = 0, t = n * step; i < NEWTON_STEPS; i++) {
      const [value, slope, bend] = derivatives(cosines, sines, t);
      peak = Math.max(peak, Math.abs(value));
      t -= Math.max(-step, Math.min(step, slope / bend || 0));
    }
  }
  return Math.sqrt(amplitudes.reduce((sum, amplitude) => sum + amplitude * amplitude, 0) / 2) / peak;
}
