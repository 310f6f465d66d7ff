import { InputError } from "@karakuri/core";
import { type ByteReader, holds } from "../../bytes/byte-reader.ts";
import { frameBytes, type Layout, type PcmStream } from "../../pcm.ts";
import type { DecodeLog } from "../log.ts";
import { nameBySignature, SIGNATURE_BYTES } from "../signatures.ts";
import { untilEnd } from "../trailer.ts";
import { Chunks, IFF_HEADER_BYTES, iffSyntax } from "./chunks.ts";
import { parseFormat } from "./wav-format.ts";

const DS64_SIZE_BYTES = 16;
const NO_SIZE = 0xffffffff;
const SOX_PIPE_SIZE = 0x7ffff000;
/** What GStreamer, LAME and arecord write when they cannot know the size. */
const PIPE_SIZES = [0x7fff0000, 0x7fffffff, 0x80000000];

interface Sizes {
  riff: number;
  data: number;
}

/** Reads RIFF, RIFX, RF64 and BW64. No size is trusted for more than skipping. */
export async function readWav(reader: ByteReader, log: DecodeLog): Promise<PcmStream> {
  const start = reader.offset;
  const riff = await reader.read(SIGNATURE_BYTES);
  if (nameBySignature(riff) !== "WAV")
    throw new InputError("not a WAV file; expected RIFF and WAVE", { offset: start });
  const bigEndian = holds(riff, "RIFX");
  const syntax = iffSyntax(bigEndian);
  const chunks = new Chunks(reader, syntax, log);
  const { size, headers } = await chunks.findAudio("data", ["fmt ", "ds64"]);
  const layout = parseFormat(chunks.required(headers, "fmt "), "wav", bigEndian, log.warn);
  const ds64 = headers.get("ds64")?.body;
  const sizes =
    size === NO_SIZE && ds64 && ds64.length >= DS64_SIZE_BYTES
      ? { riff: Number(ds64.readBigUInt64LE(0)), data: Number(ds64.readBigUInt64LE(8)) }
      : { riff: syntax.sizeOf(riff), data: size };
  const stream = { layout, encoding: { format: "wav", codec: "pcm" } };
  if (!isPlaceholder(sizes, reader.offset - start, layout)) {
    return { ...stream, chunks: chunks.audio(sizes.data) };
  }
  const isPadded = sizes.data === SOX_PIPE_SIZE && frameBytes(layout) === 1;
  return { ...stream, chunks: isPadded ? withoutPad(untilEnd(reader)) : untilEnd(reader) };
}

/** A writer on a pipe cannot go back to fill in the sizes, and a recorder that died never did. */
function isPlaceholder({ riff, data }: Sizes, headerBytes: number, layout: Layout): boolean {
  if (data === NO_SIZE) return true;
  const claimsMore = riff !== NO_SIZE && IFF_HEADER_BYTES + riff > headerBytes + data + (data % 2);
  const soxSize = SOX_PIPE_SIZE - (SOX_PIPE_SIZE % frameBytes(layout));
  return !claimsMore && [0, soxSize, ...PIPE_SIZES].includes(data);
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
