import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { damagedCopies, refusalOf } from "../../../../../test/support/fuzz.ts";
import {
  chunk,
  floatWav,
  hideFfmpeg,
  inPieces,
  integer,
  measured,
  type WavParts,
  wav,
} from "../../testing/wav-files.ts";

/** A half, minus a quarter, 0 and minus an eighth of full scale. */
const VALUES = [0.5, -0.25, 0, -0.125];
const LEVEL = { frames: 4, peak: 0.5, rms: Math.sqrt(21 / 256), warnings: [] };

const integers = (bytes: number, bigEndian = false) =>
  Buffer.concat(VALUES.map((value) => integer(value * 2 ** (8 * bytes - 1), bytes, bigEndian)));
const floats = (Type: typeof Float32Array | typeof Float64Array) => Buffer.from(new Type(VALUES).buffer);
const SHORTS = integers(2);
const LIST = chunk("LIST", Buffer.from("INFO\x7f\x7f\x7f"));

describe("samples", () => {
  test.for([2, 3, 4, 5, 6, 7, 8])("integers of %i bytes, in either order", async (bytes) => {
    expect(await measured(wav(integers(bytes), { bits: 8 * bytes }))).toMatchObject(LEVEL);
    expect(await measured(wav(integers(bytes, true), { bits: 8 * bytes, container: "RIFX" }))).toMatchObject(
      LEVEL,
    );
  });

  test.for<[string, Uint8Array, WavParts]>([
    ["unsigned bytes", Uint8Array.of(192, 96, 128, 112), { bits: 8 }],
    ["20 bits in 3 bytes", integers(3), { bits: 20 }],
    ["24 bits at the top of 4 bytes", integers(4), { bits: 24, blockAlign: 4, mask: 4 }],
    ["float32", floats(Float32Array), { tag: 3, bits: 32 }],
    ["extensible float64", floats(Float64Array), { tag: 3, bits: 64, mask: 4 }],
    ["big-endian float32", floats(Float32Array).swap32(), { tag: 3, bits: 32, container: "RIFX", mask: 4 }],
    ["big-endian float64", floats(Float64Array).swap64(), { tag: 3, bits: 64, container: "RIFX" }],
  ])("%s", async ([, data, parts]) => {
    expect(await measured(wav(data, parts))).toMatchObject(LEVEL);
  });

  test.for([
    { tag: 6, bytes: [0xd5, 0xaa, 0x2a], sizes: [8, 32256, 32256] },
    { tag: 7, bytes: [0xff, 0xfe, 0x00], sizes: [0, 8, 32124] },
  ])("G.711 tag $tag", async ({ tag, bytes, sizes }) => {
    const { perChannel } = await measured(wav(Uint8Array.from(bytes), { tag, bits: 8, channels: 3 }));
    expect(perChannel.map(({ peak }) => peak * 32768)).toEqual(sizes);
  });

  test("floats are not clipped, and one that is no number is named", async () => {
    expect((await measured(floatWav([[1, -16411]]))).peak).toBe(16411);
    for (const bad of [Number.NaN, -Infinity]) {
      const right = Array.from({ length: 3000 }, (_, i) => (i === 2345 ? bad : 0));
      await expect(measured(floatWav([right.map(() => 0), right]))).rejects.toThrow(
        `frame 2345 of channel 2 is ${bad}`,
      );
    }
  });

  test("raw PCM is read as its layout says", async () => {
    const format = { sampleFormat: "s24be", sampleRate: 8000, channels: 1 } as const;
    expect(await measured(integers(3, true), { format })).toMatchObject(LEVEL);
    expect(
      await measured(Uint8Array.of(64, 224, 0, 240), { format: { ...format, sampleFormat: "s8" } }),
    ).toMatchObject(LEVEL);
    expect((await measured(SHORTS, { format })).warnings).toEqual([
      expect.stringContaining("inside a frame"),
    ]);
  });
});

describe("containers", () => {
  test.for<[string, WavParts]>([
    ["odd chunks before and after", { before: [LIST], after: [LIST] }],
    ["RF64", { container: "RF64", after: [LIST] }],
    ["BW64", { container: "BW64" }],
    ["a RIFF size that is too small", { riffSize: 10 }],
    ["ffmpeg's pipe", { riffSize: 0xffffffff, dataSize: 0xffffffff }],
    ["ffmpeg's RF64 pipe", { container: "RF64", riffSize: 0, dataSize: 0 }],
    ["sox's pipe", { riffSize: 0x7ffff024, dataSize: 0x7ffff000 }],
    ["arecord's pipe", { riffSize: 0x80000024, dataSize: 0x80000000 }],
    ["a recorder that never finished", { riffSize: 36, dataSize: 0 }],
    ["an ID3v1 tag", { after: [Buffer.from("TAG".padEnd(128, "x"))] }],
    ["zeros after the end", { after: [Buffer.alloc(400)] }],
  ])("%s, in pieces of any size", async ([, parts]) => {
    for (const size of [1, 7, 1000])
      expect(await measured(inPieces(wav(SHORTS, parts), size))).toMatchObject(LEVEL);
  });

  test("the pad byte on sox's pipe is no sample", async () => {
    const level = await measured(wav(Uint8Array.of(192, 0, 128, 0), { bits: 8, dataSize: 0x7ffff000 }));
    expect(level).toMatchObject({ frames: 3, peak: 1 });
  });

  test("empty audio before another chunk is empty", async () => {
    const level = await measured(wav(Buffer.alloc(0), { after: [LIST] }));
    expect(level).toMatchObject({ frames: 0, rms: 0, crest: null, rmsDb: null, warnings: [] });
  });

  test("a piped stream goes on past the size in its header", { timeout: 60_000 }, async () => {
    const header = wav(Buffer.alloc(0), { bits: 64, channels: 8, dataSize: 0x7ffff000 });
    const piece = Buffer.alloc(1 << 20);
    const level = await measured([header, ...Array.from({ length: 4097 }, () => piece)]);
    expect(level.frames * 64).toBe(2 ** 32 + 2 ** 20);
  });

  test.for<[Buffer, number, string]>([
    [wav(SHORTS).subarray(0, -1), 3, "ends after 7 of its 8 bytes"],
    [wav(SHORTS, { blockAlign: 1 }), 4, "block align of 1"],
    [wav(Buffer.concat([SHORTS, SHORTS, SHORTS]), { dataSize: 8 }), 4, "16 bytes after the audio"],
  ])("damage %# is measured with a warning", async ([file, frames, warning]) => {
    expect(await measured(file)).toMatchObject({ frames, warnings: [expect.stringContaining(warning)] });
  });

  const piped = wav(SHORTS, { dataSize: 0xffffffff });
  const odd = wav(Uint8Array.of(1), { bits: 8 }).subarray(0, -1);
  test.for<[string, Buffer]>([
    ["found 0 channels", wav(SHORTS, { channels: 0 })],
    ["found 65 channels", wav(SHORTS, { channels: 65 })],
    ["the sample rate is 0", wav(SHORTS, { rate: 0 })],
    ["float samples have 2 bytes", wav(SHORTS, { tag: 3 })],
    ["before any fmt", wav(SHORTS, { before: [chunk("data", SHORTS)] })],
    ["the fmt chunk has 8 bytes", wav(SHORTS, { before: [chunk("fmt ", SHORTS)] })],
    ["expected its data chunk", wav(SHORTS).subarray(0, 38)],
    ["a second stream (WAV)", Buffer.concat([wav(SHORTS), wav(SHORTS)])],
    ["a second stream (WAV)", Buffer.concat([piped, piped])],
    ["a second stream (WAV)", Buffer.concat([odd, odd])],
    ["expected its SSND chunk", Buffer.from("FORM....AIFFCOMM")],
    ["try ffmpeg -nostdin -i FILE -c:a pcm_f32le -f wav -", Buffer.from("hello")],
  ])("refuses with: %s", async ([message, file]) => {
    for (const size of [5, 1000]) await expect(measured(inPieces(file, size))).rejects.toThrow(message);
  });
});

test("a spoilt file gives finite figures or an input error", async () => {
  hideFfmpeg();
  const files = [
    wav(integers(4), { container: "RF64", mask: 3, channels: 2, after: [LIST] }),
    floatWav([VALUES]),
  ];
  const spoilt = fc.oneof(damagedCopies(files), fc.constantFrom(...files));
  const property = fc.asyncProperty(spoilt, fc.nat(150), async (file, length) => {
    const result = await measured(file.subarray(0, 150 - length), { loudness: true }).catch(refusalOf);
    expect(typeof result === "string" || Number.isFinite(result.rms + result.peak)).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 600 });
});
