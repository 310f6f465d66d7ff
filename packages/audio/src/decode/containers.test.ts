import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { damagedCopies, refusalOf } from "../../../../test/support/fuzz.ts";
import { needs } from "../../../../test/support/programs.ts";
import { workFolder } from "../../../../test/support/run.ts";
import { aiffWrapping } from "../encode/aiff.ts";
import {
  chunk,
  ffmpeg,
  floatWav,
  hideFfmpeg,
  inPieces,
  integer,
  measured,
  noise,
  steppedSine,
} from "../testing/wav-files.ts";

const SURROUND = floatWav(
  [-20, -23, -26, -6, -29, -32].map((decibels) => steppedSine([[0.5, decibels]])),
  { mask: 0x3f },
);
const STEREO = floatWav([steppedSine([[2, -12]]), noise(2, -30)]);

/** What ffmpeg makes of a file, for each pair of a name and options. One run serves all. */
function converted(source: Buffer, outputs: Record<string, string>) {
  const cwd = workFolder({ "in.wav": source });
  ffmpeg(cwd, ["-i in.wav", ...Object.entries(outputs).map(([name, args]) => `${args} ${name}`)].join(" "));
  return Object.keys(outputs).map((name) => ({ name, bytes: readFileSync(join(cwd, name)) }));
}

test("AIFF, CAF, Wave64 and Ogg FLAC give the figures of the WAV file, with no ffmpeg", async (context) => {
  needs(context, "ffmpeg");
  const files = converted(SURROUND, {
    ...Object.fromEntries(
      ["s16be", "s24be", "s16le", "f32be", "f64be"].map((as) => [`${as}.aiff`, `-c:a pcm_${as}`]),
    ),
    ...Object.fromEntries(["s16be", "s24le", "f32le"].map((as) => [`${as}.caf`, `-c:a pcm_${as}`])),
    "tagged.aiff": "-metadata title=Odd -write_id3v2 1",
    "piped.aiff": "-seekable 0",
    "piped.caf": "-seekable 0",
    "piped.w64": "-seekable 0",
    "s24.w64": "-c:a pcm_s24le",
    "flac.oga": "-c:a flac",
  });
  const { lufs, rms } = await measured(SURROUND, { loudness: true });
  for (const { name, bytes } of files) {
    expect(await measured(inPieces(bytes, 777), { loudness: true }), name).toMatchObject({
      decoder: "built-in",
      frames: 24000,
      lufs: expect.closeTo(lufs ?? 0, 2),
      rms: expect.closeTo(rms, 4),
      warnings: [],
    });
    if (!name.startsWith("piped"))
      expect((await measured(bytes.subarray(0, -9000))).truncated, name).toBe(true);
  }
});

test("the channels of an Apple layout are put in WAV's order", async () => {
  const sample = { kind: "signed", bytes: 1, bigEndian: true } as const;
  const { head } = aiffWrapping({ channels: 6, sampleRate: 8000, speakers: 0, sample }, 1, []);
  // Centre, left, right, the surrounds and the LFE.
  const layout = chunk("CHAN", Buffer.concat([integer((124 << 16) | 6, 4, true), Buffer.alloc(8)]), true);
  const file = Buffer.concat([
    head.subarray(0, 12),
    layout,
    head.subarray(12),
    Uint8Array.of(3, 1, 2, 5, 6, 4),
  ]);
  expect((await measured(inPieces(file, 5))).perChannel.map(({ peak }) => 128 * peak)).toEqual([
    1, 2, 3, 4, 5, 6,
  ]);
});

test("a spoilt AIFF, CAF or Wave64 file gives finite figures or an input error", async (context) => {
  needs(context, "ffmpeg");
  const files = converted(SURROUND, { "a.aiff": "-t 0.001", "a.caf": "-t 0.001", "a.w64": "-t 0.001" });
  hideFfmpeg();
  const copies = damagedCopies(
    files.map(({ bytes }) => bytes),
    { places: fc.nat(130) },
  );
  const property = fc.asyncProperty(copies, async (file) => {
    const result = await measured(file).catch(refusalOf);
    expect(typeof result === "string" || Number.isFinite(result.rms)).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("other formats go to ffmpeg, from a pipe too", async (context) => {
  needs(context, "ffmpeg");
  const files = converted(STEREO, {
    "index-last.m4a": "-c:a alac",
    "opus.webm": "-b:a 160k",
    "adpcm.wav": "-c:a adpcm_ima_wav",
    "mp3-inside.ts": "-c:a libmp3lame -b:a 256k",
  });
  const { lufs } = await measured(STEREO, { loudness: true });
  for (const { name, bytes } of files) {
    const level = await measured(inPieces(bytes, 1000), { loudness: true });
    expect(level, name).toMatchObject({ decoder: "ffmpeg", track: 1, channels: 2, warnings: [] });
    expect(level.lufs, name).toBeCloseTo(lufs ?? 0, 0);
  }
});

test("ffmpeg's floats keep a peak above full scale, and a file that is cut short says so", async (context) => {
  needs(context, "ffmpeg");
  const [{ bytes }] = converted(floatWav([steppedSine([[3, 6]])]), {
    "a.mov": "-c:a pcm_f32le -movflags faststart",
  });
  expect(await measured(bytes)).toMatchObject({ peakDb: expect.closeTo(6, 3), truncated: undefined });
  expect(await measured(bytes.subarray(0, bytes.length / 2), { target: 0, tolerance: 9 })).toMatchObject({
    truncated: true,
    pass: false,
  });
  await expect(measured(bytes.subarray(0, bytes.indexOf("mdat") + 4))).rejects.toThrow(
    /^ffmpeg (decoded none|failed)/,
  );
});

test("a broken picture is no fault of the sound", async (context) => {
  needs(context, "ffmpeg");
  const cwd = workFolder({ "a.wav": STEREO });
  ffmpeg(cwd, "-i a.wav -f lavfi -i testsrc=d=1:s=32x32:r=2 -c:a alac -c:v png -bsf:v noise=9 a.mov");
  expect(await measured(readFileSync(join(cwd, "a.mov")))).toMatchObject({ frames: 96000, warnings: [] });
});

test("without ffmpeg, a format that needs it is named, with what to install", async () => {
  hideFfmpeg();
  await expect(measured(Buffer.from("\0\0\0 ftypM4A "))).rejects.toThrow(
    /MP4 or M4A needs .* install ffmpeg/,
  );
});
