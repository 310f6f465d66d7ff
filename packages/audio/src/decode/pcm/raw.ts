import type { ByteReader } from "../../bytes/byte-reader.ts";
import { checkLayout, frameBytes, type Layout, type PcmStream, type SampleFormat } from "../../pcm.ts";
import type { DecodeLog } from "../log.ts";

/** The names are ffmpeg's. */
export const SAMPLE_FORMATS = [
  "u8",
  "s8",
  "s16le",
  "s16be",
  "s24le",
  "s24be",
  "s32le",
  "s32be",
  "f32le",
  "f32be",
  "f64le",
  "f64be",
  "alaw",
  "mulaw",
] as const;

/** What a header would have said. */
export interface RawLayout {
  sampleFormat: (typeof SAMPLE_FORMATS)[number];
  sampleRate: number;
  channels: number;
}

export function readRaw(
  reader: ByteReader,
  { sampleFormat, sampleRate, channels }: RawLayout,
  log: DecodeLog,
): PcmStream {
  const layout = { channels, sampleRate, sample: parseSampleFormat(sampleFormat), speakers: 0 };
  checkLayout(layout);
  return { layout, encoding: { format: "raw", codec: "pcm" }, chunks: rawChunks(reader, layout, log) };
}

export function parseSampleFormat(name: RawLayout["sampleFormat"]): SampleFormat {
  if (name === "alaw" || name === "mulaw") return { kind: name, bytes: 1, bigEndian: false };
  const kind = name.startsWith("f") ? "float" : name.startsWith("u") ? "unsigned" : "signed";
  return { kind, bytes: Number.parseInt(name.slice(1), 10) / 8, bigEndian: name.endsWith("be") };
}

async function* rawChunks(reader: ByteReader, layout: Layout, log: DecodeLog): AsyncGenerator<Uint8Array> {
  yield* reader.pieces();
  if (reader.offset % frameBytes(layout) !== 0) {
    log.warn(`the audio ends inside a frame of ${frameBytes(layout)} bytes (is its layout right?)`);
  }
}
