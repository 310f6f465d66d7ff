import { InputError } from "@karakuri/core";
import type { ByteReader } from "../../bytes/byte-reader.ts";
import { checkLayout, FLOAT_SAMPLE, type PcmStream } from "../../pcm.ts";
import { damaged, inOrder, interleaver } from "../decoded.ts";
import type { DecodeLog } from "../log.ts";
import { refuseSecondStream } from "../signatures.ts";
import { passTrailer } from "../trailer.ts";
import {
  BLOCK_HEADER_BYTES,
  blockName,
  LAST_BLOCK,
  parseStreamInfo,
  STREAM_HEAD_BYTES,
  type StreamInfo,
  statedSpeakers,
} from "./flac-blocks.ts";
import { decodeFrames, type Frame, rescaler } from "./flac-decoder.ts";
import { hasLaterFrame, readFrame, startsFrame } from "./flac-frames.ts";

/** Comments are searched this far; a longer block holds a picture. */
const COMMENT_BYTES = 65536;

export async function readFlac(reader: ByteReader, log: DecodeLog): Promise<PcmStream> {
  const info = await readMetadata(reader, log);
  const { channels, sampleRate, speakers, bits } = info;
  return {
    layout: { channels, sampleRate, speakers, sample: FLOAT_SAMPLE },
    encoding: { format: "flac", codec: "flac", bits },
    chunks: decodeFlac(reader, info, log),
  };
}

async function readMetadata(reader: ByteReader, log: DecodeLog): Promise<StreamInfo> {
  const offset = reader.offset;
  const head = await reader.read(STREAM_HEAD_BYTES);
  const info = parseStreamInfo(head, "flac");
  if (!info) throw new InputError("not a FLAC file; expected fLaC and a whole STREAMINFO block", { offset });
  checkLayout(info, { offset });
  for (let type = head[4]; type < LAST_BLOCK; ) {
    const header = await reader.read(BLOCK_HEADER_BYTES);
    if (header.length < BLOCK_HEADER_BYTES) throw damaged("FLAC", reader.offset);
    type = header[0];
    const size = header.readUIntBE(1, 3);
    if (blockName(type) === "VORBIS_COMMENT") {
      info.speakers = statedSpeakers(await reader.peek(Math.min(size, COMMENT_BYTES))) ?? info.speakers;
    }
    if (!(await log.passBlock(reader, blockName(type), size))) throw damaged("FLAC", reader.offset);
  }
  return info;
}

async function* decodeFlac(reader: ByteReader, info: StreamInfo, log: DecodeLog): AsyncGenerator<Uint8Array> {
  const interleave = interleaver(inOrder(info.channels), rescaler(info.bits));
  let frames = 0;
  for await (const decoded of decodeFrames(cutFrames(reader))) {
    frames += decoded.samplesDecoded;
    yield interleave(decoded);
  }
  await checkEnding(reader, frames, info.frames, log);
}

async function* cutFrames(reader: ByteReader): AsyncGenerator<Frame> {
  while (await startsFrame(reader)) {
    const offset = reader.offset;
    const bytes = await readFrame(reader);
    if (!bytes) return;
    yield { bytes, offset };
  }
}

async function checkEnding(
  reader: ByteReader,
  frames: number,
  expected: number,
  log: DecodeLog,
): Promise<void> {
  await refuseSecondStream(reader);
  const isCut = frames < expected || (await startsFrame(reader));
  if (!isCut && frames > 0) return await passTrailer(reader, log);
  if (await hasLaterFrame(reader)) throw damaged("FLAC", reader.offset);
  if (isCut) log.truncated(`the audio ends early, after ${frames} frames; using what is there`);
}
