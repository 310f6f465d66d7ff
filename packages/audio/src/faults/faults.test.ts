import { expect, test } from "vitest";
import { floatWav, joined, measured, noise, shortWav, steppedSine } from "../testing/wav-files.ts";

const tone = (seconds: number, decibels = -20, hertz = 1000) =>
  steppedSine([[seconds, decibels]], 48000, hertz);
const zeros = (seconds: number) => new Float32Array(48000 * seconds);
const inspected = (file: Buffer) => measured(file, { faults: true });
const failedRules = async (file: Buffer, preset: "apple" | "acx" | "spotify", options = {}) =>
  (await measured(file, { preset, ...options })).checks?.filter(({ pass }) => !pass).map(({ rule }) => rule);

test.for<[string, Buffer]>([
  ["unrelated channels", shortWav([noise(3, -20), noise(3, -20, { seed: 2 })])],
  ["a low, quiet tone, whose crests are equal samples", shortWav([tone(2, -40, 30)])],
  ["short pauses", shortWav([joined(zeros(1), tone(1), zeros(1.5), tone(1), zeros(1))])],
  ["a silent LFE", shortWav([tone(1), tone(1), tone(1), zeros(1), tone(1), tone(1)])],
])("%s is no fault", async ([, file]) => {
  expect((await inspected(file)).faults).toEqual([]);
});

test("silences have their times", async () => {
  const samples = joined(noise(2.5, -70), tone(1), zeros(3), tone(1), noise(4, -65));
  expect((await inspected(floatWav([samples]))).faults).toEqual([
    { kind: "silence", start: 0, end: 2.5 },
    { kind: "silence", start: 3.5, end: 6.5 },
    { kind: "silence", start: 7.5, end: 11.5 },
  ]);
});

test("clipping is found after a cut in gain, and only at the file's own peak", async () => {
  const clipped = (limit: number) =>
    tone(0.3, 3, 200).map((sample) => limit * Math.max(-1, Math.min(1, sample)));
  const level = await inspected(shortWav([joined(clipped(0.1), tone(1.7), clipped(0.4), tone(1))]));
  expect(level.faults).toEqual([
    { kind: "clipping", start: expect.closeTo(2, 2), end: expect.closeTo(2.3, 2), count: 120 },
  ]);
});

test("a dead channel and reversed polarity fail a preset, and DC only warns", async () => {
  const dead = shortWav([tone(1, -13), noise(1, -70)]);
  expect((await inspected(dead)).faults).toMatchObject([{ kind: "dead-channel", channel: 2 }]);
  expect(await failedRules(dead, "apple")).toEqual(["dead-channel"]);
  const reversed = floatWav([tone(1, -16), tone(1, -16).map((sample) => -sample)]);
  expect(await inspected(reversed)).toMatchObject({ correlation: expect.closeTo(-1), monoLossLu: null });
  expect(await failedRules(reversed, "apple")).toEqual(["correlation"]);
  expect(
    await measured(floatWav([tone(1, -13).map((sample) => sample + 0.02)]), { preset: "apple" }),
  ).toMatchObject({
    pass: true,
    faults: [{ kind: "dc", channel: 1, value: expect.closeTo(0.02, 4) }],
    warnings: ["DC offset of 2% in channel 1"],
  });
});

test("equal channels lose nothing in mono, and unrelated ones 3 LU", async () => {
  const [left, right] = [noise(2, -20), noise(2, -20, { seed: 2 })];
  const [same, apart] = [await inspected(floatWav([left, left])), await inspected(floatWav([left, right]))];
  expect(same).toMatchObject({ correlation: expect.closeTo(1, 6), monoLossLu: expect.closeTo(0, 6) });
  expect(apart).toMatchObject({ correlation: expect.closeTo(0, 1), monoLossLu: expect.closeTo(3, 1) });
});

test("the noise floor is the quietest half second wherever it starts, digital silence apart", async () => {
  const samples = joined(zeros(1), tone(0.777), noise(0.53, -63), tone(1), noise(1, -50));
  expect(await inspected(floatWav([samples]))).toMatchObject({
    noiseFloorDb: expect.closeTo(-63, 0),
    digitalSilenceSeconds: 1,
  });
});

test("acx names each rule that a chapter breaks", async () => {
  const room = (seconds: number, decibels = -66) => noise(seconds, decibels, { rate: 44100 });
  const chapter = (head: Float32Array, tail: Float32Array, decibels = -14) =>
    floatWav([joined(head, steppedSine([[4, decibels]], 44100), tail)], { rate: 44100 });
  expect(await failedRules(chapter(room(1), room(3)), "acx")).toEqual(["format"]);
  expect(await failedRules(chapter(room(6, -55), room(0.5, -55), -2), "acx", { setChannels: 2 })).toEqual([
    ...["rms", "peak", "noise-floor", "format", "channels", "head-room-tone", "tail-room-tone"],
  ]);
  expect((await measured(chapter(room(0.6), room(3)), { preset: "acx" })).warnings).toEqual([
    expect.stringContaining("room tone at the head is 0.60 s"),
  ]);
});

test("spotify's limit of true peak is lower for a loud file, unless one is given", async () => {
  const withPeak = (decibels: number) => floatWav([joined(tone(3, decibels), tone(0.001, -1.5))]);
  expect(await failedRules(withPeak(-11.3), "spotify")).toEqual([]);
  expect(await failedRules(withPeak(-10.5), "spotify")).toEqual(["true-peak"]);
  expect(await failedRules(withPeak(-10.5), "spotify", { maxTruePeak: -1 })).toEqual([]);
});
