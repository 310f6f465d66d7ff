import { InputError } from "@karakuri/core";
import type { ByteReader } from "../../bytes/byte-reader.ts";
import { type Encoding, FLOAT_SAMPLE, type PcmStream } from "../../pcm.ts";
import { decoding, inOrder, interleaver } from "../decoded.ts";
import { importDecoder } from "../import-decoder.ts";
import type { DecodeLog } from "../log.ts";
import { passClosingTags, passId3 } from "../outer-tags.ts";
import { refuseSecondStream, secondStream } from "../signatures.ts";
import {
  FRAME_HEADER_BYTES,
  findRun,
  frameAt,
  LOOKAHEAD_BYTES,
  type Mp3Frame,
  SEARCH_BYTES,
  summaryFrames,
} from "./mp3-frame.ts";

/** We cut the frames ourselves: the decoder gives two channels even for mono, and can loop for ever on junk. */
export async function readMp3(reader: ByteReader, log: DecodeLog): Promise<PcmStream> {
  const offset = reader.offset;
  const first = await seekFrame(reader);
  if (!first) throw new InputError("found no audio; expected MP3 frames", { offset });
  const { channels, sampleRate } = first;
  const encoding = { format: "mp3", codec: "mp3" };
  return {
    encoding,
    layout: { channels, sampleRate, speakers: 0, sample: FLOAT_SAMPLE },
    chunks: decodeMp3(reader, first, encoding, log),
  };
}

async function* decodeMp3(
  reader: ByteReader,
  first: Mp3Frame,
  encoding: Encoding,
  log: DecodeLog,
): AsyncGenerator<Uint8Array> {
  const { MPEGDecoder } = await importDecoder(() => import("mpg123-decoder"));
  const decoder = new MPEGDecoder();
  await decoder.ready;
  const interleave = interleaver(inOrder(first.channels));
  try {
    for await (const frame of cutFrames(reader, first, encoding, log)) {
      yield interleave(await decoding("MP3", reader.offset - frame.length, () => decoder.decode(frame)));
    }
  } finally {
    decoder.free();
  }
}

async function* cutFrames(
  reader: ByteReader,
  first: Mp3Frame,
  encoding: Encoding,
  log: DecodeLog,
): AsyncGenerator<Buffer> {
  const stated = summaryFrames(await reader.peek(first.bytes), first);
  const bitrates = new Set<number>();
  let kilobits = 0;
  let count = 0;
  for (let frame: Mp3Frame | undefined = first; frame; frame = await nextFrame(reader, log)) {
    const offset = reader.offset;
    const bytes = await reader.read(frame.bytes);
    const isSummary = summaryFrames(bytes, frame) !== undefined;
    const isNewFormat = frame.channels !== first.channels || frame.sampleRate !== first.sampleRate;
    if (isNewFormat || (isSummary && frame !== first)) throw secondStream("MP3", offset);
    if (bytes.length < frame.bytes)
      return log.truncated("the audio ends inside an MP3 frame; using what is there");
    if (!isSummary) {
      kilobits += frame.kilobits;
      encoding.bitrate = Math.round(kilobits / ++count);
      encoding.constantBitrate = bitrates.add(frame.kilobits).size === 1;
    }
    yield bytes;
  }
  // Some encoders count the summary's own frame.
  if (stated && count + 1 < stated)
    log.truncated(`found only ${count} of the ${stated} MP3 frames; using those`);
}

async function nextFrame(reader: ByteReader, log: DecodeLog): Promise<Mp3Frame | undefined> {
  const adjacent = frameAt(await reader.peek(FRAME_HEADER_BYTES), 0);
  if (adjacent) return adjacent;
  const offset = reader.offset;
  const wasTag = await passId3(reader, log);
  await passClosingTags(reader, log);
  await refuseSecondStream(reader);
  const frame = await seekFrame(reader);
  if (frame && wasTag) throw secondStream("MP3", offset);
  // Bytes with no frame after them are tags.
  if (frame) log.warn(`skipped ${reader.offset - offset} bytes that are no MP3 frame, at byte ${offset}`);
  return frame;
}

/** Moves to the next run of frames, or to the end. */
async function seekFrame(reader: ByteReader): Promise<Mp3Frame | undefined> {
  for (;;) {
    const bytes = await reader.peek(LOOKAHEAD_BYTES);
    const at = findRun(bytes);
    if (!(await reader.skip(at < 0 ? SEARCH_BYTES : at))) return undefined;
    if (at >= 0) return frameAt(bytes, at);
  }
}
