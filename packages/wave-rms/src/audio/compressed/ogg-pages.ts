import { type ByteReader, holds } from "../byte-reader.ts";

const FIXED_HEADER_BYTES = 27;
const CHECKSUM_OFFSET = 22;
const CRC_POLYNOMIAL = 0x04c11db7;
const Flag = { first: 2, last: 4 } as const;

/** A page as RFC 3533 lays it out. */
export interface OggPage {
  bytes: Buffer;
  body: Buffer;
  offset: number;
  /** Which of the interleaved streams it belongs to. */
  serial: number;
  sequence: number;
  isFirst: boolean;
  isLast: boolean;
}

/** The next page, or undefined, with nothing consumed, if a whole and sound one does not start here. */
export async function readPage(reader: ByteReader): Promise<OggPage | undefined> {
  const fixed = await reader.peek(FIXED_HEADER_BYTES);
  if (fixed.length < FIXED_HEADER_BYTES || !holds(fixed, "OggS")) return undefined;
  const headerBytes = FIXED_HEADER_BYTES + fixed[FIXED_HEADER_BYTES - 1];
  const segments = (await reader.peek(headerBytes)).subarray(FIXED_HEADER_BYTES);
  const size = segments.reduce((sum, length) => sum + length, headerBytes);
  const bytes = await reader.peek(size);
  if (bytes.length < size || checksum(bytes) !== bytes.readInt32LE(CHECKSUM_OFFSET)) return undefined;
  const offset = reader.offset;
  await reader.skip(size);
  return {
    bytes,
    body: bytes.subarray(headerBytes),
    offset,
    serial: bytes.readUInt32LE(14),
    sequence: bytes.readUInt32LE(18),
    isFirst: (bytes[5] & Flag.first) !== 0,
    isLast: (bytes[5] & Flag.last) !== 0,
  };
}

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte << 24;
  for (let bit = 0; bit < 8; bit++) crc = crc < 0 ? (crc << 1) ^ CRC_POLYNOMIAL : crc << 1;
  return crc;
});

/** The decoders check nothing, and turn a damaged page into loud noise. */
function checksum(page: Buffer): number {
  let crc = 0;
  for (let i = 0; i < page.length; i++) {
    const byte = i >= CHECKSUM_OFFSET && i < CHECKSUM_OFFSET + 4 ? 0 : page[i];
    crc = (crc << 8) ^ CRC_TABLE[(crc >>> 24) ^ byte];
  }
  return crc;
}
