import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { damagedCopies, refusalOf } from "../../../../test/support/fuzz.ts";
import { ByteReader } from "../bytes/byte-reader.ts";
import { Crc } from "../bytes/crc.ts";
import { inPieces, integer, measured, wav } from "../testing/wav-files.ts";
import { type OggPage, readPage } from "./ogg/ogg-pages.ts";

const fixture = (name: string) =>
  readFileSync(new URL(`../../../../fixtures/wave-rms/encoded/${name}`, import.meta.url));

// Each file is half a second of sines, of these amplitudes in WAV's order. The loudness is ffmpeg's.
const SURROUND = [0.1, 0.15, 0.2, 0.5, 0.25, 0.3];
const FILES = [
  { name: "stereo.flac", amplitudes: [0.5, 0.25], frames: 4000, lufs: -8.1 },
  { name: "with-lfe.flac", amplitudes: [0.1, 0.1, 0.9], frames: 4000, lufs: -20 },
  { name: "mono.mp3", amplitudes: [0.475], frames: 22050, lufs: -9.5 },
  { name: "surround.ogg", amplitudes: SURROUND, frames: 24000, lufs: -8.8 },
  { name: "surround.opus", amplitudes: SURROUND, frames: 24000, lufs: -8.9 },
];
const ID3 = Buffer.concat([Buffer.from("ID3\x04\0\0\0\0\x01\0", "latin1"), Buffer.alloc(128, 0xff)]);

test.for(FILES)("$name has its channels, length and loudness", async ({ name, amplitudes, frames, lufs }) => {
  const level = await measured(fixture(name), { loudness: true });
  expect(level).toMatchObject({ channels: amplitudes.length, frames, warnings: [] });
  expect(level.lufs).toBeCloseTo(lufs, 1);
  for (const [i, amplitude] of amplitudes.entries()) {
    // Vorbis is rough with the LFE channel.
    expect(Math.abs((level.perChannel[i].rms * Math.SQRT2) / amplitude - 1)).toBeLessThan(
      i === 3 ? 0.25 : 0.03,
    );
  }
  const tagged = Buffer.concat([ID3, fixture(name), Buffer.from("TAG".padEnd(128))]);
  expect(await measured(inPieces(tagged, 333), { loudness: true })).toEqual(level);
});

test("FLAC has the same full scale as WAV", async () => {
  expect((await measured(fixture("stereo.flac"))).perChannel.map(({ peak }) => peak)).toEqual([0.5, 0.25]);
});

test.for(FILES)("$name is measured when cut short, and passes no check", async ({ name, frames }) => {
  const level = await measured(fixture(name).subarray(0, -700));
  expect(level.frames).toBeLessThan(frames);
  expect(level).toMatchObject({
    truncated: true,
    warnings: [expect.stringContaining("using what is there")],
  });
  const judged = await measured(fixture(name).subarray(0, -700), { maxTruePeak: 20 });
  expect(judged.checks?.filter(({ pass }) => !pass)).toMatchObject([{ rule: "complete" }]);
  expect(judged.pass).toBe(false);
});

test.for(FILES)("$name is refused when joined to another file", async ({ name }) => {
  const file = fixture(name);
  const other = wav(Buffer.alloc(8));
  for (const pair of [...(name.startsWith("surround") ? [] : [[file, file]]), [file, other], [other, file]]) {
    await expect(measured(pair)).rejects.toThrow("a second stream");
  }
});

test("an MP3 file that is cut between two frames is cut short too", async () => {
  const file = fixture("mono.mp3");
  const level = await measured(file.subarray(0, file.indexOf(Buffer.from([0xff, 0xfb]), 3000)));
  expect(level).toMatchObject({ truncated: true, warnings: [expect.stringContaining("found only")] });
});

test("the links of an Ogg chain are one recording, if their layouts agree", async () => {
  const [vorbis, opus] = [fixture("surround.ogg"), fixture("surround.opus")];
  const level = await measured([vorbis, opus, vorbis]);
  expect(level).toMatchObject({ frames: 72000, warnings: [], truncated: undefined });
  expect(level.perChannel[2].rms).toBeCloseTo(SURROUND[2] / Math.SQRT2, 2);
  await expect(measured([opus, fixture("../episode-1.opus")])).rejects.toThrow(
    "expected 6 channels at 48000 Hz",
  );
});

test.for(["stereo.flac", "surround.ogg", "surround.opus"])("one wrong bit in %s is found", async (name) => {
  const file = fixture(name);
  file[file.length >> 1] ^= 1;
  await expect(measured(file)).rejects.toThrow("is damaged");
});

async function pagesOf(name: string) {
  const reader = new ByteReader([fixture(name)]);
  const pages: OggPage[] = [];
  for (let page = await readPage(reader); page; page = await readPage(reader)) pages.push(page);
  return pages;
}

/** Numbers the pages and gives them the right checksums. */
function sealed(pages: Buffer[]) {
  return pages.map((page, sequence) => {
    page.writeUInt32LE(sequence, 18);
    page.writeInt32LE(new Crc(0x04c11db7, 32).of(page.fill(0, 22, 26)), 22);
    return page;
  });
}

test("Opus's output gain counts, and its tags may fill several pages", async () => {
  const [head, tags, ...audio] = await pagesOf("surround.opus");
  head.body.writeInt16LE(-6 * 256, 16);
  const picture = Buffer.concat([tags.bytes.subarray(0, 26), integer(1, 1), Buffer.alloc(256, 255)]);
  const level = await measured(sealed([head.bytes, picture, tags.bytes, ...audio.map(({ bytes }) => bytes)]));
  expect(level.frames).toBe(24000);
  expect(level.rmsDb).toBeCloseTo(((await measured(fixture("surround.opus"))).rmsDb ?? 0) - 6, 4);
});

test.for(FILES)("a spoilt $name gives a level or an input error", async ({ name }) => {
  const files = damagedCopies([fixture(name)], { places: fc.oneof(fc.nat(80), fc.nat()), maxEdits: 8 });
  const property = fc.asyncProperty(files, async (file) => {
    const result = await measured(file).catch(refusalOf);
    expect(typeof result === "string" || Number.isFinite(result.rms)).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});
