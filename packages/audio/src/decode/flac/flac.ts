import { InputError } from "@karakuri/core";
import { type ByteReader, holds } from "../../bytes/byte-reader.ts";
import { checkLayout, type PcmStream, USUAL_SPEAKERS, type Warn } from "../../pcm.ts";
import { DECODED_SAMPLE, damaged, decoding, inOrder, interleaver } from "../decoded.ts";
import { refuseSecondStream, unsupported } from "../signatures.ts";
import { skipTrailingTags } from "../trailer.ts";
import { hasLaterFrame, readFrame, startsFrame } from "./flac-frames.ts";

const Block = { streamInfo: 0, comments: 4 } as const;
const BLOCK_HEADER_BYTES = 4;
const LAST_BLOCK = 0x80;
const STREAM_INFO_BYTES = 34;
/** Comments are searched this far; a longer block holds a picture. */
const COMMENT_BYTES = 65536;
/** The decoder returns 32-bit floats, which hold no more. */
const MAX_BITS = 24;

interface StreamInfo {
  sampleRate: number;
  channels: number;
  bits: number;
  /** 0 when the encoder wrote to a pipe. */
  frames: number;
  speakers: number;
}

export async function readFlac(reader: ByteReader, warn: Warn): Promise<PcmStream> {
  const info = await readMetadata(reader);
  const { channels, sampleRate, speakers } = info;
  if (info.bits > MAX_BITS) throw unsupported(`FLAC of ${info.bits} bits`);
  return {
    layout: { channels, sampleRate, speakers, sample: DECODED_SAMPLE },
    chunks: decodeFlac(reader, info, warn),
  };
}

/** The layout of the blocks is that of RFC 9639, section 8. */
async function readMetadata(reader: ByteReader): Promise<StreamInfo> {
  const offset = reader.offset;
  const signature = await reader.read(4);
  const first = await reader.peek(BLOCK_HEADER_BYTES + STREAM_INFO_BYTES);
  if (
    !holds(signature, "fLaC") ||
    first.length < BLOCK_HEADER_BYTES + STREAM_INFO_BYTES ||
    (first[0] & ~LAST_BLOCK) !== Block.streamInfo
  ) {
    throw new InputError("not a FLAC file; expected fLaC and a whole STREAMINFO block", { offset });
  }
  const info = parseStreamInfo(first.subarray(BLOCK_HEADER_BYTES));
  checkLayout(info, { offset });
  for (let isLast = false; !isLast; ) {
    const header = await reader.read(BLOCK_HEADER_BYTES);
    if (header.length < BLOCK_HEADER_BYTES) throw damaged("FLAC", reader.offset);
    const size = header.readUIntBE(1, 3);
    if ((header[0] & ~LAST_BLOCK) === Block.comments) {
      info.speakers = statedSpeakers(await reader.peek(Math.min(size, COMMENT_BYTES))) ?? info.speakers;
    }
    if (!(await reader.skip(size))) throw damaged("FLAC", reader.offset);
    isLast = header[0] >= LAST_BLOCK;
  }
  return info;
}

function parseStreamInfo(body: Buffer): StreamInfo {
  const channels = ((body[12] >> 1) & 7) + 1;
  return {
    sampleRate: body.readUIntBE(10, 3) >> 4,
    channels,
    bits: ((body.readUInt16BE(12) >> 4) & 31) + 1,
    frames: body.readUIntBE(13, 5) % 2 ** 36,
    speakers: USUAL_SPEAKERS[channels],
  };
}

function statedSpeakers(comments: Buffer): number | undefined {
  // The lookahead leaves out the length of the next comment, whose first byte may look like a digit.
  const match = /WAVEFORMATEXTENSIBLE_CHANNEL_MASK=(0x[0-9a-f]+)(?=$|..\0\0)/is.exec(
    comments.toString("latin1"),
  );
  return match ? Number(match[1]) : undefined;
}

async function* decodeFlac(reader: ByteReader, info: StreamInfo, warn: Warn): AsyncGenerator<Uint8Array> {
  const { FLACDecoder } = await import("@wasm-audio-decoders/flac");
  const decoder = new FLACDecoder();
  await decoder.ready;
  // The decoder divides by the largest sample, 32767, where every other program divides by 32768.
  const fullScale = 2 ** (info.bits - 1);
  const rescale = (sample: number): number => Math.round(sample * (fullScale - 1)) / fullScale;
  const interleave = interleaver(inOrder(info.channels), rescale);
  let frames = 0;
  try {
    while (await startsFrame(reader)) {
      const offset = reader.offset;
      const frame = await readFrame(reader);
      if (!frame) break;
      const decoded = await decoding("FLAC", offset, () => decoder.decodeFrames([frame]));
      frames += decoded.samplesDecoded;
      yield interleave(decoded);
    }
  } finally {
    decoder.free();
  }
  await checkEnding(reader, frames, info.frames, warn);
}

async function checkEnding(reader: ByteReader, frames: number, expected: number, warn: Warn): Promise<void> {
  await refuseSecondStream(reader);
  const isCut = frames < expected || (await startsFrame(reader));
  if (!isCut && frames > 0) return await skipTrailingTags(reader);
  if (await hasLaterFrame(reader)) throw damaged("FLAC", reader.offset);
  if (isCut) warn(`the audio ends early, after ${frames} frames; measuring what is there`);
}
