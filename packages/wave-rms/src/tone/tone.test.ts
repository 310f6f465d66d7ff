import { measured } from "@karakuri/audio/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { plainSpectrum } from "../phases/maximize.ts";
import { SHAPES, shapeHarmonics } from "../phases/shapes.ts";
import { planTone, TONE_BITS } from "./plan.ts";
import { toneToWav } from "./wav-writer.ts";

test("any tone measures at the RMS claimed, and below full scale", async () => {
  const tone = fc.record({
    frequency: fc.double({ min: 20, max: 199.999, noNaN: true }),
    duration: fc.double({ min: 0.001, max: 0.2, noNaN: true }),
    sampleRate: fc.constantFrom(8000, 11025, 44100),
    bits: fc.constantFrom(...TONE_BITS),
  });
  const property = fc.asyncProperty(fc.constantFrom(...SHAPES), tone, async (shape, options) => {
    const spectrum = plainSpectrum(shapeHarmonics(shape, 20));
    const level = await measured(toneToWav(spectrum, options));
    expect(level).toMatchObject({ sampleRate: options.sampleRate, warnings: [] });
    expect(level.rms).toBeCloseTo(spectrum.rms, options.bits === "16" ? 4 : 6);
    expect(level.peak).toBeLessThan(1);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test("the samples are those of the record's wave", () => {
  const spectrum = plainSpectrum({ amplitudes: [1, 0, 0.5], plainPhases: [0.3, 0, 2] });
  const [, data] = toneToWav(spectrum, { frequency: 440, sampleRate: 8000, bits: "float" });
  expect(data.length).toBe(4 * 8000);
  for (let n = 0; n < 8000; n += 37) {
    const t = (2 * Math.PI * 440 * n) / 8000;
    const wanted = (Math.sin(t + 0.3) + 0.5 * Math.sin(3 * t + 2)) / spectrum.peak;
    expect(Buffer.from(data).readFloatLE(4 * n)).toBeCloseTo(wanted, 6);
  }
});

test("the default pitch drops until no harmonic aliases, and a chosen one is refused", () => {
  expect([25, 1000, 10000].map((highest) => planTone(highest, {}).periods)).toEqual([110, 23, 2]);
  expect(() => planTone(25, { frequency: 960 })).toThrow("a --frequency below 960 or a --rate above 48000");
});

test("a tone too long for a WAV file is refused", () => {
  expect(() => planTone(1, { duration: 1e9 })).toThrow("does not fit a WAV file");
});
