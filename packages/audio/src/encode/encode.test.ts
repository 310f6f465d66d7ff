import { createHash } from "node:crypto";
import { Random } from "@karakuri/runtime";
import fc from "fast-check";
import { expect, test } from "vitest";
import { needs } from "../../../../test/support/programs.ts";
import { workFolder } from "../../../../test/support/run.ts";
import { DecodeLog } from "../decode/log.ts";
import { openAudio } from "../decode/open.ts";
import { FLOAT_SAMPLE } from "../pcm.ts";
import { ffmpeg, measured } from "../testing/wav-files.ts";
import { FLAC_BLOCK_FRAMES, FlacEncoder } from "./flac/encoder.ts";
import { wavWrapping } from "./wav.ts";

/** Each gives a sample from -1 to 1. */
const SIGNALS = [
  () => 0.25,
  (i: number) => Math.sin(i / 37),
  (_: number, random: Random) => 2 * random.float() - 1,
  (i: number) => (i % 2 === 0 ? 1 : -1),
  (i: number, random: Random) => (i % 1501 === 1500 ? -1 : 1e-4 * random.gaussian()),
  (i: number, random: Random) => 0.5 * Math.sin(i / 9) + 0.02 * random.gaussian(),
];

function flacOf(signals: typeof SIGNALS, frames: number, bytes: number) {
  const random = new Random(frames, 0);
  const scale = 2 ** (8 * bytes - 1);
  const channels = signals.length;
  const values = Array.from({ length: frames * channels }, (_, i) =>
    Math.min(scale - 1, Math.round(scale * signals[i % channels](Math.floor(i / channels), random)) + 0),
  );
  const pcm = Buffer.alloc(values.length * bytes);
  for (const [i, value] of values.entries()) pcm.writeIntLE(value, i * bytes, bytes);
  const sample = { kind: "signed", bytes, bigEndian: false } as const;
  const encoder = new FlacEncoder({ channels, sampleRate: 44100, speakers: 0, sample });
  const size = FLAC_BLOCK_FRAMES * channels * bytes;
  const blocks = Array.from({ length: Math.ceil(pcm.length / size) }, (_, i) =>
    encoder.encode(pcm.subarray(i * size, (i + 1) * size)).slice(),
  );
  return {
    pcm,
    samples: Float32Array.from(values, (value) => value / scale),
    file: Buffer.concat([encoder.head([]), ...blocks]),
  };
}

test("libFLAC gives back the very samples, of any signal, depth and length", async () => {
  const signals = fc.array(fc.constantFrom(...SIGNALS), { minLength: 1, maxLength: 3 });
  const frames = fc.oneof(fc.integer({ min: 1, max: 20 }), fc.integer({ min: 4090, max: 9000 }));
  const property = fc.asyncProperty(signals, frames, fc.constantFrom(1, 2, 3), async (...recipe) => {
    const { samples, file } = flacOf(...recipe);
    const pieces = [];
    for await (const piece of (await openAudio([file], {}, new DecodeLog())).chunks)
      pieces.push(Buffer.from(piece));
    expect(Buffer.concat(pieces).equals(Buffer.from(samples.buffer))).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 80 });
});

test("ffmpeg agrees, past the frame numbers of one byte, and the file has its checksum and is small", (context) => {
  needs(context, "ffmpeg");
  const { pcm, file } = flacOf([SIGNALS[1]], 130 * FLAC_BLOCK_FRAMES, 2);
  expect(
    ffmpeg(workFolder({ "a.flac": file }), "-err_detect crccheck+explode -i a.flac -f s16le -").equals(pcm),
  ).toBe(true);
  expect(file.subarray(26, 42)).toEqual(createHash("md5").update(pcm).digest());
  expect(file.length).toBeLessThan(pcm.length / 4);
});

test("a WAV file past 4 GiB is RF64", async () => {
  const { head } = wavWrapping(
    { channels: 2, sampleRate: 48000, speakers: 0, sample: FLOAT_SAMPLE },
    2 ** 30,
  );
  expect(head.toString("latin1", 0, 4)).toBe("RF64");
  expect((await measured([head, Buffer.alloc(80)])).warnings).toEqual([
    expect.stringContaining(`of its ${2 ** 33} bytes`),
  ]);
});
