import { type ByteReader, holds } from "../../bytes/byte-reader.ts";
import { Crc } from "../../bytes/crc.ts";
import { damaged } from "../decoded.ts";
import { MAX_TAG_BYTES } from "../log.ts";

const FIXED_HEADER_BYTES = 27;
const CHECKSUM_OFFSET = 22;
const PAGE_CRC = new Crc(0x04c11db7, 32);
const BLANK_CHECKSUM = new Uint8Array(4);
/** A segment of this length does not end its packet. */
const FULL_SEGMENT = 255;
const Flag = { first: 2, last: 4 } as const;

/** A page as RFC 3533 lays it out. */
export interface OggPage {
  bytes: Buffer;
  /** The length of each segment of the body. */
  segments: Buffer;
  body: Buffer;
  /** Frames of audio up to the last packet that ends here. */
  granule: number;
  offset: number;
  /** Which of the interleaved streams it belongs to. */
  serial: number;
  sequence: number;
  isFirst: boolean;
  isLast: boolean;
}

/** The next page, or undefined, with nothing consumed, if a whole and sound one does not start here. */
export async function readPage(reader: ByteReader): Promise<OggPage | undefined> {
  const page = await peekPage(reader);
  if (page) await reader.skip(page.bytes.length);
  return page;
}

export async function peekPage(reader: ByteReader): Promise<OggPage | undefined> {
  const fixed = await reader.peek(FIXED_HEADER_BYTES);
  if (fixed.length < FIXED_HEADER_BYTES || !holds(fixed, "OggS")) return undefined;
  const headerBytes = FIXED_HEADER_BYTES + fixed[FIXED_HEADER_BYTES - 1];
  const segments = (await reader.peek(headerBytes)).subarray(FIXED_HEADER_BYTES);
  const size = segments.reduce((sum, length) => sum + length, headerBytes);
  const bytes = await reader.peek(size);
  if (bytes.length < size || checksum(bytes) !== bytes.readInt32LE(CHECKSUM_OFFSET)) return undefined;
  return {
    bytes,
    segments,
    granule: Number(bytes.readBigInt64LE(6)),
    body: bytes.subarray(headerBytes),
    offset: reader.offset,
    serial: bytes.readUInt32LE(14),
    sequence: bytes.readUInt32LE(18),
    isFirst: (bytes[5] & Flag.first) !== 0,
    isLast: (bytes[5] & Flag.last) !== 0,
  };
}

/** Whether the first page of a stream starts here. */
export async function startsStream(reader: ByteReader): Promise<boolean> {
  const fixed = await reader.peek(FIXED_HEADER_BYTES);
  return holds(fixed, "OggS") && (fixed[5] & Flag.first) !== 0;
}

/** The decoders check nothing, and turn a damaged page into loud noise. */
function checksum(page: Buffer): number {
  const header = PAGE_CRC.of(BLANK_CHECKSUM, PAGE_CRC.of(page.subarray(0, CHECKSUM_OFFSET)));
  return PAGE_CRC.of(page.subarray(CHECKSUM_OFFSET + BLANK_CHECKSUM.length), header);
}

/** Puts together the packets of one stream, which may run over several pages. */
export class PacketJoiner {
  private toDrop: number;
  private held: Buffer[] = [];
  private heldBytes = 0;

  /** The first `dropped` packets are not even held, since tags may carry megabytes of pictures. */
  constructor(dropped: number) {
    this.toDrop = dropped;
  }

  *packetsEndingIn({ segments, body, offset }: OggPage): Generator<Buffer> {
    let start = 0;
    let end = 0;
    for (const length of segments) {
      end += length;
      if (length === FULL_SEGMENT) continue;
      if (this.toDrop > 0) this.toDrop--;
      else yield Buffer.concat([...this.held, body.subarray(start, end)]);
      this.held = [];
      this.heldBytes = 0;
      start = end;
    }
    if (this.toDrop > 0) return;
    this.held.push(body.subarray(start));
    this.heldBytes += body.length - start;
    if (this.heldBytes > MAX_TAG_BYTES) throw damaged("Ogg", offset);
  }
}
