import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Bench, Benchmark } from "./support/benchmark.ts";
import { geometricMean, measure, peerCommand } from "./support/measure.ts";
import { unpack } from "./support/zip.ts";

/** For each kind of problem, the geometric mean of energy over the contest's best that we aim to stay under. */
const TARGETS = { FA: 2.0, FD: 1.6, FR: 2.0 };
const MEMORY_TARGET_MEGABYTES = 2048;

interface Problem {
  name: string;
  resolution: string;
  best: number;
  winner: number;
  source?: string;
  target?: string;
}

interface Result extends Problem {
  energy: number;
  seconds: number;
  megabytes: number;
}

function readProblems(data: string): Problem[] {
  const folder = unpack(join(data, "problemsF.zip"));
  const ifPresent = (file: string): string | undefined =>
    existsSync(join(folder, file)) ? join(folder, file) : undefined;
  const rows = readFileSync(join(data, "energy.tsv"), "utf8").trim().split("\n").slice(1);
  return rows.map((row) => {
    const [name, resolution, , best, winner] = row.split("\t");
    const [source, target] = [ifPresent(`${name}_src.mdl`), ifPresent(`${name}_tgt.mdl`)];
    return { name, resolution, best: Number(best), winner: Number(winner), source, target };
  });
}

function solverArguments({ source = "", target }: Problem): string[] {
  if (!target) return [source, "--remove"];
  return source ? [target, "--source", source] : [target];
}

/** Runs a solver, and has trace-sim judge its trace against the contest's own files. */
async function solve(bench: Bench, problem: Problem, solver: string[]): Promise<Result & { steps: string }> {
  const { name, source, target } = problem;
  const run = await measure([...solver, ...solverArguments(problem)]);
  const models = [...(source ? ["--source", source] : []), ...(target ? ["--target", target] : [])];
  const verdict = await measure(["trace-sim", ...models], { stdin: run.bytes });
  bench.check(run.status === 0 && verdict.status === 0, `${name}: ${run.stderr}${verdict.stderr}`);
  const { energy = Number.NaN, steps, highSteps } = JSON.parse(verdict.stdout || "{}");
  const [seconds, megabytes] = [run.wallSeconds, run.peakMegabytes];
  return {
    ...problem,
    energy,
    steps: highSteps ? `${steps} (${highSteps} High)` : steps,
    seconds,
    megabytes,
  };
}

function summarize(bench: Bench, results: Result[]): void {
  const row = bench.table(
    "kind",
    "problems",
    "ours",
    "winner",
    "target",
    "records",
    "worst",
    "most s",
    "most MB",
  );
  for (const [kind, target] of Object.entries(TARGETS)) {
    const own = results.filter(({ name }) => name.startsWith(kind));
    if (own.length === 0) continue;
    const ratios = own.map(({ energy, best }) => energy / best);
    const megabytes = Math.max(...own.map((result) => result.megabytes));
    row(
      kind,
      own.length,
      geometricMean(ratios).toFixed(2),
      geometricMean(own.map(({ winner, best }) => winner / best)).toFixed(2),
      `${target} ${bench.target(geometricMean(ratios) <= target)}`,
      ratios.filter((ratio) => ratio < 1).length,
      Math.max(...ratios).toFixed(2),
      Math.max(...own.map(({ seconds }) => seconds)).toFixed(1),
      `${megabytes.toFixed(0)} ${bench.target(megabytes < MEMORY_TARGET_MEGABYTES)}`,
    );
  }
}

export default {
  usage:
    "DIR holds the contest's problemsF.zip and energy.tsv. Energies are shown over the contest's best. A peer " +
    "is given TARGET, TARGET --source SOURCE or SOURCE --remove, and prints a trace.",
  options: {
    every: "Take every Nth problem of each kind (default 5)",
    "time-limit": "Seconds for each problem (default 60)",
    threads: "Threads for each problem (default all cores)",
  },
  async run(bench: Bench): Promise<void> {
    const { every = "5", "time-limit": timeLimit = "60", threads } = bench.options;
    const all = readProblems(bench.data);
    const problems = Object.keys(TARGETS)
      .flatMap((kind) =>
        all.filter(({ name }) => name.startsWith(kind)).filter((_, i) => i % Number(every) === 0),
      )
      .filter(({ name }) => bench.selects(name));
    const solver = [
      "model-solve",
      "--format",
      "nbt",
      "--time-limit",
      timeLimit,
      ...(threads ? ["--threads", threads] : []),
    ];
    const row = bench.table("problem", "R", "steps", "energy", "ours", "peer", "s", "MB");
    const results: Result[] = [];
    for (const problem of problems) {
      const result = await solve(bench, problem, solver);
      const peer = bench.peer && (await solve(bench, problem, peerCommand(bench.peer)));
      const { name, resolution, steps, energy, best, seconds, megabytes } = result;
      const ratios = [energy / best, peer ? peer.energy / best : undefined].map(
        (ratio) => ratio?.toFixed(3) ?? "",
      );
      row(name, resolution, steps, energy, ...ratios, seconds.toFixed(1), megabytes.toFixed(0));
      results.push(result);
    }
    summarize(bench, results);
  },
} satisfies Benchmark;
