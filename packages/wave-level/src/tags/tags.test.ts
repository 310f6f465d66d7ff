import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { latin1 } from "@karakuri/audio";
import { chunk, ffmpeg, integer, shortWav, steppedSine } from "@karakuri/audio/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { damagedCopies, refusalOf } from "../../../../test/support/fuzz.ts";
import { needs } from "../../../../test/support/programs.ts";
import { workFolder } from "../../../../test/support/run.ts";
import { levelled } from "../testing/levelled.ts";
import { frameOf, tagOf } from "./id3-frames.ts";

const TONE = [steppedSine([[1, -30]])];
const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==",
  "base64",
);
const TITLE = "第1話 = a; #b \\ c\nd";

const utf8 = (id: string, text: string) => frameOf(4, id, Buffer.from(`\x03${text}`));
const chapter = (id: string, start: number, end: number, ...inner: Buffer[]) =>
  frameOf(
    4,
    "CHAP",
    latin1(`${id}\0`),
    integer(start, 4, true),
    integer(end, 4, true),
    Buffer.alloc(8, 255),
    ...inner,
  );
const COVER = frameOf(4, "APIC", latin1("\0image/png\0\x03\0"), PNG);
const KEPT_FRAMES = [
  utf8("TIT2", TITLE),
  utf8("TPE1", "Zoë"),
  utf8("TALB", "Show"),
  COVER,
  chapter("a", 0, 400, utf8("TIT2", "Intro"), frameOf(4, "WXXX", latin1("\0\0https://example.org")), COVER),
  chapter("b", 400, 1000, utf8("TIT2", "Über")),
];
const ID3 = tagOf(4, [
  utf8("TXXX", "replaygain_track_gain\0+9 dB"),
  ...KEPT_FRAMES,
  utf8("COMM", "engiTunNORM\0 0000"),
  frameOf(4, "RVA2", latin1("track\0\x01\0\0\0")),
]);
const BEXT = Buffer.alloc(602, "x").fill(integer(2, 2), 346, 348);
const CUES = chunk(
  "cue ",
  Buffer.concat([integer(1, 4), integer(7, 4), Buffer.alloc(16), integer(24000, 4)]),
);
const LABELS = chunk("LIST", Buffer.concat([latin1("adtl"), chunk("labl", latin1("\x07\0\0\0Verse\0\0\0"))]));
const INFO = chunk("LIST", Buffer.concat([latin1("INFO"), chunk("INAM", latin1("Take1\0"))]));
const TAGGED = shortWav(TONE, { after: [chunk("id3 ", ID3)] });
const BROADCAST = shortWav(TONE, { before: [chunk("bext", BEXT)], after: [CUES, LABELS, INFO] });

/** What ffprobe finds in a file. */
function probed(file: Buffer) {
  const args = ["-v", "error", "-of", "json", "-show_format", "-show_streams", "-show_chapters", "file"];
  const { format, streams, chapters } = JSON.parse(
    execFileSync("ffprobe", args, { cwd: workFolder({ file }) }).toString(),
  );
  const tags = Object.entries({ ...streams[0].tags, ...format.tags }).map(([key, value]) => [
    key.toLowerCase(),
    value,
  ]);
  return {
    ...Object.fromEntries(tags),
    streams,
    covers: streams.filter(({ disposition }) => disposition.attached_pic).length,
    chapters: chapters.map(({ start_time, tags }) => [Number(start_time), tags.title]),
  };
}

test("WAV keeps its chunks byte for byte, but for the figures of loudness", async () => {
  const { file, lost } = await levelled(BROADCAST);
  const bext = Buffer.from(BEXT).fill(integer(0x7fff, 2), 412, 422);
  expect([chunk("bext", bext), CUES, LABELS, INFO].map((part) => file.includes(part))).toEqual([
    true,
    true,
    true,
    true,
  ]);
  expect(lost).toEqual([]);
  expect((await levelled(BROADCAST, { format: "flac" })).lost).toEqual(["the bext chunk"]);
});

test("ID3 goes whole into any format that holds it, without the old gains", async (context) => {
  needs(context, "ffmpeg");
  let file = TAGGED;
  for (const [i, format] of (["aiff", "mp3", "mp3", "wav"] as const).entries()) {
    const result = await levelled(file, { format, target: -16 - i });
    file = result.file;
    expect(file.includes(tagOf(4, KEPT_FRAMES)), format).toBe(true);
    expect(result.lost).toEqual([]);
  }
});

test("title, artist, album, cover and chapters go from format to format, and the rest is reported", async (context) => {
  needs(context, "ffmpeg");
  let file = TAGGED;
  for (const [i, format] of (["flac", "opus", "m4a", "mkv", "mp3"] as const).entries()) {
    const result = await levelled(file, { format, target: -16 - i });
    file = result.file;
    const chapters = [
      [0, "Intro"],
      [0.4, "Über"],
    ];
    expect(probed(file), format).toMatchObject({
      title: TITLE,
      artist: "Zoë",
      album: "Show",
      covers: 1,
      chapters,
    });
    expect(result.lost, format).toEqual(i === 0 ? ["the chapters' pictures", "the chapters' links"] : []);
    expect(file.toString("latin1")).not.toMatch(/replaygain|itunnorm/i);
  }
});

test("a WAV file's cue points become chapters", async (context) => {
  needs(context, "ffmpeg");
  expect(probed((await levelled(BROADCAST, { format: "flac" })).file)).toMatchObject({
    title: "Take1",
    chapters: [[0.5, "Verse"]],
  });
});

test("a video keeps its picture, its other track and its timing", async (context) => {
  needs(context, "ffmpeg");
  const cwd = workFolder({ "a.wav": shortWav(TONE) });
  const inputs = "-f lavfi -i testsrc=d=2:s=32x32:r=5 -itsoffset 0.6 -i a.wav -i a.wav -map 0 -map 1 -map 2";
  ffmpeg(cwd, `${inputs} -c:v ffv1 -c:a flac -metadata:s:a:0 language=jpn film.mkv`);
  const { file, lost, format, after } = await levelled(join(cwd, "film.mkv"));
  writeFileSync(join(cwd, "out.mkv"), file);
  const others = (name: string) =>
    ffmpeg(cwd, `-i ${name} -map 0:0 -map 0:2 -c copy -f streamhash -`).toString();
  expect({ lost, format, lufs: after.lufs }).toEqual({
    lost: [],
    format: "mkv",
    lufs: expect.closeTo(-16, 1),
  });
  expect(others("out.mkv")).toBe(others("film.mkv"));
  expect(probed(file).streams[1]).toMatchObject({
    codec_name: "flac",
    start_time: "0.600000",
    tags: { language: "jpn" },
  });
  expect((await levelled(readFileSync(join(cwd, "film.mkv")), { format: "wav" })).lost).toEqual([
    "1 video track",
    "1 audio track",
  ]);
});

test("spoilt tags give a result or an input error", async () => {
  const short = [steppedSine([[0.001, -30]])];
  const files = [ID3, Buffer.concat([ID3.subarray(0, 3), Buffer.of(3), ID3.subarray(4)])].map((tag) =>
    shortWav(short, { after: [chunk("id3 ", tag), CUES, LABELS, INFO] }),
  );
  files.push((await levelled(files[0], { format: "flac" })).file);
  const copies = damagedCopies(files, { places: fc.integer({ min: 46, max: 700 }) });
  const property = fc.asyncProperty(copies, fc.constantFrom("flac", "aiff"), async (file, format) => {
    const result = await levelled(file, { format }).catch(refusalOf);
    expect(typeof result === "string" || result.mode === "copy").toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});
