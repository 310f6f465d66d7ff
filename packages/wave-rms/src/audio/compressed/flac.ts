import { InputError } from "@karakuri/core";
import { type ByteReader, holds } from "../byte-reader.ts";
import { checkLayout, type PcmStream, USUAL_SPEAKERS, type Warn } from "../pcm.ts";
import { type Marker, unsupported, untilEnd } from "../signatures.ts";
import { DECODED_SAMPLE, type Decoded, damaged, decoding, inOrder, interleave } from "./decoded.ts";

const Block = { streamInfo: 0, comments: 4 } as const;
const BLOCK_HEADER_BYTES = 4;
const LAST_BLOCK = 0x80;
const STREAM_INFO_BYTES = 34;
/** Comments are searched this far; a longer block holds a picture. */
const COMMENT_BYTES = 65536;
/** The decoder returns 32-bit floats, which hold no more. */
const MAX_BITS = 24;
/** Silence packs 4096 frames into a dozen bytes, so small helpings keep the decoder's output small. */
const HELPING_BYTES = 1024;
const FLAC_MARKER: Marker = { format: "FLAC", bytes: 'fLaC\0\0\0"', offset: 0 };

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
  const start = reader.offset;
  const order = inOrder(info.channels);
  // The decoder divides by the largest sample, 32767, where every other program divides by 32768.
  const fullScale = 2 ** (info.bits - 1);
  const rescale = (sample: number): number => Math.round(sample * (fullScale - 1)) / fullScale;
  let frames = 0;
  for await (const decoded of decodeHelpings(reader)) {
    frames += decoded.samplesDecoded;
    yield interleave(decoded, order, rescale);
  }
  const expected = info.frames || frames;
  if (frames > expected || (frames === 0 && reader.offset > start)) throw damaged("FLAC", start);
  if (frames < expected) warn(`only ${frames} of the ${expected} frames could be read; measuring those`);
}

async function* decodeHelpings(reader: ByteReader): AsyncGenerator<Decoded> {
  const { FLACDecoder } = await import("@wasm-audio-decoders/flac");
  const decoder = new FLACDecoder();
  await decoder.ready;
  try {
    // The decoder chooses its container from the first call's bytes.
    await decoder.decode(Buffer.from("fLaC"));
    for await (const piece of untilEnd(reader, FLAC_MARKER)) {
      for (let at = 0; at < piece.length; at += HELPING_BYTES) {
        const helping = piece.subarray(at, at + HELPING_BYTES);
        yield await decoding("FLAC", reader.offset - piece.length + at, () => decoder.decode(helping));
      }
    }
    yield await decoding("FLAC", reader.offset, () => decoder.flush());
  } finally {
    decoder.free();
  }
}
