import { type Decoded, decoding } from "../decoded.ts";
import { importDecoder } from "../import-decoder.ts";

export interface Frame {
  bytes: Buffer;
  /** Where it is in the file. */
  offset: number;
}

export async function* decodeFrames(frames: AsyncIterable<Frame>): AsyncGenerator<Decoded> {
  const { FLACDecoder } = await importDecoder(() => import("@wasm-audio-decoders/flac"));
  const decoder = new FLACDecoder();
  await decoder.ready;
  try {
    for await (const { bytes, offset } of frames) {
      yield await decoding("FLAC", offset, () => decoder.decodeFrames([bytes]));
    }
  } finally {
    decoder.free();
  }
}

/** The decoder divides by the largest sample, 32767, where every other program divides by 32768. */
export function rescaler(bits: number): (sample: number) => number {
  const largest = 2 ** (bits - 1) - 1;
  const step = 2 ** (1 - bits);
  return (sample) => Math.floor(sample * largest + 0.5) * step;
}
