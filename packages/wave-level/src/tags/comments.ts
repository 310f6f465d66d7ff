// Vorbis comments and FLAC's pictures (RFC 9639, sections 8.6 and 8.8), which Ogg files use too.
import { bigEndian, latin1, littleEndian } from "@karakuri/audio";
import { FIELDS, isStale, type Picture, Tags } from "./tags.ts";

export const PICTURE_KEY = "METADATA_BLOCK_PICTURE";
/** Width, height, depth and colours, which may be left unknown. */
const PICTURE_SIZE_BYTES = 16;

export interface Comments {
  vendor: Buffer;
  /** Each is `KEY=value`, in UTF-8. */
  entries: Buffer[];
}

/** Reads a length and that many bytes. Returns them and what follows. */
function takeSized(bytes: Buffer, order: "readUInt32LE" | "readUInt32BE"): [Buffer, Buffer] {
  const end = bytes.length < 4 ? 4 : 4 + bytes[order](0);
  return [bytes.subarray(4, end), bytes.subarray(end)];
}

export function splitEntry(entry: Buffer): [key: string, value: string] {
  const at = entry.indexOf("=");
  return [entry.toString("utf8", 0, Math.max(0, at)), entry.toString("utf8", at + 1)];
}

/** Leaves out the stale ones. */
export function parseComments(body: Buffer): Comments {
  const [vendor, list] = takeSized(body, "readUInt32LE");
  const count = list.length < 4 ? 0 : list.readUInt32LE(0);
  const entries = [];
  for (let i = 0, rest = list.subarray(4); i < count && rest.length > 0; i++) {
    const [entry, after] = takeSized(rest, "readUInt32LE");
    if (!isStale(splitEntry(entry)[0])) entries.push(entry);
    rest = after;
  }
  return { vendor, entries };
}

export function commentsBody({ vendor, entries }: Comments): Buffer {
  const sized = (bytes: Buffer): Buffer[] => [littleEndian(bytes.length, 4), bytes];
  return Buffer.concat([...sized(vendor), littleEndian(entries.length, 4), ...entries.flatMap(sized)]);
}

export function readComments({ entries }: Comments): Tags {
  const tags = new Tags();
  const pairs = entries.map(splitEntry).map(([key, value]) => [key.toUpperCase(), value] as const);
  const values = new Map(pairs);
  for (const [key, value] of pairs) {
    if (key === PICTURE_KEY) tags.fillFrom(readPicture(Buffer.from(value, "base64")));
    else if (/^CHAPTER\d+$/.test(key)) {
      const start = value.split(":").reduce((seconds, part) => 60 * seconds + Number(part), 0);
      tags.chapters.push({ start: start || 0, title: values.get(`${key}NAME`) ?? "" });
    } else if (/^CHAPTER\d+URL$/.test(key)) tags.others.add("the chapters' links");
    else if (!/^CHAPTER\d+NAME$/.test(key)) tags.addField(fieldName(key, values), value);
  }
  tags.chapters.sort((a, b) => a.start - b.start);
  return tags;
}

function fieldName(key: string, all: Map<string, string>): string {
  // That is how ffmpeg writes a comment.
  if (key === "DESCRIPTION" && !all.has("COMMENT")) return "comment";
  return FIELDS.find(({ comment }) => comment === key)?.key ?? key;
}

export function readPicture(block: Buffer): Tags {
  const tags = new Tags();
  const [mime, rest] = takeSized(block.subarray(4), "readUInt32BE");
  const [data] = takeSized(takeSized(rest, "readUInt32BE")[1].subarray(PICTURE_SIZE_BYTES), "readUInt32BE");
  if (data.length > 0) tags.pictures.push({ mime: mime.toString("latin1"), type: block[3], data });
  return tags;
}

export function pictureBlock({ mime, type, data }: Picture): Buffer {
  const u32 = (value: number): Buffer => bigEndian(value, 4);
  return Buffer.concat([
    u32(type),
    u32(mime.length),
    latin1(mime),
    u32(0),
    Buffer.alloc(PICTURE_SIZE_BYTES),
    u32(data.length),
    data,
  ]);
}

/** The fields and chapters. A key may hold only plain ASCII, and no `=`. */
export function entriesFor({ fields, chapters }: Tags): Buffer[] {
  const named = [...fields]
    .filter(([key]) => /^[ -<>-}]+$/.test(key))
    .map(
      ([key, value]) => `${FIELDS.find((field) => field.key === key)?.comment ?? key.toUpperCase()}=${value}`,
    );
  const marks = chapters.flatMap(({ start, title }, i) => {
    const key = `CHAPTER${String(i).padStart(3, "0")}`;
    const milliseconds = Math.round(1000 * Math.max(0, start));
    const hours = String(Math.floor(milliseconds / 3_600_000)).padStart(2, "0");
    return [`${key}=${hours}${new Date(milliseconds).toISOString().slice(13, 23)}`, `${key}NAME=${title}`];
  });
  return [...named, ...marks].map((entry) => Buffer.from(entry));
}
