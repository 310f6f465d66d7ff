import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Random } from "@karakuri/runtime";
import type { Benchmark } from "../support/benchmark.ts";
import { measure, peerCommand, withScratch } from "../support/measure.ts";

const ALPHA = "0.5";
const TOLERANCE = 1e-9;
const CLASSES = 4;
const VOCABULARY = 5000;
const COLUMNS = ["c0", "c1", "c2", "c3", "c4", "c5"];
const TRAINING_ROWS = 5000;

const CASES = [
  { method: "bernoulli", lines: 10_000 },
  { method: "categorical", lines: 10_000 },
  { method: "multinomial", lines: 10_000 },
  { method: "multinomial", lines: 1_000_000 },
];

/** One row's evidence. Low numbers are common, and each class leans its own way. */
function randomEvidence(isCategorical: boolean, label: number, random: Random): string {
  const draw = (count: number): number => (Math.floor(random.float() ** 3 * count) + label) % count;
  if (isCategorical) return COLUMNS.map((_, i) => `v${draw(i + 2)}`).join(",");
  return Array.from({ length: 3 + random.below(10) }, () => `w${draw(VOCABULARY)}`).join(" ");
}

function writeData(training: string, evidence: string, isCategorical: boolean, lines: number): void {
  const random = new Random(1);
  const header = isCategorical ? COLUMNS.join(",") : "text";
  const examples = Array.from({ length: TRAINING_ROWS }, () => {
    const label = random.below(CLASSES);
    return `k${label},${(0.1 + 5 * random.float()).toFixed(2)},${randomEvidence(isCategorical, label, random)}\n`;
  });
  writeFileSync(training, `class,weight,${header}\n${examples.join("")}`);
  const rows = Array.from(
    { length: lines },
    () => `${randomEvidence(isCategorical, random.below(CLASSES), random)}\n`,
  );
  writeFileSync(evidence, (isCategorical ? `${header}\n` : "") + rows.join(""));
}

/** The largest difference in any probability; NaN if a line is missing. */
function largestDifference(ours: string, theirs: string, lines: number): number {
  const [found, wanted] = [ours, theirs].map((output) => output.trimEnd().split("\n"));
  if (found.length !== lines || wanted.length !== lines) return Number.NaN;
  let largest = 0;
  wanted.forEach((line, i) => {
    const { probabilities } = JSON.parse(found[i]);
    for (const [label, share] of Object.entries<number>(JSON.parse(line).probabilities)) {
      largest = Math.max(largest, Math.abs(share - probabilities[label]));
    }
  });
  return largest;
}

export default {
  usage: "It makes its own data. The peer is a Python with scikit-learn (default: python3).",
  run: (bench) =>
    withScratch(async (folder) => {
      const [training, evidence] = [join(folder, "training.csv"), join(folder, "evidence")];
      const peer = peerCommand(bench.peer ?? "python3", join(import.meta.dirname, "with-sklearn.py"));
      const row = bench.table(
        "Model",
        "Lines",
        "Largest difference",
        "CPU s",
        "MB",
        "scikit-learn CPU s",
        "MB",
        "Faster",
      );
      for (const { method, lines } of CASES.filter((found) =>
        bench.selects(`${found.method} ${found.lines}`),
      )) {
        writeData(training, evidence, method === "categorical", lines);
        const ours = await measure([
          "bayes-infer",
          "--train",
          training,
          "--method",
          method,
          "--alpha",
          ALPHA,
          evidence,
        ]);
        const theirs = await measure([...peer, method, ALPHA, training, evidence], {
          env: { OPENBLAS_NUM_THREADS: "1" },
        });
        const difference = largestDifference(ours.stdout, theirs.stdout, lines);
        bench.check(difference <= TOLERANCE, `${method}: ${difference} ${ours.stderr}${theirs.stderr}`);
        const costs = [ours, theirs].flatMap((run) => [
          run.cpuSeconds.toFixed(2),
          run.peakMegabytes.toFixed(0),
        ]);
        row(
          method,
          lines.toLocaleString("en"),
          difference.toExponential(1),
          ...costs,
          bench.target(ours.cpuSeconds < theirs.cpuSeconds),
        );
      }
    }),
} satisfies Benchmark;
