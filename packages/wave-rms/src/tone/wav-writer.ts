import { PLAIN_FORMAT_BYTES, Tag } from "@karakuri/audio";
import type { Spectrum } from "@karakuri/core/records/spectrum";
import { checkHarmonics } from "../phases/shapes.ts";
import { highestHarmonic, soundingTones } from "../phases/tones.ts";
import { Synthesizer } from "../phases/waveform.ts";
import { planTone, type ToneOptions, type TonePlan } from "./plan.ts";

const PIECE_FRAMES = 65536;
/** Leaves room for the error of the peak's estimate, which 32-bit samples are fine enough to show. */
const MAX_LEVEL = 1 - 1e-7;

/** A mono WAV file of the tone, in pieces, with its continuous peak at full scale. */
export function* toneToWav(
  spectrum: Pick<Spectrum, "amplitudes" | "phases">,
  options: ToneOptions = {},
): Generator<Uint8Array> {
  checkHarmonics(spectrum);
  const tones = soundingTones(spectrum.amplitudes);
  const plan = planTone(highestHarmonic(tones), options);
  const { frames, periods, sampleBytes, isFloat } = plan;
  const waveform = new Synthesizer(tones).draw(tones.harmonics.map((k) => spectrum.phases[k - 1]));
  const scale = (MAX_LEVEL * (isFloat ? 1 : 2 ** (8 * sampleBytes - 1) - 1)) / waveform.peak();
  yield wavHeader(plan);
  // Counted in whole numbers, the place in the period never drifts.
  let place = 0;
  for (let start = 0; start < frames; start += PIECE_FRAMES) {
    const piece = Buffer.alloc(Math.min(PIECE_FRAMES, frames - start) * sampleBytes);
    for (let at = 0; at < piece.length; at += sampleBytes, place = (place + periods) % frames) {
      const sample = scale * waveform.at(place / frames);
      if (isFloat) piece.writeFloatLE(sample, at);
      else piece.writeIntLE(Math.round(sample), at, sampleBytes);
    }
    yield piece;
  }
  if ((frames * sampleBytes) % 2 === 1) yield new Uint8Array(1);
}

function wavHeader({ frames, sampleRate, sampleBytes, isFloat }: TonePlan): Buffer {
  const text = (id: string): Buffer => Buffer.from(id, "latin1");
  const u32 = (value: number): Buffer => littleEndian(value, 4);
  const u16 = (value: number): Buffer => littleEndian(value, 2);
  const dataBytes = frames * sampleBytes;
  // Every tag but that of integers needs the size of an extension, and a fact chunk.
  const extension = isFloat ? [u16(0), text("fact"), u32(4), u32(frames)] : [];
  const body = Buffer.concat([
    ...[
      text("WAVEfmt "),
      u32(PLAIN_FORMAT_BYTES + (isFloat ? 2 : 0)),
      u16(isFloat ? Tag.float : Tag.integer),
    ],
    ...[u16(1), u32(sampleRate), u32(sampleRate * sampleBytes), u16(sampleBytes), u16(8 * sampleBytes)],
    ...[...extension, text("data"), u32(dataBytes)],
  ]);
  return Buffer.concat([text("RIFF"), u32(body.length + dataBytes + (dataBytes % 2)), body]);
}

function littleEndian(value: number, bytes: number): Buffer {
  const buffer = Buffer.alloc(bytes);
  buffer.writeUIntLE(value, 0, bytes);
  return buffer;
}
