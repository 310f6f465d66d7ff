// ID3 and APE tags, which taggers put before and after any file.
import { type ByteReader, holds } from "../bytes/byte-reader.ts";
import type { DecodeLog } from "./log.ts";

export const ID3_HEADER_BYTES = 10;
const ID3_HAS_FOOTER = 0x10;
const ID3V1_BYTES = 128;
const APE_HEADER_BYTES = 32;

/** With a space in place of the version, it is the name of a chunk that holds such a tag. */
function startsId3(bytes: Buffer): boolean {
  return holds(bytes, "ID3") && !holds(bytes, "ID3 ");
}

export function startsTag(bytes: Buffer): boolean {
  return startsId3(bytes) || holds(bytes, "TAG") || holds(bytes, "APETAGEX");
}

/** ID3's sizes have seven bits to a byte, so that they never look like an MP3 frame. */
export function readSyncSafe(bytes: Buffer, at: number): number {
  return bytes.subarray(at, at + 4).reduce((sum, byte) => sum * 128 + (byte & 127), 0);
}

/** Passes any ID3v2 tags, and says whether there were some. */
export async function passId3(reader: ByteReader, log: DecodeLog): Promise<boolean> {
  const start = reader.offset;
  for (;;) {
    const header = await reader.peek(ID3_HEADER_BYTES);
    if (header.length < ID3_HEADER_BYTES || !startsId3(header)) return reader.offset > start;
    const frame = ID3_HEADER_BYTES * (header[5] & ID3_HAS_FOOTER ? 2 : 1);
    await log.passBlock(reader, "ID3v2", readSyncSafe(header, 6) + frame);
  }
}

/** Passes an APE tag and an ID3v1 tag, which close a file in that order. */
export async function passClosingTags(reader: ByteReader, log: DecodeLog): Promise<void> {
  const header = await reader.peek(APE_HEADER_BYTES);
  if (header.length === APE_HEADER_BYTES && holds(header, "APETAGEX")) {
    await log.passBlock(reader, "APEv2", APE_HEADER_BYTES + header.readUInt32LE(12));
  }
  if (holds(await reader.peek(3), "TAG")) await log.passBlock(reader, "ID3v1", ID3V1_BYTES);
}
