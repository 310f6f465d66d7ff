import { buffer } from "node:stream/consumers";
import { DecodeLog, FLOAT_SAMPLE, openAudio } from "@karakuri/audio";
import { joined, noise, steppedSine } from "@karakuri/audio/testing";
import { type LevelOptions, type Mastering, setLevel } from "../index.ts";
import { Renderer } from "../render/renderer.ts";

type Levelled = Mastering & { file: Buffer; warnings: string[] };

export async function levelled(input: string | Buffer, options: LevelOptions = {}): Promise<Levelled> {
  const warnings: string[] = [];
  const files: Buffer[] = [];
  const write = async (bytes: AsyncIterable<Uint8Array>): Promise<number> => files.push(await buffer(bytes));
  const report = await setLevel(input, write, { ...options, onWarning: (message) => warnings.push(message) });
  return { ...report, file: files[0], warnings };
}

/** A file's samples, interleaved. */
export async function samplesOf(file: Buffer): Promise<Float32Array> {
  const { layout, chunks } = await openAudio([file], {}, new DecodeLog());
  const parts = [];
  for await (const piece of new Renderer(layout, { gainDb: 0, sample: FLOAT_SAMPLE }).render(chunks)) {
    parts.push(new Float32Array(piece.slice().buffer));
  }
  return joined(...parts);
}

/** A quiet tone with a loud burst of noise in it, which no gain brings to -16 LUFS under the ceiling. */
export function toneWithClap(rate = 48000): Float32Array {
  const tone = steppedSine([[1.5, -30]], rate, 440);
  return joined(tone, noise(0.002, -14, { rate }), tone);
}
