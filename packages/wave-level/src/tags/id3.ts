import { bigEndian, latin1 } from "@karakuri/audio";
import { type Frame, frameOf, type Id3, parseFrames, tagOf } from "./id3-frames.ts";
import { type Chapter, FIELDS, isStale, Tags } from "./tags.ts";

const TextEncoding = { latin1: 0, utf16: 1, utf16be: 2, utf8: 3 } as const;
/** Frames of the old level, and of where things lay in the old encoding. */
const STALE_FRAMES = /^(RVA2?|RVAD|XRVA|RGAD|MLLT?|MLL|ASPI|SEEK|TSIZ?)$/;
/** Frames that lose nothing by staying behind. */
const UNSPOKEN_FRAMES = ["CTOC", "TLEN", "TLE"];
/** These have a language and a description before their text. */
const DESCRIBED_FRAMES = ["COMM", "COM", "USLT", "ULT"];
const NO_OFFSET = 0xffffffff;
const CHAPTER_TIMES_BYTES = 16;
const TOP_LEVEL_AND_ORDERED = 3;
const MAX_TABLE_ENTRIES = 255;
/** The version that the most players read. */
const USUAL_VERSION = 3;

/** Reads a string up to its end mark. Returns it and what follows. */
function takeText(bytes: Buffer, encoding: number): [string, Buffer] {
  const width = encoding === TextEncoding.utf16 || encoding === TextEncoding.utf16be ? 2 : 1;
  let end = 0;
  while (end < bytes.length && (bytes[end] !== 0 || bytes[end + width - 1] !== 0)) end += width;
  const utf16 = bytes[0] === 0xfe || encoding === TextEncoding.utf16be ? "utf-16be" : "utf-16le";
  const label = width === 2 ? utf16 : encoding === TextEncoding.utf8 ? "utf-8" : "latin1";
  return [new TextDecoder(label).decode(bytes.subarray(0, end)), bytes.subarray(end + width)];
}

function textsIn(body: Buffer, start = 1): string[] {
  const texts = [];
  for (let rest = body.subarray(start); rest.length > 0; ) {
    const [text, after] = takeText(rest, body[0]);
    texts.push(text);
    rest = after;
  }
  return texts;
}

function fieldOf({ id, body }: Frame): [key: string, value: string] | undefined {
  const key = FIELDS.find(({ id3 }) => id3.includes(id))?.key;
  const isDescribed = DESCRIBED_FRAMES.includes(id);
  if (!body || !(key || id === "TXXX" || id === "TXX")) return undefined;
  const texts = textsIn(body, isDescribed ? 4 : 1);
  const description = isDescribed || !key ? texts.shift() : "";
  return [description || (key ?? id), texts.filter(Boolean).join("; ")];
}

function isStaleFrame(frame: Frame): boolean {
  return STALE_FRAMES.test(frame.id) || isStale(fieldOf(frame)?.[0] ?? "");
}

export function readId3({ version, frames }: Id3): Tags {
  const tags = new Tags();
  for (const frame of frames.filter((one) => !isStaleFrame(one))) {
    const { id, body } = frame;
    const field = fieldOf(frame);
    if (field) tags.addField(...field);
    else if (body && (id === "APIC" || id === "PIC")) readPicture(body, id, tags);
    else if (body && id === "CHAP") readChapter(body, version, tags);
    else if (!UNSPOKEN_FRAMES.includes(id)) tags.others.add(`ID3 frame ${id}`);
  }
  tags.chapters.sort((a, b) => a.start - b.start);
  return tags;
}

function readPicture(body: Buffer, id: string, tags: Tags): void {
  const [kind, rest] =
    id === "PIC"
      ? [body.toString("latin1", 1, 4), body.subarray(4)]
      : takeText(body.subarray(1), TextEncoding.latin1);
  const mime = `image/${kind.toLowerCase().replace("image/", "").replace("jpg", "jpeg")}`;
  if (rest.length > 0)
    tags.pictures.push({ mime, type: rest[0], data: takeText(rest.subarray(1), body[0])[1] });
}

function readChapter(body: Buffer, version: number, tags: Tags): void {
  const [, rest] = takeText(body, TextEncoding.latin1);
  if (rest.length < CHAPTER_TIMES_BYTES) return;
  const inner = readId3({
    version,
    frames: parseFrames(rest.subarray(CHAPTER_TIMES_BYTES), version).filter(({ id }) => id !== "CHAP"),
  });
  const title = inner.fields.get("title") ?? "";
  tags.chapters.push({ start: rest.readUInt32BE(0) / 1000, end: rest.readUInt32BE(4) / 1000, title });
  if (inner.pictures.length > 0) tags.others.add("the chapters' pictures");
  for (const name of inner.others)
    tags.others.add(name.endsWith("WXXX") ? "the chapters' links" : `the chapters' ${name}`);
}

export function readId3v1(tag: Buffer): Tags {
  const tags = new Tags();
  const fields = { title: [3, 33], artist: [33, 63], album: [63, 93], date: [93, 97], comment: [97, 127] };
  for (const [key, [start, end]] of Object.entries(fields)) {
    tags.addField(key, takeText(tag.subarray(start, end), TextEncoding.latin1)[0].trim());
  }
  return tags;
}

/** A tag with the frames of `old`, byte for byte but for the stale ones, and with what else `tags` has. */
export function writeId3(old: Id3 | undefined, tags: Tags): Buffer | undefined {
  const version = old?.version ?? USUAL_VERSION;
  const kept = old?.frames.filter((frame) => !isStaleFrame(frame)).map(({ bytes }) => bytes) ?? [];
  const missing = old ? readId3(old).missingFrom(tags) : tags;
  const frames = [...kept, ...(version > 2 ? newFrames(missing, version) : [])];
  return frames.length > 0 ? tagOf(version, frames) : undefined;
}

/** The encoding's number, and then the strings, with an end mark between each two. */
function encoded(texts: string[], language = ""): Buffer {
  const text = texts.map((one) => `\ufeff${one}`).join("\0");
  return Buffer.concat([Buffer.of(TextEncoding.utf16), latin1(language), Buffer.from(text, "utf16le")]);
}

function newFrames({ fields, pictures, chapters }: Tags, version: number): Buffer[] {
  const textFrames = [...fields].map(([key, value]) => {
    const id =
      key === "date" && version === 3 && /^\d{4}$/.test(value)
        ? "TYER"
        : FIELDS.find((field) => field.key === key)?.id3[0];
    if (!id) return frameOf(version, "TXXX", encoded([key, value]));
    return frameOf(
      version,
      id,
      DESCRIBED_FRAMES.includes(id) ? encoded(["", value], "XXX") : encoded([value]),
    );
  });
  const pictureFrames = pictures.map(({ mime, type, data }, i) =>
    // No two pictures may have the same description.
    frameOf(version, "APIC", latin1(`\0${mime}\0`), Buffer.of(type), latin1(`${i || ""}\0`), data),
  );
  return [...textFrames, ...pictureFrames, ...chapterFrames(chapters, version)];
}

function chapterFrames(chapters: Chapter[], version: number): Buffer[] {
  if (chapters.length === 0) return [];
  const ids = chapters.map((_, i) => latin1(`ch${i}\0`));
  const listed = ids.slice(0, MAX_TABLE_ENTRIES);
  const table = frameOf(
    version,
    "CTOC",
    latin1("toc\0"),
    Buffer.of(TOP_LEVEL_AND_ORDERED, listed.length),
    ...listed,
  );
  const frames = chapters.map(({ start, end = start, title }, i) => {
    const times = [1000 * start, 1000 * end, NO_OFFSET, NO_OFFSET].map((time) =>
      bigEndian(Math.round(Math.max(0, time)), 4),
    );
    return frameOf(version, "CHAP", ids[i], ...times, frameOf(version, "TIT2", encoded([title])));
  });
  return [table, ...frames];
}
