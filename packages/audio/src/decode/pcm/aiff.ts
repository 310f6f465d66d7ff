import { InputError, quote } from "@karakuri/core";
import { type ByteReader, holds } from "../../bytes/byte-reader.ts";
import { checkLayout, frameBytes, type Layout, type PcmStream, type SampleFormat } from "../../pcm.ts";
import type { DecodeLog } from "../log.ts";
import { NeedsFfmpeg, nameBySignature, SIGNATURE_BYTES } from "../signatures.ts";
import { untilEnd } from "../trailer.ts";
import { withSpeakers } from "./apple-speakers.ts";
import { Chunks, type Header, iffSyntax } from "./chunks.ts";
import { parseSampleFormat, type RawLayout } from "./raw.ts";

const COMMON_BYTES = 18;
/** The offset of the first sample, and a size of block that nothing uses. */
const SOUND_HEADER_BYTES = 8;
const SOX_PIPE_SIZE = 0x7f000000;
const EXPONENT_BIAS = 16383;

/** AIFC's kinds of sample, in lower case, but for those that take their width from the header. */
const FIXED_SAMPLES: Record<string, RawLayout["sampleFormat"] | undefined> = {
  "raw ": "u8",
  in24: "s24be",
  "42ni": "s24le",
  in32: "s32be",
  "23ni": "s32le",
  fl32: "f32be",
  fl64: "f64be",
  alaw: "alaw",
  ulaw: "mulaw",
};

/** Reads AIFF, and AIFC that is not compressed. */
export async function readAiff(reader: ByteReader, log: DecodeLog): Promise<PcmStream> {
  const offset = reader.offset;
  const form = await reader.read(SIGNATURE_BYTES);
  if (nameBySignature(form) !== "AIFF")
    throw new InputError("not an AIFF file; expected FORM and AIFF", { offset });
  const syntax = iffSyntax(true);
  const chunks = new Chunks(reader, syntax, log);
  const { size, headers } = await chunks.findAudio("SSND", ["COMM", "CHAN"]);
  if (!headers.has("COMM")) throw new NeedsFfmpeg("AIFF with its COMM chunk after the audio", "aiff");
  const layout = parseCommon(chunks.required(headers, "COMM", COMMON_BYTES), holds(form, "AIFC", 8));
  const sound = await reader.read(SOUND_HEADER_BYTES);
  const skipped = sound.length === SOUND_HEADER_BYTES ? sound.readUInt32BE(0) : 0;
  await reader.skip(skipped);
  const audioBytes = size - SOUND_HEADER_BYTES - skipped;
  const isOpenEnded = audioBytes < 0 || audioBytes === SOX_PIPE_SIZE - (SOX_PIPE_SIZE % frameBytes(layout));
  const audio = isOpenEnded ? untilEnd(reader) : chunks.audio(audioBytes, size);
  return withSpeakers(
    { layout, encoding: { format: "aiff", codec: "pcm" }, chunks: audio },
    headers.get("CHAN"),
  );
}

function parseCommon({ body, offset }: Header, statesKind: boolean): Layout {
  const channels = body.readUInt16BE(0);
  // A float of 80 bits, whose mantissa has its leading one.
  const sampleRate = Math.round(body.readUInt32BE(10) * 2 ** (body.readUInt16BE(8) - EXPONENT_BIAS - 31));
  checkLayout({ channels, sampleRate }, { offset });
  const kind = statesKind ? body.toString("latin1", COMMON_BYTES, COMMON_BYTES + 4) : "NONE";
  return { channels, sampleRate, speakers: 0, sample: sampleOf(kind, body.readUInt16BE(6), offset) };
}

function sampleOf(kind: string, bits: number, offset: number): SampleFormat {
  const fixed = FIXED_SAMPLES[kind.toLowerCase()];
  if (fixed) return parseSampleFormat(fixed);
  if (!["NONE", "twos", "sowt"].includes(kind))
    throw new NeedsFfmpeg(`AIFC compressed as ${quote(kind)}`, "aiff");
  if (bits < 1 || bits > 32) throw new InputError(`samples have ${bits} bits; expected 1 to 32`, { offset });
  return { kind: "signed", bytes: Math.ceil(bits / 8), bigEndian: kind !== "sowt" };
}
