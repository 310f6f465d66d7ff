import type { ByteReader } from "../../bytes/byte-reader.ts";
import { Crc } from "../../bytes/crc.ts";
import { startsTag } from "../outer-tags.ts";
import { nameBySignature } from "../signatures.ts";

const MAX_HEADER_BYTES = 16;
const FIRST_LOOK_BYTES = 4096;
/** 65,535 frames of eight 24-bit channels, stored as they are, and some to spare. */
const MAX_FRAME_BYTES = 1 << 21;

export const HEADER_CRC = new Crc(0x07, 8);
export const FRAME_CRC = new Crc(0x8005, 16);

/** Whether a frame's header, with its checksum right, stands at an offset (RFC 9639, section 9.1). */
function isHeaderAt(bytes: Buffer, at: number): boolean {
  if (bytes[at] !== 0xff || (bytes[at + 1] & 0xfe) !== 0xf8) return false;
  const sizeCode = bytes[at + 2] >> 4;
  const rateCode = bytes[at + 2] & 15;
  // The frame's number is coded like UTF-8: its leading ones count its bytes.
  const numberBytes = Math.max(1, Math.clz32(~(bytes[at + 4] << 24)));
  const sizeBytes = sizeCode === 6 ? 1 : sizeCode === 7 ? 2 : 0;
  const rateBytes = rateCode === 12 ? 1 : rateCode > 12 ? 2 : 0;
  const end = at + 5 + numberBytes + sizeBytes + rateBytes;
  return end <= bytes.length && HEADER_CRC.of(bytes.subarray(at, end)) === 0;
}

export async function startsFrame(reader: ByteReader): Promise<boolean> {
  return isHeaderAt(await reader.peek(MAX_HEADER_BYTES), 0);
}

/** Whether any frame starts after the first byte. */
export async function hasLaterFrame(reader: ByteReader): Promise<boolean> {
  const bytes = await reader.peek(MAX_FRAME_BYTES);
  return bytes.length === MAX_FRAME_BYTES || bytes.some((_, at) => at > 0 && isHeaderAt(bytes, at));
}

/** A frame states no length: it ends where its checksum comes right and something that we know begins. */
export async function readFrame(reader: ByteReader): Promise<Buffer | undefined> {
  let sum = 0;
  let length = 0;
  for (let look = FIRST_LOOK_BYTES; look <= MAX_FRAME_BYTES; look *= 2) {
    const bytes = await reader.peek(look + MAX_HEADER_BYTES);
    for (const end = Math.min(look, bytes.length); length < end; ) {
      sum = FRAME_CRC.step(sum, bytes[length++]);
      if (sum === 0 && isBoundary(bytes.subarray(length))) return await reader.read(length);
    }
  }
  return undefined;
}

function isBoundary(rest: Buffer): boolean {
  return rest.length === 0 || isHeaderAt(rest, 0) || startsTag(rest) || nameBySignature(rest) !== undefined;
}
