import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Mastering } from "@karakuri/core/records/mastering";
import type { Bench } from "../support/benchmark.ts";
import { byFfmpeg, byWaveRms, CEILING, finePeakDb, loudnorm, type Reading, run } from "./programs.ts";

const TARGET = -16;
/** Each format at its usual bitrate, and then loud and starved, where a codec overshoots most. */
const LOSSY_CASES = [
  { format: "mp3", target: TARGET, options: [] },
  { format: "m4a", target: TARGET, options: [] },
  { format: "opus", target: TARGET, options: [] },
  { format: "m4a", target: -13, options: ["--bitrate", "96"] },
  { format: "opus", target: -13, options: ["--bitrate", "64"] },
];

const show = ({ lufs, truePeakDb }: Reading, decimals: number): string =>
  `${lufs.toFixed(decimals)}, ${truePeakDb.toFixed(decimals)}`;

export async function benchLossless(bench: Bench, folder: string): Promise<void> {
  const [ours, theirs] = [join(folder, "ours.wav"), join(folder, "theirs.wav")];
  const row = bench.table(
    "File",
    "Mode",
    "LUFS, dBTP",
    "By ffmpeg",
    "Peak at 16x",
    "Target",
    "loudnorm's mode",
    "Its LUFS, dBTP",
  );
  for (const name of readdirSync(bench.data).sort()) {
    const file = join(bench.data, name);
    const { mode }: Mastering = JSON.parse((await run("wave-level", file, "-o", ours)).stdout);
    const [level, second, fine] = [await byWaveRms(ours), await byFfmpeg(ours), await finePeakDb(ours)];
    const peer = await loudnorm(file, TARGET, theirs);
    const isMet =
      Math.abs(level.lufs - TARGET) <= 0.1 && level.truePeakDb <= CEILING && fine <= CEILING + 0.3;
    const isAgreed = Math.abs(second.lufs - TARGET) < 0.21 && second.truePeakDb < CEILING + 0.11;
    row(
      name,
      mode,
      show(level, 2),
      show(second, 1),
      fine.toFixed(2),
      bench.target(isMet && isAgreed),
      peer.mode,
      show(await byWaveRms(theirs), 2),
    );
  }
}

export async function benchLossy(bench: Bench, folder: string): Promise<void> {
  const row = bench.table("Output", "LUFS asked", "Worst miss, LU", "Highest dBTP", "By ffmpeg", "Target");
  for (const { format, target, options } of LOSSY_CASES) {
    const output = join(folder, `ours.${format}`);
    const levels: Reading[] = [];
    const seconds: Reading[] = [];
    for (const name of readdirSync(bench.data)) {
      await run("wave-level", join(bench.data, name), "--target", `${target}`, ...options, "-o", output);
      levels.push(await byWaveRms(output));
      seconds.push(await byFfmpeg(output));
    }
    const highest = (all: Reading[]): number => Math.max(...all.map(({ truePeakDb }) => truePeakDb));
    const miss = Math.max(...levels.map(({ lufs }) => Math.abs(lufs - target)));
    const isMet = miss <= 0.2 && highest(levels) <= CEILING && highest(seconds) < CEILING + 0.11;
    row(
      [format, ...options].join(" "),
      target,
      miss.toFixed(2),
      highest(levels).toFixed(2),
      highest(seconds).toFixed(1),
      bench.target(isMet),
    );
  }
}

/** A quiet tone that is wanted 6 dB too loud for its ceiling. What is left once the tone is taken out is distortion. */
export async function benchDistortion(bench: Bench, folder: string): Promise<void> {
  const [tone, output] = [join(folder, "tone.wav"), join(folder, "ours.wav")];
  // The long, high tone takes most of the gain; the low one, which K-weighting hardly hears, meets the ceiling.
  await run(
    "sox",
    "-n",
    "-r",
    "48000",
    "-b",
    "24",
    tone,
    ..."synth 4 sine 60 gain -10 : synth 60 sine 1000 gain -28".split(" "),
  );
  const { limitingDb }: Mastering = JSON.parse(
    (await run("wave-level", tone, "--target", "-14.7", "-o", output)).stdout,
  );
  const { bytes } = await run("sox", output, "-t", "f32", "-", "trim", "1", "2");
  const samples = new Float32Array(new Uint8Array(bytes).buffer);
  const along = (wave: (angle: number) => number): number =>
    samples.reduce((sum, sample, i) => sum + sample * wave((2 * Math.PI * 60 * i) / 48000), 0);
  const toneEnergy = (2 * (along(Math.sin) ** 2 + along(Math.cos) ** 2)) / samples.length;
  const energy = samples.reduce((sum, sample) => sum + sample ** 2, 0);
  const percent = 100 * Math.sqrt(Math.abs(energy - toneEnergy) / toneEnergy);
  const row = bench.table("Tone", "Limited by, dB", "Distortion and noise, %", "Target");
  row("60 Hz", limitingDb.toFixed(1), percent.toFixed(4), bench.target(percent < 0.1));
}
