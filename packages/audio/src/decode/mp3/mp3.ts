import { InputError } from "@karakuri/core";
import type { ByteReader } from "../../bytes/byte-reader.ts";
import type { PcmStream, Warn } from "../../pcm.ts";
import { DECODED_SAMPLE, decoding, inOrder, interleaver } from "../decoded.ts";
import { refuseSecondStream, secondStream, skipId3 } from "../signatures.ts";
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
export async function readMp3(reader: ByteReader, warn: Warn): Promise<PcmStream> {
  const offset = reader.offset;
  const first = await seekFrame(reader);
  if (!first) throw new InputError("found no audio; expected MP3 frames", { offset });
  const { channels, sampleRate } = first;
  return {
    layout: { channels, sampleRate, speakers: 0, sample: DECODED_SAMPLE },
    chunks: decodeMp3(reader, first, warn),
  };
}

async function* decodeMp3(reader: ByteReader, first: Mp3Frame, warn: Warn): AsyncGenerator<Uint8Array> {
  const { MPEGDecoder } = await import("mpg123-decoder");
  const decoder = new MPEGDecoder();
  await decoder.ready;
  const interleave = interleaver(inOrder(first.channels));
  try {
    for await (const frame of cutFrames(reader, first, warn)) {
      yield interleave(await decoding("MP3", reader.offset - frame.length, () => decoder.decode(frame)));
    }
  } finally {
    decoder.free();
  }
}

async function* cutFrames(reader: ByteReader, first: Mp3Frame, warn: Warn): AsyncGenerator<Buffer> {
  const expected = summaryFrames(await reader.peek(first.bytes), first) ?? 0;
  let count = 0;
  for (let frame: Mp3Frame | undefined = first; frame; frame = await nextFrame(reader, warn)) {
    const offset = reader.offset;
    const bytes = await reader.read(frame.bytes);
    const isNewFormat = frame.channels !== first.channels || frame.sampleRate !== first.sampleRate;
    if (isNewFormat || (count > 0 && summaryFrames(bytes, frame) !== undefined))
      throw secondStream("MP3", offset);
    if (bytes.length < frame.bytes) {
      warn("the audio ends inside an MP3 frame; measuring what is there");
      return;
    }
    count++;
    yield bytes;
  }
  if (count < expected) warn(`found only ${count} of the ${expected} MP3 frames; measuring those`);
}

async function nextFrame(reader: ByteReader, warn: Warn): Promise<Mp3Frame | undefined> {
  const adjacent = frameAt(await reader.peek(FRAME_HEADER_BYTES), 0);
  if (adjacent) return adjacent;
  const offset = reader.offset;
  const wasTag = await skipId3(reader);
  await refuseSecondStream(reader);
  const frame = await seekFrame(reader);
  if (frame && wasTag) throw secondStream("MP3", offset);
  // Bytes with no frame after them are tags.
  if (frame) warn(`skipped ${reader.offset - offset} bytes that are no MP3 frame, at byte ${offset}`);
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
