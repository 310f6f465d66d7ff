import { InputError } from "@karakuri/core";
import { asBuffer } from "../bytes/byte-reader.ts";
import { FFMPEG_PIPE } from "./signatures.ts";

/** What each of the decoders returns. */
export interface Decoded {
  channelData: Float32Array[];
  samplesDecoded: number;
  errors: unknown[];
}

export function damaged(format: string, offset: number): InputError {
  return new InputError(`the ${format} stream is damaged; read what is left with: ${FFMPEG_PIPE}`, {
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

/**
 * Makes a function that gives the decoder's channels `order` as frames of 32-bit floats, each passed through
 * `correct`. It writes over its last result, since fresh buffers would pile up faster than they are freed.
 */
export function interleaver(
  order: readonly number[],
  correct: (sample: number) => number = (sample) => sample,
): (decoded: Decoded) => Uint8Array {
  let frames = new Float32Array(0);
  return ({ channelData, samplesDecoded }) => {
    const length = samplesDecoded * order.length;
    if (length <= 0) return new Uint8Array(0);
    if (channelData.length < order.length) {
      throw new InputError(
        `found audio of ${channelData.length} channels; expected the header's ${order.length}`,
      );
    }
    if (frames.length < length) frames = new Float32Array(length);
    for (const [channel, source] of order.entries()) {
      const samples = channelData[source];
      for (let i = 0; i < samplesDecoded; i++) frames[i * order.length + channel] = correct(samples[i]);
    }
    return asBuffer(frames.subarray(0, length));
  };
}

export function inOrder(channels: number): number[] {
  return Array.from({ length: channels }, (_, channel) => channel);
}
