import { join } from "node:path";
import { measure } from "./measure.ts";

/** Stereo pink noise below 12 kHz, which swells and fades so that the gates have work to do. */
const SIGNAL = "synth 600 pinknoise pinknoise lowpass 12k tremolo 0.03 90 gain -6".split(" ");

/** Makes ten minutes of 48 kHz 16-bit WAV with sox, and returns its path. */
export async function makeTenMinutes(folder: string): Promise<string> {
  const file = join(folder, "noise.wav");
  const made = await measure(["sox", "-R", "-n", "-r", "48000", "-c", "2", "-b", "16", file, ...SIGNAL]);
  if (made.status !== 0) throw new Error(`sox could not make the test signal: ${made.stderr}`);
  return file;
}
