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

/** Interleaved samples, cut into pieces anywhere. A piece is good until the next is asked for. */
export interface PcmStream {
  layout: Layout;
  chunks: AsyncIterable<Uint8Array>;
}

export type Warn = (message: string) => void;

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
