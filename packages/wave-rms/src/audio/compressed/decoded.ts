import { InputError } from "@karakuri/core";
import { asBuffer } from "../byte-reader.ts";
import type { SampleFormat } from "../pcm.ts";
import { FFMPEG_HINT } from "../signatures.ts";

/** What each of the decoders returns. */
export interface Decoded {
  channelData: Float32Array[];
  samplesDecoded: number;
  errors: unknown[];
}

export const DECODED_SAMPLE: SampleFormat = { kind: "float", bytes: 4, bigEndian: false };

export function damaged(format: string, offset: number): InputError {
  return new InputError(`the ${format} stream is damaged; to measure what is left, ${FFMPEG_HINT}`, {
    offset,
  });
}

/** Runs one call of a decoder. However it fails, the bytes that it was given are to blame. */
export async function decoding(
  format: string,
  offset: number,
  call: () => Decoded | Promise<Decoded>,
): Promise<Decoded> {
  try {
    const decoded = await call();
    if (decoded.errors.length === 0) return decoded;
  } catch {
    // Reported below.
  }
  throw damaged(format, offset);
}

/** The frames of the decoder's channels `order`, as 32-bit floats, each passed through `correct`. */
export function interleave(
  { channelData, samplesDecoded }: Decoded,
  order: readonly number[],
  correct: (sample: number) => number = (sample) => sample,
): Uint8Array {
  if (samplesDecoded <= 0) return new Uint8Array(0);
  if (channelData.length < order.length)
    throw new InputError("the number of channels changes; expected it to stay the same");
  const frames = new Float32Array(samplesDecoded * order.length);
  for (const [channel, source] of order.entries()) {
    const samples = channelData[source];
    for (let i = 0; i < samplesDecoded; i++) frames[i * order.length + channel] = correct(samples[i]);
  }
  return asBuffer(frames);
}

export function inOrder(channels: number): number[] {
  return Array.from({ length: channels }, (_, channel) => channel);
}
