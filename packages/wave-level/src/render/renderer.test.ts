import { asBuffer, FLOAT_SAMPLE, fromDecibels, toDecibels } from "@karakuri/audio";
import { inPieces, joined, noise, steppedSine } from "@karakuri/audio/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Renderer } from "./renderer.ts";

async function limited(
  samples: Float32Array,
  gainDb: number,
  { channels = 1, sampleRate = 48000, size = 9999, speed = "gentle" } = {},
) {
  const layout = { channels, sampleRate, speakers: 0, sample: FLOAT_SAMPLE };
  const renderer = new Renderer(layout, { gainDb, ceilingDb: -1.1, speed, sample: FLOAT_SAMPLE });
  async function* pieces() {
    yield* inPieces(asBuffer(samples), size);
  }
  const parts = [];
  for await (const piece of renderer.render(pieces())) parts.push(new Float32Array(piece.slice().buffer));
  return joined(...parts);
}

/** Sixteen times oversampled, by a sinc of 128 taps under Blackman's window, near the samples that are loud. */
function finePeakDb(samples: Float32Array) {
  const phases = Array.from({ length: 15 }, (_, phase) =>
    Float64Array.from({ length: 128 }, (_, tap) => {
      const angle = Math.PI * (tap - 63 - (phase + 1) / 16);
      return (Math.sin(angle) / angle) * (0.42 + 0.5 * Math.cos(angle / 64) + 0.08 * Math.cos(angle / 32));
    }),
  );
  let peak = 0;
  for (const [i, sample] of samples.entries()) {
    if (Math.max(Math.abs(sample), Math.abs(samples[i + 1] ?? 0)) < 0.3) continue;
    const values = phases.map((taps) =>
      taps.reduce((sum, weight, tap) => sum + weight * (samples[i + tap - 63] ?? 0), 0),
    );
    peak = Math.max(peak, Math.abs(sample), ...values.map(Math.abs));
  }
  return toDecibels(peak) ?? -Infinity;
}

test("no burst passes the ceiling by over 0.3 dB at 16 times the rate, wherever it falls", async () => {
  const bursts = [
    (length: number) => noise(length / 48000, -8, { seed: length }),
    (length: number) => Float32Array.from({ length }, (_, i) => Math.sin((Math.PI / 2) * (i + 0.5))),
    (length: number) => Float32Array.from({ length }, (_, i) => Math.sin(0.8 * Math.PI * i)),
    (length: number) => Float32Array.from({ length }, (_, i) => (i % 14 < 7 ? 1 : -1)),
  ];
  const place = fc.oneof(fc.nat(40), fc.integer({ min: 3700, max: 4200 }));
  const shape = [fc.constantFrom(...bursts), fc.integer({ min: 2, max: 150 }), place, fc.nat(40)] as const;
  const property = fc.asyncProperty(
    ...shape,
    fc.constantFrom(8000, 44100, 96000),
    async (burst, length, before, after, sampleRate) => {
      const input = joined(new Float32Array(before), burst(length), new Float32Array(after));
      const output = await limited(input, 15, {
        sampleRate,
        size: 7 * length,
        speed: length % 2 ? "fast" : "gentle",
      });
      expect(output.length).toBe(input.length);
      expect(finePeakDb(output)).toBeLessThan(-0.7);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 120 });
});

test("one smooth gain serves both channels, nothing moves in time, and the gain comes back", async () => {
  const frames = 96000;
  const input = Float32Array.from({ length: 2 * frames }, (_, i) => (i === 2 * 9000 ? 0.9 : 0.01));
  const output = await limited(input, 6, { channels: 2 });
  const gain = (frame: number) => output[2 * frame + 1] / 0.01;
  expect(output[2 * 9000]).toBeCloseTo(0.9 * gain(9000), 5);
  expect(toDecibels(output[2 * 9000])).toBeCloseTo(-1.1, 2);
  for (const frame of [0, 9000 - 300, frames - 1]) expect(gain(frame)).toBeCloseTo(fromDecibels(6), 5);
  for (let frame = 8700; frame < 12000; frame++)
    expect(Math.abs(gain(frame + 1) - gain(frame))).toBeLessThan(0.01);
});

test.for([
  [25, "gentle"],
  [60, "gentle"],
  [50, "fast"],
])("a steady %i Hz driven 6 dB over is distorted by under 0.1 percent when %s", async ([hertz, speed]) => {
  const input = steppedSine([[2, -1.1]], 48000, hertz);
  const output = (await limited(input, 6, { speed })).subarray(24000, 72000);
  const clean = input.subarray(24000, 72000);
  const dot = (a: Float32Array, b: Float32Array) => a.reduce((sum, value, i) => sum + value * b[i], 0);
  const scale = dot(output, clean) / dot(clean, clean);
  const rest = output.map((sample, i) => sample - scale * clean[i]);
  expect(scale).toBeCloseTo(1, 2);
  expect(Math.sqrt(dot(rest, rest) / dot(output, output))).toBeLessThan(0.001);
});
