import type { Level } from "@karakuri/core/records/level";
import type { Bench } from "../support/benchmark.ts";
import { type Measurement, measure, median, peerCommand, withScratch } from "../support/measure.ts";
import { makeTenMinutes } from "../support/signal.ts";

const ROUNDS = 3;

interface Timing {
  wallSeconds: number;
  cpuSeconds: number;
  last: Measurement;
}

/** Times RMS beside sox and loudness beside ffmpeg, and checks that the figures agree. */
export async function benchSpeed(bench: Bench): Promise<void> {
  await withScratch(async (folder) => compare(bench, await makeTenMinutes(folder)));
}

async function compare(bench: Bench, file: string): Promise<void> {
  const commands: Record<string, string[]> = {
    "wave-rms": ["wave-rms", file],
    "sox -n stats": ["sox", file, "-n", "stats"],
    "wave-rms --loudness": ["wave-rms", "--loudness", file],
    "ffmpeg ebur128=peak=true": [
      "ffmpeg",
      "-nostats",
      "-i",
      file,
      "-af",
      "ebur128=peak=true:framelog=verbose",
      "-f",
      "null",
      "-",
    ],
    ...Object.fromEntries(bench.peers.map((peer) => [peer, peerCommand(peer, file)])),
  };
  const timings = await timeInTurns(Object.values(commands));
  const row = bench.table("Command", "Wall s", "CPU s", "Peak MB");
  for (const [i, name] of Object.keys(commands).entries()) {
    const { wallSeconds, cpuSeconds, last } = timings[i];
    bench.check(last.status === 0, `${name} failed: ${last.stderr}`);
    row(name, wallSeconds.toFixed(2), cpuSeconds.toFixed(2), Math.round(last.peakMegabytes));
  }
  const [rms, sox, loudness, ffmpeg] = timings;
  const ratios = bench.table("CPU time", "Ratio", "At most", "Target");
  for (const [name, ours, theirs, limit] of [
    ["RMS to sox", rms, sox, 1],
    ["Loudness to ffmpeg", loudness, ffmpeg, 0.1],
  ] as const) {
    const ratio = ours.cpuSeconds / theirs.cpuSeconds;
    ratios(name, ratio.toFixed(3), limit.toFixed(2), bench.target(ratio <= limit));
  }
  checkFigures(bench, JSON.parse(loudness.last.stdout), sox.last.stderr + ffmpeg.last.stderr);
}

/** Taking turns spreads any other load over all the commands alike. */
async function timeInTurns(commands: string[][]): Promise<Timing[]> {
  const runs = commands.map((): Measurement[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, command] of commands.entries()) runs[i].push(await measure(command));
  }
  return runs.map((rounds) => ({
    wallSeconds: median(rounds.map((run) => run.wallSeconds)),
    cpuSeconds: median(rounds.map((run) => run.cpuSeconds)),
    last: rounds[ROUNDS - 1],
  }));
}

/** Each figure, where sox or ffmpeg reports it, and how far apart the two may be. */
const FIGURES = [
  ["rmsDb", /RMS lev dB +(\S+)/, 0.01],
  ["peakDb", /Pk lev dB +(\S+)/, 0.01],
  ["lufs", /Integrated loudness:\s+I: +(\S+)/, 0.1],
  ["loudnessRange", /Loudness range:\s+LRA: +(\S+)/, 0.2],
  ["truePeakDb", /True peak:\s+Peak: +(\S+)/, 0.3],
] as const;

function checkFigures(bench: Bench, level: Level, report: string): void {
  const row = bench.table("Figure", "wave-rms", "sox or ffmpeg");
  for (const [field, pattern, tolerance] of FIGURES) {
    const ours = level[field] ?? Number.NaN;
    const theirs = Number(pattern.exec(report)?.[1]);
    bench.check(Math.abs(ours - theirs) <= tolerance, `${field} is ${ours}; the peer has ${theirs}`);
    row(field, ours.toFixed(2), theirs);
  }
}
