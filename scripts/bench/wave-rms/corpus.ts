import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Level } from "@karakuri/core/records/level";
import type { Bench } from "../support/benchmark.ts";
import { type Measurement, measure } from "../support/measure.ts";

const RELATIVE_TOLERANCE = 1e-6;
const LUFS_TOLERANCE = 0.02;

type Expected = Record<string, string>;

/** Measures each file of expected.tsv by name and through a pipe. */
export async function benchCorpus(bench: Bench): Promise<void> {
  const [header, ...lines] = readFileSync(join(bench.data, "expected.tsv"), "utf8").trimEnd().split("\n");
  const keys = header.split("\t");
  const right = { named: 0, piped: 0 };
  for (const line of lines) {
    const expected = Object.fromEntries(line.split("\t").map((cell, i) => [keys[i], cell]));
    const path = join(bench.data, expected.file);
    const named = agrees(await measure(["wave-rms", "--loudness", path]), expected);
    const piped = agrees(await measure(["wave-rms", "--loudness"], { stdin: readFileSync(path) }), expected);
    bench.check(named && piped, `${expected.file} is not read as expected.tsv says`);
    right.named += Number(named);
    right.piped += Number(piped);
  }
  bench.table("WAV files", "Right by name", "Right through a pipe")(lines.length, right.named, right.piped);
}

function agrees({ status, stdout, stderr }: Measurement, expected: Expected): boolean {
  // Such a file has no figures to compare, but its codec may be one that ffmpeg reads.
  if (expected.status === "error")
    return stdout === "" ? status === 2 : JSON.parse(stdout).decoder === "ffmpeg";
  // A rate too low for loudness draws a warning that is not about the file's form.
  const warned = stderr.split("\n").some((line) => line !== "" && !line.includes("no loudness"));
  if (status !== 0 || warned !== (expected.status === "warn")) return false;
  const { channels, sampleRate, frames, rms, peak, lufs }: Level = JSON.parse(stdout);
  const isNear = (found: number, wanted: string): boolean =>
    Math.abs(found - Number(wanted)) <= RELATIVE_TOLERANCE * Number(wanted);
  return (
    [channels, sampleRate, frames].join() === [expected.channels, expected.rate, expected.frames].join() &&
    isNear(rms, expected.rms) &&
    isNear(peak, expected.peak) &&
    (typeof lufs === "number"
      ? Math.abs(lufs - Number(expected.lufs)) <= LUFS_TOLERANCE
      : expected.lufs === "null")
  );
}
