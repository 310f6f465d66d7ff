import { InputError } from "@karakuri/core";
import { type ByteReader, holds } from "../../bytes/byte-reader.ts";
import { frameBytes, type Layout, type PcmStream, type Warn } from "../../pcm.ts";
import { nameBySignature, refuseSecondStream, SIGNATURE_BYTES, skipId3, startsTag } from "../signatures.ts";
import { skipTrailingTags, untilEnd } from "../trailer.ts";
import { EXTENSIBLE_FORMAT_BYTES, parseFormat } from "./wav-format.ts";

const CHUNK_HEADER_BYTES = 8;
/** Some writers fill up a last block of the disk with zeros. */
const MAX_PADDING_BYTES = 65536;
const DS64_SIZE_BYTES = 16;
const NO_SIZE = 0xffffffff;
const SOX_PIPE_SIZE = 0x7ffff000;
/** What GStreamer, LAME and arecord write when they cannot know the size. */
const PIPE_SIZES = [0x7fff0000, 0x7fffffff, 0x80000000];

interface Header {
  layout: Layout;
  bigEndian: boolean;
  dataBytes: number;
  /** Whether the audio runs to the end of the input, whatever `dataBytes` says. */
  isOpenEnded: boolean;
}

interface Sizes {
  riff: number;
  data: number;
}

/** Reads RIFF, RIFX, RF64 and BW64. No size is trusted for more than skipping. */
export async function readWav(reader: ByteReader, warn: Warn): Promise<PcmStream> {
  const header = await readHeader(reader, warn);
  const { layout, dataBytes, isOpenEnded } = header;
  if (!isOpenEnded) return { layout, chunks: sizedAudio(reader, header, warn) };
  const chunks = untilEnd(reader);
  return {
    layout,
    chunks: dataBytes === SOX_PIPE_SIZE && frameBytes(layout) === 1 ? withoutPad(chunks) : chunks,
  };
}

async function readHeader(reader: ByteReader, warn: Warn): Promise<Header> {
  const start = reader.offset;
  const riff = await reader.read(SIGNATURE_BYTES);
  if (nameBySignature(riff) !== "WAV")
    throw new InputError("not a WAV file; expected RIFF and WAVE", { offset: start });
  const bigEndian = holds(riff, "RIFX");
  let layout: Layout | undefined;
  let ds64: Sizes | undefined;
  for (;;) {
    const offset = reader.offset;
    const chunk = await reader.read(CHUNK_HEADER_BYTES);
    if (chunk.length < CHUNK_HEADER_BYTES) {
      throw new InputError("the file ends before its audio; expected a data chunk", {
        offset: reader.offset,
      });
    }
    const size = sizeOf(chunk, bigEndian);
    if (holds(chunk, "data")) {
      if (!layout)
        throw new InputError("the data chunk comes before any fmt chunk; expected fmt first", { offset });
      const sizes = ds64 && size === NO_SIZE ? ds64 : { riff: sizeOf(riff, bigEndian), data: size };
      return {
        layout,
        bigEndian,
        dataBytes: sizes.data,
        isOpenEnded: isPlaceholder(sizes, reader.offset - start, layout),
      };
    }
    const body = await reader.peek(Math.min(size, EXTENSIBLE_FORMAT_BYTES));
    if (holds(chunk, "fmt ")) layout = parseFormat(body, bigEndian, reader.offset, warn);
    if (holds(chunk, "ds64") && body.length >= DS64_SIZE_BYTES) {
      ds64 = { riff: Number(body.readBigUInt64LE(0)), data: Number(body.readBigUInt64LE(8)) };
    }
    await reader.skip(padded(size));
  }
}

/** A writer on a pipe cannot go back to fill in the sizes, and a recorder that died never did. */
function isPlaceholder({ riff, data }: Sizes, headerBytes: number, layout: Layout): boolean {
  if (data === NO_SIZE) return true;
  const claimsMore = riff !== NO_SIZE && CHUNK_HEADER_BYTES + riff > headerBytes + padded(data);
  const soxSize = SOX_PIPE_SIZE - (SOX_PIPE_SIZE % frameBytes(layout));
  return !claimsMore && [0, soxSize, ...PIPE_SIZES].includes(data);
}

async function* sizedAudio(
  reader: ByteReader,
  { dataBytes: size, bigEndian }: Header,
  warn: Warn,
): AsyncGenerator<Uint8Array> {
  const start = reader.offset;
  yield* reader.pieces(size);
  const found = reader.offset - start;
  if (found < size) {
    warn(`the audio ends after ${found} of its ${size} bytes; measuring what is there`);
    return;
  }
  // The pad byte may be missing.
  await refuseSecondStream(reader);
  await reader.skip(size % 2);
  const stray = await skipTrailer(reader, bigEndian);
  if (stray >= CHUNK_HEADER_BYTES) {
    warn(
      `${stray} bytes after the audio are no WAV chunk and were not measured (is the size in the header stale?)`,
    );
  }
}

/** Passes over the chunks and tags after the audio. Returns the count of bytes that are neither, nor padding. */
async function skipTrailer(reader: ByteReader, bigEndian: boolean): Promise<number> {
  for (;;) {
    await skipId3(reader);
    await refuseSecondStream(reader);
    const start = reader.offset;
    const chunk = await reader.peek(CHUNK_HEADER_BYTES);
    const isTag = startsTag(chunk);
    if (isTag || chunk.length < CHUNK_HEADER_BYTES || !/^[ -~]{4}/.test(chunk.toString("latin1"))) {
      const isPadding = (await reader.peek(MAX_PADDING_BYTES)).every((byte) => byte === 0);
      await skipTrailingTags(reader);
      return isTag || (isPadding && reader.offset - start <= MAX_PADDING_BYTES) ? 0 : reader.offset - start;
    }
    const size = sizeOf(chunk, bigEndian);
    if (!(await reader.skip(CHUNK_HEADER_BYTES + size))) return reader.offset - start;
    await reader.skip(size % 2);
  }
}

/** Where a frame is one byte, the zero with which sox pads a piped file to an even length would read as full scale. */
async function* withoutPad(chunks: AsyncIterable<Buffer>): AsyncGenerator<Uint8Array> {
  let total = 0;
  let held: Uint8Array = new Uint8Array(0);
  for await (const chunk of chunks) {
    total += chunk.length;
    const kept = total % 2 === 0 && chunk.at(-1) === 0 ? chunk.length - 1 : chunk.length;
    yield held;
    yield chunk.subarray(0, kept);
    held = chunk.subarray(kept);
  }
}

function sizeOf(chunkHeader: Buffer, bigEndian: boolean): number {
  return bigEndian ? chunkHeader.readUInt32BE(4) : chunkHeader.readUInt32LE(4);
}

function padded(size: number): number {
  return size + (size % 2);
}
