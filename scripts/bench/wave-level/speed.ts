import { join } from "node:path";
import type { Mastering } from "@karakuri/core/records/mastering";
import type { Bench } from "../support/benchmark.ts";
import { makeTenMinutes } from "../support/signal.ts";
import { loudnorm, run } from "./programs.ts";

const MAX_MEGABYTES = 150;
const CASES = [
  { mode: "gain", target: -16, share: 1 / 15 },
  { mode: "limit", target: -12, share: 1 / 6 },
];

export async function benchSpeed(bench: Bench, folder: string): Promise<void> {
  const file = await makeTenMinutes(folder);
  const output = join(folder, "out.wav");
  const row = bench.table(
    "Mode",
    "CPU s",
    "Peak MB",
    "loudnorm's CPU s",
    "Its MB",
    "Ratio",
    "At most",
    "Target",
  );
  for (const { mode, target, share } of CASES) {
    const ours = await run("wave-level", file, "--target", `${target}`, "-o", output);
    const report: Mastering = JSON.parse(ours.stdout);
    bench.check(report.pass && report.mode === mode, `expected a pass by ${mode}; found ${ours.stdout}`);
    const theirs = await loudnorm(file, target, output);
    const ratio = ours.cpuSeconds / theirs.cpuSeconds;
    const costs = [ours, theirs].flatMap(({ cpuSeconds, peakMegabytes }) => [
      cpuSeconds.toFixed(2),
      Math.round(peakMegabytes),
    ]);
    row(
      mode,
      ...costs,
      ratio.toFixed(3),
      share.toFixed(3),
      bench.target(ratio <= share && ours.peakMegabytes <= MAX_MEGABYTES),
    );
  }
}
