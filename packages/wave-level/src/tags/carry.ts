// The tags for each kind of output. Blocks that it can hold as they are, it gets byte for byte; the rest is mapped.
import {
  MAX_FLAC_BLOCK_BYTES,
  type Recording,
  type TagBlock,
  USUAL_SPEAKERS,
  type Wrapping,
} from "@karakuri/audio";
import { bextWithoutLoudness, infoList } from "./chunks.ts";
import {
  type Comments,
  commentsBody,
  entriesFor,
  PICTURE_KEY,
  parseComments,
  pictureBlock,
  readComments,
  splitEntry,
} from "./comments.ts";
import { writeId3 } from "./id3.ts";
import { parseId3 } from "./id3-frames.ts";
import { ID3_BLOCKS, tagBlocks } from "./read.ts";
import { Tags } from "./tags.ts";

type Block = Required<TagBlock>;

/** Room for a tagger to add to, without writing the whole file again. */
const FLAC_PADDING_BYTES = 4096;

function blocksOf(source: Recording, isWanted: (id: string) => boolean): Block[] {
  return tagBlocks(source).filter((block): block is Block => block.body !== undefined && isWanted(block.id));
}

function blockIf(id: string, body: Buffer | undefined): Block[] {
  return body ? [{ id, body }] : [];
}

/** The source's own ID3 tag, if it has one, with what `tags` has besides. */
function id3For(source: Recording, tags: Tags): Buffer | undefined {
  const [old] = blocksOf(source, (id) => ID3_BLOCKS.includes(id));
  return writeId3(old && parseId3(old.body), tags);
}

function ownChunks(source: Recording, id3Chunk: string): Block[] {
  const chunks = blocksOf(source, (id) => id.length === 4 && !ID3_BLOCKS.includes(id));
  return [...chunks, ...blockIf(id3Chunk, id3For(source, new Tags()))];
}

export function wavChunks(source: Recording, tags: Tags): Block[] {
  if (source.encoding.format !== "wav" || source.layout.sample.bigEndian || source.probe) {
    return [...blockIf("LIST", infoList(tags)), ...blockIf("id3 ", id3For(source, tags))];
  }
  return ownChunks(source, "id3 ").map(({ id, body }) => ({
    id,
    body: id === "bext" ? bextWithoutLoudness(body) : body,
  }));
}

export function aiffChunks(source: Recording, tags: Tags): Block[] {
  const isSame = source.encoding.format === "aiff" && !source.probe;
  return isSame ? ownChunks(source, "ID3 ") : blockIf("ID3 ", id3For(source, tags));
}

export function id3Wrapping(source: Recording, tags: Tags): Partial<Wrapping> {
  const [closing] = blocksOf(source, (id) => id === "ID3v1");
  const isSame = source.encoding.format === "mp3" && !source.probe;
  return { head: id3For(source, isSame ? new Tags() : tags), tail: isSame ? closing?.body : undefined };
}

/** The source's own comments but for its pictures, and what `tags` has besides. */
function commentsFor(source: Recording, tags: Tags): Comments {
  const [old] = blocksOf(source, (id) => id === "VORBIS_COMMENT");
  const comments = old ? parseComments(old.body) : { vendor: Buffer.from("karakuri"), entries: [] };
  const kept = comments.entries.filter((entry) => splitEntry(entry)[0].toUpperCase() !== PICTURE_KEY);
  return { ...comments, entries: [...kept, ...entriesFor(readComments(comments).missingFrom(tags))] };
}

export function flacBlocks(source: Recording, tags: Tags): Block[] {
  const { channels, speakers } = source.layout;
  const comments = commentsFor(source, tags);
  if (speakers !== 0 && speakers !== USUAL_SPEAKERS[channels]) {
    comments.entries.push(Buffer.from(`WAVEFORMATEXTENSIBLE_CHANNEL_MASK=0x${speakers.toString(16)}`));
  }
  const own = blocksOf(source, (id) => ["PICTURE", "CUESHEET", "APPLICATION"].includes(id));
  const pictures = own.some(({ id }) => id === "PICTURE") ? [] : tags.pictures;
  return [
    { id: "VORBIS_COMMENT", body: commentsBody(comments) },
    ...own,
    ...pictures.map((picture) => ({ id: "PICTURE", body: pictureBlock(picture) })),
    { id: "PADDING", body: Buffer.alloc(FLAC_PADDING_BYTES) },
  ].filter(({ body }) => body.length <= MAX_FLAC_BLOCK_BYTES);
}

/** Tags in the form that ffmpeg reads from a file, which keeps users' text off its command line. */
export function ffmetadataFor(source: Recording, tags: Tags, container: string): string {
  const escaped = (text: string): string => text.replaceAll("\0", "").replace(/[=;#[\\\n\r]/g, "\\$&");
  // ffmpeg takes a line that ends in an escaped backslash to go on.
  const line = ([key, value]: [string, string]): string =>
    `${escaped(key)}=${escaped(value).replace(/\\$/, "\\ ")}`;
  const chapters = tags.chapters.flatMap(({ start, end = start, title }) => [
    "[CHAPTER]",
    "TIMEBASE=1/1000",
    `START=${Math.round(1000 * start)}`,
    `END=${Math.round(1000 * end)}`,
    line(["title", title]),
  ]);
  const lines =
    container === "ogg"
      ? [...oggComments(source, tags)].map(line)
      : [...[...tags.fields].map(line), ...chapters];
  return [";FFMETADATA1", ...lines, ""].join("\n");
}

/** ffmpeg holds one value for a key. */
function oggComments(source: Recording, tags: Tags): Map<string, string> {
  const comments = new Map<string, string>();
  for (const [key, value] of commentsFor(source, tags).entries.map(splitEntry)) {
    comments.set(key, comments.has(key) ? `${comments.get(key)}; ${value}` : value);
  }
  const [cover] = tags.pictures;
  return cover ? comments.set(PICTURE_KEY, pictureBlock(cover).toString("base64")) : comments;
}
