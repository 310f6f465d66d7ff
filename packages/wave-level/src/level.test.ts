import { buffer } from "node:stream/consumers";
import { asBuffer, fromDecibels } from "@karakuri/audio";
import { floatWav, joined, measured, noise, shortWav, steppedSine } from "@karakuri/audio/testing";
import { describe, expect, test } from "vitest";
import { needs } from "../../../test/support/programs.ts";
import { setAlbumLevel } from "./index.ts";
import { levelled, samplesOf, toneWithClap } from "./testing/levelled.ts";

const tone = (seconds: number, decibels: number) => steppedSine([[seconds, decibels]]);

describe("gain", () => {
  test("is the input times one gain, within the dither, whatever the loudness range", async () => {
    const input = shortWav([joined(tone(3, -45), new Float32Array(4800), noise(3, -30))]);
    const { file, mode, gainDb, before, after } = await levelled(input);
    const [was, is] = [await samplesOf(input), await samplesOf(file)];
    const errors = is.map((sample, i) => 32768 * (sample - was[i] * fromDecibels(gainDb)));
    expect({ mode, length: is.length, lufs: after.lufs }).toEqual({
      mode: "gain",
      length: was.length,
      lufs: expect.closeTo(-16, 2),
    });
    expect(errors.every((error) => Math.abs(error) <= 1.501)).toBe(true);
    // Triangular dither and the rounding after it make a quarter of a step squared.
    expect(errors.subarray(-100_000).reduce((sum, error) => sum + error ** 2, 0) / 100_000).toBeCloseTo(
      0.25,
      2,
    );
    expect(is.subarray(144_000, 148_800).some(Boolean)).toBe(false);
    expect(after.loudnessRange).toBeCloseTo(before.loudnessRange ?? 0, 1);
    expect((await levelled(input)).file.equals(file)).toBe(true);
  });

  test("without dither only rounds", async () => {
    const input = shortWav([noise(1, -30)]);
    const { file, gainDb } = await levelled(input, { dither: false });
    const [was, is] = [await samplesOf(input), await samplesOf(file)];
    expect(is.every((sample, i) => 32768 * Math.abs(sample - was[i] * fromDecibels(gainDb)) <= 0.501)).toBe(
      true,
    );
  });

  test.for(["wav", "aiff", "flac"] as const)(
    "a file that is right keeps its samples as %s",
    async (format) => {
      const input = shortWav([tone(1, -16.05), tone(1, -16.05)]);
      const { file, ...report } = await levelled(input, { format });
      expect(report).toMatchObject({ mode: "copy", gainDb: 0, pass: true, lost: [] });
      expect(asBuffer(await samplesOf(file)).equals(asBuffer(await samplesOf(input)))).toBe(true);
    },
  );

  test.for(["8", "16", "24", "32", "float"] as const)("%s bits are written, and then kept", async (bits) => {
    const input = floatWav([tone(0.5, -30), tone(0.5, -24), tone(0.5, -20)], { mask: 0xb });
    for (const format of ["wav", "aiff", ...(Number(bits) <= 24 ? ["flac" as const] : [])] as const) {
      const first = await levelled(input, { format, bits });
      const again = await levelled(first.file, { target: -20 });
      expect(first.after.lufs).toBeCloseTo(-16, 1);
      expect(first.lost).toEqual(bits === "float" ? [] : [expect.stringContaining("the depth of 32 bits")]);
      expect(again).toMatchObject({
        format,
        lost: [],
        gainDb: expect.closeTo(-4, 0),
        after: { frames: 24000, channels: 3 },
      });
      if (format !== "flac") expect(again.file.length).toBe(first.file.length);
    }
  });

  test("silence is handed on as it is, and misses", async () => {
    const input = shortWav([new Float32Array(48000)]);
    const { mode, pass, after } = await levelled(input);
    expect([mode, pass, after.frames, after.peak]).toEqual(["copy", false, 48000, 0]);
  });

  test("a file that is cut short is set, and misses", async () => {
    const { pass, checks, after } = await levelled(shortWav([tone(2, -30)]).subarray(0, -9001));
    expect([pass, checks.filter((check) => !check.pass)[0].rule, after.frames]).toEqual([
      false,
      "complete",
      91499,
    ]);
  });
});

describe("limiting", () => {
  test.for([8000, 44100, 192000])("reaches the target under the ceiling at %i Hz", async (rate) => {
    const { mode, after, before, warnings } = await levelled(shortWav([toneWithClap(rate)], { rate }));
    expect({ mode, frames: after.frames }).toEqual({ mode: "limit", frames: before.frames });
    expect(Math.abs((after.lufs ?? 0) + 16)).toBeLessThan(0.05);
    expect(after.truePeakDb).toBeLessThanOrEqual(-1);
    expect(warnings).toEqual([expect.stringContaining("limited by up to")]);
  });

  test("can be refused, and the gain then stops at the ceiling", async () => {
    const { mode, pass, after } = await levelled(floatWav([toneWithClap()]), { limit: false });
    expect({ mode, pass }).toEqual({ mode: "gain", pass: false });
    expect(after.truePeakDb).toSatisfy((peak: number) => peak <= -1 && peak > -2);
  });

  test("a target out of reach misses, under the ceiling", async () => {
    const { pass, after } = await levelled(floatWav([noise(1, -20)]), { target: 0, maxTruePeak: -9 });
    expect(pass).toBe(false);
    expect(after.truePeakDb).toBeLessThanOrEqual(-9);
  });
});

test("an album has one gain, and the target is that of the whole", async () => {
  const files: Buffer[] = [];
  const inputs = [floatWav([toneWithClap()]), floatWav([tone(3, -26)])];
  const [first, second] = await setAlbumLevel(inputs, async (bytes) => files.push(await buffer(bytes)));
  expect([first.mode, second.mode, first.gainDb, first.pass]).toEqual(["limit", "gain", second.gainDb, true]);
  const whole = floatWav([joined(await samplesOf(files[0]), await samplesOf(files[1]))]);
  expect((await measured(whole, { loudness: true })).lufs).toBeCloseTo(-16, 0);
  expect(first.albumLufs).toBeCloseTo(-16, 1);
});

test.for([
  { room: -80, rmsDb: -20.5, pass: true },
  { room: -68.5, rmsDb: -22.1, pass: true },
  { room: -62, rmsDb: -20.5, pass: false },
])("acx with room tone of $room dB gives an RMS of $rmsDb", async ({ room, rmsDb, pass }) => {
  const chapter = floatWav([joined(noise(1, room), tone(6, -26.2), noise(1, room))]);
  expect(await levelled(chapter, { preset: "acx" })).toMatchObject({
    pass,
    after: { rmsDb: expect.closeTo(rmsDb, 0) },
  });
});

test.for(["mp3", "m4a", "opus", "ogg"] as const)(
  "%s is within 0.2 LU and under the ceiling, decoded",
  async (format, context) => {
    needs(context, "ffmpeg");
    const { file, pass } = await levelled(floatWav([toneWithClap()]), { format });
    const { lufs, truePeakDb } = await measured(file, { loudness: true });
    expect(Math.abs((lufs ?? 0) + 16)).toBeLessThanOrEqual(0.2);
    expect([pass, (truePeakDb ?? 0) <= -1]).toEqual([true, true]);
  },
);

test("acx in MP3 passes every rule, and a lossy file that is right is not encoded again", async (context) => {
  needs(context, "ffmpeg");
  const chapter = floatWav([joined(noise(1, -80), tone(2, -26), noise(1.5, -80))]);
  const { file, lost } = await levelled(chapter, { preset: "acx", format: "mp3" });
  expect(lost).toEqual(["the rate of 48000 Hz (now 44100)"]);
  expect(await measured(file, { preset: "acx" })).toMatchObject({ pass: true, bitrate: 192 });
  const again = await levelled(file, { preset: "acx" });
  expect([again.mode, again.file.equals(file)]).toEqual(["copy", true]);
});
