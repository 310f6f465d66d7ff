import { type FilePosition, InputError } from "@karakuri/core";

export const MAX_CHANNELS = 64;

/** How one sample is stored. Only samples of one byte are `unsigned`, `alaw` or `mulaw`. */
export interface SampleFormat {
  kind: "signed" | "unsigned" | "float" | "alaw" | "mulaw";
  bytes: number;
  bigEndian: boolean;
}

export interface Layout {
  channels: number;
  sampleRate: number;
  sample: SampleFormat;
  /** WAV's channel mask, or 0 where the speakers are not stated. */
  speakers: number;
}

/** How a recording is stored. */
export interface Encoding {
  /** The container, as ffmpeg calls it. */
  format: string;
  /** `pcm`, or ffmpeg's name. */
  codec: string;
  /** The depth of a lossless codec, whose decoder gives floats. */
  bits?: number;
  /** Of a lossy codec, in kb/s. It is known when the last samples are. */
  bitrate?: number;
  constantBitrate?: boolean;
}

/** Interleaved samples, cut into pieces anywhere. A piece is good until the next is asked for. */
export interface PcmStream {
  layout: Layout;
  encoding: Encoding;
  chunks: AsyncIterable<Uint8Array>;
}

export const FLOAT_SAMPLE: SampleFormat = { kind: "float", bytes: 4, bigEndian: false };

export function frameBytes({ channels, sample }: Layout): number {
  return channels * sample.bytes;
}

export function checkLayout(
  { channels, sampleRate }: Pick<Layout, "channels" | "sampleRate">,
  place?: FilePosition,
): void {
  if (!Number.isInteger(channels) || channels < 1 || channels > MAX_CHANNELS) {
    throw new InputError(`found ${channels} channels; expected 1 to ${MAX_CHANNELS}`, place);
  }
  if (!Number.isInteger(sampleRate) || sampleRate < 1) {
    throw new InputError(`the sample rate is ${sampleRate}; expected a whole number from 1 up`, place);
  }
}

/** FLAC's and Vorbis's speakers for each number of channels, as WAV's channel masks. */
export const USUAL_SPEAKERS: readonly number[] = [0, 0x4, 0x3, 0x7, 0x33, 0x37, 0x3f, 0x70f, 0x63f];

/** The speakers that a file states, or else those usual for quadraphonic sound, 5.0, 5.1, 6.1 and 7.1. */
export function speakersOf({ channels, speakers }: Layout): number {
  return speakers || (channels > 3 && USUAL_SPEAKERS[channels]) || 0;
}

/** Each channel's bit of the mask, or 0 where it has none. */
export function channelSpeakers(layout: Layout): number[] {
  const mask = speakersOf(layout);
  const present = Array.from({ length: 32 }, (_, bit) => mask & (1 << bit)).filter(Boolean);
  return Array.from({ length: layout.channels }, (_, channel) => present[channel] ?? 0);
}

export const Speakers = { lowFrequency: 0x8, back: 0x30, side: 0x600 } as const;
