import { wavWrapping } from "@karakuri/audio";
import type { Spectrum } from "@karakuri/core/records/spectrum";
import { checkHarmonics } from "../phases/shapes.ts";
import { highestHarmonic, soundingTones } from "../phases/tones.ts";
import { Synthesizer } from "../phases/waveform.ts";
import { planTone, type ToneOptions } from "./plan.ts";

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
  const { frames, periods, sampleRate, sampleBytes, isFloat } = planTone(highestHarmonic(tones), options);
  const waveform = new Synthesizer(tones).draw(tones.harmonics.map((k) => spectrum.phases[k - 1]));
  const scale = (MAX_LEVEL * (isFloat ? 1 : 2 ** (8 * sampleBytes - 1) - 1)) / waveform.peak();
  const sample = { kind: isFloat ? "float" : "signed", bytes: sampleBytes, bigEndian: false } as const;
  const { head, tail } = wavWrapping({ channels: 1, sampleRate, speakers: 0, sample }, frames);
  yield head;
  // Counted in whole numbers, the place in the period never drifts.
  let place = 0;
  for (let start = 0; start < frames; start += PIECE_FRAMES) {
    const piece = Buffer.alloc(Math.min(PIECE_FRAMES, frames - start) * sampleBytes);
    for (let at = 0; at < piece.length; at += sampleBytes, place = (place + periods) % frames) {
      const value = scale * waveform.at(place / frames);
      if (isFloat) piece.writeFloatLE(value, at);
      else piece.writeIntLE(Math.round(value), at, sampleBytes);
    }
    yield piece;
  }
  if (tail.length > 0) yield tail;
}
