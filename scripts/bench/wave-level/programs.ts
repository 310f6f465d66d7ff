import type { Level } from "@karakuri/core/records/level";
import { type Measurement, measure } from "../support/measure.ts";

export const CEILING = -1;

export interface Reading {
  lufs: number;
  truePeakDb: number;
}

/** Runs a program that must not fail. Status 1 is an answer. */
export async function run(...command: string[]): Promise<Measurement> {
  const result = await measure(command);
  if (result.status !== 0 && result.status !== 1) throw new Error(`${command.join(" ")}: ${result.stderr}`);
  return result;
}

const ffmpeg = (file: string, filter: string, ...output: string[]): Promise<Measurement> =>
  run("ffmpeg", "-nostdin", "-nostats", "-y", "-i", file, "-af", filter, ...output);

/** Two passes with `linear=true`, and all else at its default. */
export async function loudnorm(
  file: string,
  target: number,
  output: string,
): Promise<{ cpuSeconds: number; peakMegabytes: number; mode: string }> {
  const filter = `loudnorm=I=${target}:TP=${CEILING}:print_format=json`;
  const report = ({ stderr }: Measurement): Record<string, string> =>
    JSON.parse(stderr.slice(stderr.lastIndexOf("{"), stderr.lastIndexOf("}") + 1));
  const first = await ffmpeg(file, filter, "-f", "null", "-");
  const { input_i, input_tp, input_lra, input_thresh, target_offset } = report(first);
  const measured = `measured_I=${input_i}:measured_TP=${input_tp}:measured_LRA=${input_lra}:measured_thresh=${input_thresh}`;
  const second = await ffmpeg(file, `${filter}:${measured}:offset=${target_offset}:linear=true`, output);
  return {
    cpuSeconds: first.cpuSeconds + second.cpuSeconds,
    peakMegabytes: second.peakMegabytes,
    mode: report(second).normalization_type,
  };
}

export async function byWaveRms(file: string): Promise<Reading> {
  const { lufs, truePeakDb }: Level = JSON.parse((await run("wave-rms", "--loudness", file)).stdout);
  return { lufs: lufs ?? Number.NaN, truePeakDb: truePeakDb ?? Number.NaN };
}

/** To a tenth. */
export async function byFfmpeg(file: string): Promise<Reading> {
  const { stderr } = await ffmpeg(file, "ebur128=peak=true:framelog=verbose", "-f", "null", "-");
  const figure = (pattern: RegExp): number => Number(pattern.exec(stderr)?.[1]);
  return {
    lufs: figure(/Integrated loudness:\s+I: +(\S+)/),
    truePeakDb: figure(/True peak:\s+Peak: +(\S+)/),
  };
}

/** The peak at sixteen times 48 kHz, by sox's best resampler. The gain keeps it from clipping. */
export async function finePeakDb(file: string): Promise<number> {
  const { stderr } = await run("sox", file, "-n", "gain", "-6", "rate", "-v", "768k", "stats");
  return 6 + Number(/Pk lev dB +(\S+)/.exec(stderr)?.[1]);
}
