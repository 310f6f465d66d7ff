import fc from "fast-check";
import { expect, test } from "vitest";
import { directScore } from "../testing/direct-score.ts";
import { maximizeRms, plainSpectrum } from "./maximize.ts";
import { shapeHarmonics } from "./shapes.ts";

const QUICK = { effort: 60, threads: 1 };

test("the score is on the continuous peak", () => {
  const plainPhases = [0, 5.356, 0.652, 4.919, 0.504, 4.127, 5.494, 0.042, 3.002, 5.251];
  expect(plainSpectrum({ ...shapeHarmonics("saw", 10), plainPhases }).rms).toBeCloseTo(0.809009, 6);
  expect(plainSpectrum(shapeHarmonics("saw", 25)).rms).toBeCloseTo(0.50026, 5);
  expect(plainSpectrum(shapeHarmonics("triangle", 25)).rms).toBeCloseTo(0.58649, 5);
});

test("the score of any wave agrees with direct summation", () => {
  const tone = fc.tuple(fc.nat(9), fc.double({ min: -7, max: 7, noNaN: true }));
  const wave = fc
    .array(tone, { maxLength: 40, size: "max" })
    .filter((tones) => tones.some(([amplitude]) => amplitude));
  const property = fc.property(wave, (tones) => {
    const amplitudes = tones.map(([amplitude]) => amplitude);
    const plainPhases = tones.map(([, phase]) => phase);
    const { rms, peak } = plainSpectrum({ amplitudes, plainPhases });
    expect(rms).toBeCloseTo(directScore(amplitudes, plainPhases), 7);
    expect(rms * peak).toBeCloseTo(Math.hypot(...amplitudes) / Math.SQRT2, 9);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test.for([
  { shape: "saw", count: 25, least: 0.842 },
  { shape: "square", count: 25, least: 0.897 },
  { shape: "triangle", count: 25, least: 0.814 },
  { shape: "flat", count: 10, least: 0.72 },
  { shape: "pink", count: 100, least: 0.8 },
] as const)("$shape with $count harmonics reaches $least", async ({ shape, count, least }) => {
  const { amplitudes, phases, rms, plainRms, gainDb } = await maximizeRms(
    shapeHarmonics(shape, count),
    QUICK,
  );
  expect(directScore(amplitudes, phases)).toBeCloseTo(rms, 6);
  expect(rms).toBeGreaterThan(least);
  expect(plainRms * 10 ** (gainDb / 20)).toBeCloseTo(rms, 9);
});

test.for([
  [1, 1, 1],
  [0.2, 1, 0.6],
  [1, 0.4, 0.9],
])("no grid of phases beats it on %d, %d, %d", async (amplitudes) => {
  const grid = Array.from({ length: 48 }, (_, i) => (2 * Math.PI * i) / 48);
  const best = Math.max(
    ...grid.flatMap((second) => grid.map((third) => directScore(amplitudes, [0, second, third]))),
  );
  const { rms, stopped } = await maximizeRms({ amplitudes }, { effort: 1000 });
  expect(rms).toBeGreaterThan(best - 1e-6);
  expect(stopped).toBe("converged");
});

test("a sparse spectrum is solved in lowest terms, whatever its scale", async () => {
  const amplitudes = Array.from({ length: 9000 }, (_, i) => ((i + 1) % 3000 === 0 ? 1e200 : 0));
  const { rms, phases } = await maximizeRms({ amplitudes }, QUICK);
  expect(rms).toBeCloseTo(0.6186, 4);
  expect(directScore([1, 1, 1], [phases[2999], phases[5999], phases[8999]])).toBeCloseTo(rms, 6);
});

test("one tone needs no search", async () => {
  expect(await maximizeRms({ amplitudes: [0, 3] })).toMatchObject({
    rms: expect.closeTo(Math.SQRT1_2, 9),
    stopped: "optimal",
  });
});

test("effort gives the same answer on two threads, and given phases are never made worse", async () => {
  const flat = shapeHarmonics("flat", 30);
  const first = await maximizeRms(flat, { effort: 40, threads: 2 });
  expect(await maximizeRms(flat, { effort: 40, threads: 2 })).toEqual(first);
  expect((await maximizeRms(first, { effort: 1, threads: 1 })).rms).toBeGreaterThanOrEqual(first.rms);
});

test("an interrupted search still has a good answer", async () => {
  const { rms, stopped } = await maximizeRms(shapeHarmonics("flat", 200), {
    signal: AbortSignal.abort(),
    threads: 1,
  });
  expect(stopped).toBe("interrupt");
  expect(rms).toBeGreaterThan(0.6);
});

test.for([
  { amplitudes: [], message: "found 0 harmonics" },
  { amplitudes: [0, 0], message: "every amplitude is 0" },
  { amplitudes: [1, Number.NaN], message: "harmonic 2 has amplitude NaN" },
  { amplitudes: new Array(10001).fill(1), message: "expected 1 to 10000" },
])("refuses with: $message", async ({ amplitudes, message }) => {
  await expect(maximizeRms({ amplitudes })).rejects.toThrow(message);
});
