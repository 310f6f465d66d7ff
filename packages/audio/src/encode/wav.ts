import { iffChunk, latin1, littleEndian } from "../bytes/fields.ts";
import type { TagBlock } from "../decode/log.ts";
import { Tag } from "../decode/pcm/wav-format.ts";
import { frameBytes, type Layout, USUAL_SPEAKERS } from "../pcm.ts";

const NO_SIZE = 0xffffffff;
const GUID_END = Buffer.from("00001000800000aa00389b71", "hex");
/** Broadcast systems look for these before the audio. Other chunks follow it, where simple readers never meet them. */
const LEADING_CHUNKS = ["bext", "cart"];

const u16 = (value: number): Buffer => littleEndian(value, 2);
const u32 = (value: number): Buffer => littleEndian(value, 4);
const u64 = (value: number): Buffer => littleEndian(value, 8);
const chunk = (id: string, ...parts: Buffer[]): Buffer => iffChunk(id, Buffer.concat(parts), littleEndian);

/** What stands before and after the samples in a file. */
export interface Wrapping {
  head: Buffer;
  tail: Buffer;
}

/** The samples must be little-endian, and unsigned if of one byte. Past 4 GiB the file is RF64. */
export function wavWrapping(layout: Layout, frames: number, tags: Required<TagBlock>[] = []): Wrapping {
  const dataBytes = frames * frameBytes(layout);
  const tagChunks = (lead: boolean): Buffer[] =>
    tags.filter(({ id }) => LEADING_CHUNKS.includes(id) === lead).map(({ id, body }) => chunk(id, body));
  const fact = layout.sample.kind === "float" ? [chunk("fact", u32(Math.min(frames, NO_SIZE)))] : [];
  const headers = Buffer.concat([formatChunk(layout), ...fact, ...tagChunks(true), latin1("data")]);
  const tail = Buffer.concat([Buffer.alloc(dataBytes % 2), ...tagChunks(false)]);
  const size = 4 + headers.length + 4 + dataBytes + tail.length;
  if (size < NO_SIZE) {
    return {
      head: Buffer.concat([latin1("RIFF"), u32(size), latin1("WAVE"), headers, u32(dataBytes)]),
      tail,
    };
  }
  const ds64 = chunk("ds64", u64(0), u64(dataBytes), u64(frames), u32(0));
  u64(size + ds64.length).copy(ds64, 8);
  return {
    head: Buffer.concat([latin1("RF64"), u32(NO_SIZE), latin1("WAVE"), ds64, headers, u32(NO_SIZE)]),
    tail,
  };
}

function formatChunk(layout: Layout): Buffer {
  const { channels, sampleRate, sample, speakers } = layout;
  const tag = sample.kind === "float" ? Tag.float : Tag.integer;
  const bits = u16(8 * sample.bytes);
  const stride = frameBytes(layout);
  const common = [
    u16(channels),
    u32(sampleRate),
    u32(Math.min(sampleRate * stride, NO_SIZE)),
    u16(stride),
    bits,
  ];
  if (speakers !== 0 && (channels > 2 || speakers !== USUAL_SPEAKERS[channels])) {
    return chunk("fmt ", u16(Tag.extensible), ...common, u16(22), bits, u32(speakers), u32(tag), GUID_END);
  }
  // Every tag but that of integers needs the size of an extension.
  return chunk("fmt ", u16(tag), ...common, ...(tag === Tag.float ? [u16(0)] : []));
}
