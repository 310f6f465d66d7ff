import { FLOAT_SAMPLE, type Layout, type Recording, type Rules, type SampleFormat } from "@karakuri/audio";
import { InputError, quote } from "@karakuri/core";
import type { Tags } from "../tags/tags.ts";
import { FORMAT_NAMES, FORMATS, type FormatName, type OutputFormat } from "./formats.ts";

export const BITS = ["8", "16", "24", "32", "float"] as const;

const LOSSLESS_CODECS = ["pcm", "flac", "alac"];
/** In kb/s for each channel. */
const USUAL_BITRATE = { opus: 64, other: 96 };
const MAX_DITHERED_BYTES = 2;
/** FLAC and ALAC hold no more, and no floats. */
const MAX_PACKED_BYTES = 3;

export interface DeliveryOptions {
  /** The default is the source's own where we write it, and otherwise WAV. */
  format?: FormatName;
  /** Of lossless output. The default is the source's, or 16 for a lossy source. */
  bits?: (typeof BITS)[number];
  /** Of lossy output, in kb/s. The default is a lossy source's own, or else 96 for each channel (64 for Opus). */
  bitrate?: number;
  /** The default is true. */
  dither?: boolean;
}

/** The form that a result takes. */
export interface Delivery {
  format: FormatName;
  codec: string;
  /** What the encoder is given. */
  sample: SampleFormat;
  /** Only for a lossy codec. */
  bitrate?: number;
  /** For MP3 that keeps the bitrate of a source in which it varies. */
  isBitrateAverage?: boolean;
  /** Only where it must differ from the source's. */
  sampleRate?: number;
}

/** What is to be written. */
export interface Job {
  recording: Recording;
  tags: Tags;
  delivery: Delivery;
  layout: Layout;
  pcm: AsyncIterable<Uint8Array>;
}

export function planDelivery(
  source: Recording,
  format: FormatName,
  options: DeliveryOptions,
  rules: Rules,
): Delivery {
  if (!FORMAT_NAMES.includes(format)) {
    throw new InputError(`the format is ${quote(format)}; expected one of ${FORMAT_NAMES.join(", ")}`);
  }
  const { codecs }: OutputFormat = FORMATS[format];
  const own = source.encoding.codec;
  const keepsCodec = codecs.includes(own) && !(options.bitrate && LOSSLESS_CODECS.includes(own));
  const codec = keepsCodec ? own : codecs[0];
  if (LOSSLESS_CODECS.includes(codec)) {
    if (options.bitrate) throw new InputError(`--bitrate is for lossy output, and ${format} is lossless`);
    return { format, codec, sample: losslessSample(source, format, codec, options.bits) };
  }
  if (options.bits) throw new InputError(`--bits is for lossless output, and ${codec} is lossy`);
  const { channels } = source.layout;
  if (codec === "mp3" && channels > 2) {
    throw new InputError(`found ${channels} channels, and MP3 holds 2; write m4a, opus or flac`);
  }
  const usual = source.encoding.bitrate ?? channels * USUAL_BITRATE[codec === "opus" ? "opus" : "other"];
  const asked: Rules = codec === "mp3" ? rules : {};
  const bitrate = options.bitrate ?? Math.max(usual, asked.minMp3Bitrate ?? 0);
  const isBitrateAverage =
    codec === "mp3" && source.encoding.constantBitrate === false && !options.bitrate && !asked.minMp3Bitrate;
  return { format, codec, sample: FLOAT_SAMPLE, bitrate, isBitrateAverage, sampleRate: asked.sampleRate };
}

/** The samples as the file had them, before any decoder made floats of them. Undefined for a lossy codec. */
export function storedSample({
  layout,
  encoding,
}: Recording): Pick<SampleFormat, "kind" | "bytes"> | undefined {
  if (encoding.bits) return { kind: "signed", bytes: Math.ceil(encoding.bits / 8) };
  if (encoding.codec !== "pcm") return undefined;
  const { kind, bytes } = layout.sample;
  return kind === "alaw" || kind === "mulaw"
    ? { kind: "signed", bytes: 2 }
    : { kind: kind === "float" ? kind : "signed", bytes };
}

function losslessSample(
  source: Recording,
  format: FormatName,
  codec: string,
  bits: DeliveryOptions["bits"],
): SampleFormat {
  const asked =
    bits === "float" ? FLOAT_SAMPLE : bits && ({ kind: "signed", bytes: Number(bits) / 8 } as const);
  const { kind, bytes } = asked ?? storedSample(source) ?? { kind: "signed", bytes: 2 };
  if (codec !== "pcm") {
    if (asked && bytes > MAX_PACKED_BYTES)
      throw new InputError(`--bits is ${bits}; expected up to 24 for ${codec}`);
    return {
      kind: "signed",
      bytes: Math.max(format === "flac" ? 1 : 2, Math.min(bytes, MAX_PACKED_BYTES)),
      bigEndian: false,
    };
  }
  if (format === "wav") return { kind: bytes === 1 ? "unsigned" : kind, bytes, bigEndian: false };
  const fitted = kind === "float" ? bytes : Math.max(format === "aiff" ? 1 : 2, Math.min(bytes, 4));
  return { kind, bytes: fitted, bigEndian: format === "aiff" };
}

/** Whether the delivery's samples hold the source's exactly. */
export function keepsDepth(source: Recording, { sample }: Delivery): boolean {
  const stored = storedSample(source) ?? FLOAT_SAMPLE;
  if (sample.kind === "float")
    return stored.kind === "float" ? sample.bytes >= stored.bytes : sample.bytes > stored.bytes;
  return stored.kind !== "float" && sample.bytes >= stored.bytes;
}

export function needsDither(source: Recording, delivery: Delivery, isChanged: boolean): boolean {
  return delivery.sample.bytes <= MAX_DITHERED_BYTES && (isChanged || !keepsDepth(source, delivery));
}
