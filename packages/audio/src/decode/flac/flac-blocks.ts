// FLAC's metadata, as in RFC 9639, section 8.
import { holds } from "../../bytes/byte-reader.ts";
import { USUAL_SPEAKERS } from "../../pcm.ts";
import { NeedsFfmpeg } from "../signatures.ts";

/** In the order of their numbers. */
export const FLAC_BLOCKS = [
  "STREAMINFO",
  "PADDING",
  "APPLICATION",
  "SEEKTABLE",
  "VORBIS_COMMENT",
  "CUESHEET",
  "PICTURE",
];
export const BLOCK_HEADER_BYTES = 4;
export const LAST_BLOCK = 0x80;
const STREAM_INFO_BYTES = 34;
/** `fLaC` and the STREAMINFO block. */
export const STREAM_HEAD_BYTES = 4 + BLOCK_HEADER_BYTES + STREAM_INFO_BYTES;
/** The decoder returns 32-bit floats, which hold no more. */
const MAX_BITS = 24;

export interface StreamInfo {
  sampleRate: number;
  channels: number;
  bits: number;
  /** 0 when the encoder wrote to a pipe. */
  frames: number;
  speakers: number;
}

/** Takes the first byte of a block's header. */
export function blockName(type: number): string {
  return FLAC_BLOCKS[type & ~LAST_BLOCK] ?? `FLAC block ${type & ~LAST_BLOCK}`;
}

/** Reads the head of a stream, if that is what these bytes are. */
export function parseStreamInfo(head: Buffer, format: "flac" | "ogg"): StreamInfo | undefined {
  if (head.length < STREAM_HEAD_BYTES || !holds(head, "fLaC") || blockName(head[4]) !== "STREAMINFO") {
    return undefined;
  }
  const body = head.subarray(STREAM_HEAD_BYTES - STREAM_INFO_BYTES);
  const channels = ((body[12] >> 1) & 7) + 1;
  const bits = ((body.readUInt16BE(12) >> 4) & 31) + 1;
  if (bits > MAX_BITS) throw new NeedsFfmpeg(`FLAC of ${bits} bits`, format);
  return {
    sampleRate: body.readUIntBE(10, 3) >> 4,
    channels,
    bits,
    frames: body.readUIntBE(13, 5) % 2 ** 36,
    speakers: USUAL_SPEAKERS[channels],
  };
}

export function statedSpeakers(comments: Buffer): number | undefined {
  // The lookahead leaves out the length of the next comment, whose first byte may look like a digit.
  const match = /WAVEFORMATEXTENSIBLE_CHANNEL_MASK=(0x[0-9a-f]+)(?=$|..\0\0)/is.exec(
    comments.toString("latin1"),
  );
  return match ? Number(match[1]) : undefined;
}
