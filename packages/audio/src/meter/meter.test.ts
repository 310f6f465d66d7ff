import fc from "fast-check";
import { expect, test } from "vitest";
import { type Audio, type MeasureOptions, measureWindows } from "../measure.ts";
import { floatWav, inPieces, measured, steppedSine } from "../testing/wav-files.ts";

async function windowsOf(audio: Audio, options: MeasureOptions) {
  const levels = [];
  for await (const level of measureWindows(audio, options)) levels.push(level);
  return levels;
}

const TAPS = [
  [14, 90, -161, 272, -487, 1125, 7964, -838, 390, -218, 122, -68],
  [-239, 240, -424, 730, -1364, 3810, 6388, -1641, 832, -477, 271, -155],
].flatMap((taps) => [taps, taps.toReversed()]);

function plainTruePeak(samples: number[]) {
  const outputs = TAPS.flatMap((taps) =>
    Array.from({ length: samples.length + 11 }, (_, n) =>
      taps.reduce((sum, tap, j) => sum + (tap / 8192) * (samples[n - j] ?? 0), 0),
    ),
  );
  return Math.max(...[...outputs, ...samples].map(Math.abs));
}

test("the SIMD loops agree with plain ones, for any length and any cutting of the bytes", async () => {
  const sample = fc.integer({ min: -1000, max: 1000 }).map((value) => value / 1024);
  const signal = fc
    .array(sample, { minLength: 1, maxLength: 300, size: "max" })
    .filter((all) => all.some(Boolean));
  const property = fc.asyncProperty(signal, fc.integer({ min: 1, max: 500 }), async (samples, size) => {
    const planes = [samples, samples.toReversed(), samples.map((value) => value / 2)];
    const level = await measured(inPieces(floatWav(planes, { rate: 8123 }), size), { loudness: true });
    for (const [i, plane] of planes.entries()) {
      const { rms, peak, truePeakDb } = level.perChannel[i];
      expect(rms).toBeCloseTo(Math.hypot(...plane) / Math.sqrt(plane.length), 12);
      expect(peak).toBe(Math.max(...plane.map(Math.abs)));
      expect(truePeakDb).toBeCloseTo(20 * Math.log10(plainTruePeak(plane)), 4);
    }
    expect(level.rms).toBeCloseTo(Math.hypot(...planes.flat()) / Math.sqrt(3 * samples.length), 12);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test("each window has its own level and loudness, and the last may be short", async () => {
  const file = floatWav([
    steppedSine([
      [1, -10],
      [1, -40],
      [0.25, -20],
    ]),
  ]);
  expect(await windowsOf(file, { window: 1, loudness: true })).toMatchObject([
    { start: 0, frames: 48000, peakDb: expect.closeTo(-10), lufs: expect.closeTo(-13, 1) },
    { start: 1, frames: 48000, peakDb: expect.closeTo(-40), lufs: expect.closeTo(-43, 0) },
    { start: 2, frames: 12000, peakDb: expect.closeTo(-20), lufs: null },
  ]);
});

test("windows of a fraction of frames do not drift, and none is empty", async () => {
  const file = floatWav([new Float32Array(100)], { rate: 100 });
  const levels = await windowsOf(file, { window: 1 / 3 });
  expect(levels.map(({ frames }) => frames)).toEqual([33, 34, 33]);
  await expect(windowsOf(file, { window: 0.001 })).rejects.toThrow("holds no frame");
});

test.for([
  { options: { target: -16 }, verdict: { pass: false, gainDb: expect.closeTo(7, 1) } },
  { options: { target: -22.5 }, verdict: { pass: true, gainDb: expect.closeTo(0.5, 1) } },
  { options: { target: -22.5, tolerance: 0.2 }, verdict: { pass: false } },
  { options: { target: -23, maxTruePeak: -21 }, verdict: { pass: false, headroomDb: expect.closeTo(-1, 1) } },
  { options: { maxTruePeak: -1 }, verdict: { pass: true, gainDb: undefined } },
])("a tone of -23 LUFS against $options", async ({ options, verdict }) => {
  expect(await measured(floatWav([steppedSine([[1, -20]])]), options)).toMatchObject(verdict);
});

test("silence misses any loudness and is under any peak", async () => {
  const silence = floatWav([new Float32Array(48000)]);
  expect(await measured(silence, { target: -23 })).toMatchObject({ pass: false, gainDb: null });
  expect(await measured(silence, { maxTruePeak: -1 })).toMatchObject({ pass: true, headroomDb: null });
});
