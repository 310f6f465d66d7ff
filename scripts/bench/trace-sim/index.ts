import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { encodeNbt, parseTrace } from "@karakuri/nanobot";
import { encodeMdl } from "@karakuri/voxel";
import type { Bench, Benchmark } from "../support/benchmark.ts";
import { type Measurement, measure, peerCommand } from "../support/measure.ts";
import { unpack } from "../support/zip.ts";
import { blockModel, blockTrace } from "./block.ts";

const TARGET_SECONDS = 0.5;

function readTsv(path: string): Record<string, string>[] {
  const [header, ...rows] = readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split("\t"));
  return rows.map((cells) => Object.fromEntries(header.map((name, i) => [name, cells[i]])));
}

async function checkVerdicts(bench: Bench): Promise<number> {
  const cwd = join(bench.data, "traces");
  const cases = readTsv(join(cwd, "expected.tsv"));
  for (const wanted of cases) {
    const models = ["source", "target"].flatMap((end) =>
      wanted[end] === "-" ? [] : [`--${end}`, wanted[end]],
    );
    const round = wanted.round === "lightning" ? ["--lightning"] : [];
    const { status, stdout } = await measure(["trace-sim", wanted.trace, ...models, ...round], { cwd });
    const { valid, energy, steps, fault } = JSON.parse(stdout || "{}");
    const found = [status, valid ? energy : "-", steps, fault?.rule ?? "-"].join(" ");
    const expected = [wanted.verdict === "valid" ? 0 : 1, wanted.energy, wanted.steps, wanted.fault].join(
      " ",
    );
    bench.check(found === expected, `${wanted.trace}: found ${found}; expected ${expected}`);
  }
  return cases.length;
}

async function simulate(bench: Bench, cwd: string, args: string[], energy: number): Promise<Measurement> {
  const run = await measure(["trace-sim", ...args], { cwd });
  bench.check(
    run.status === 0 && JSON.parse(run.stdout).energy === energy,
    `${args[0]}: expected energy ${energy}`,
  );
  return run;
}

function defaultRun(trace: string): string[] {
  return [trace, "--target", trace.replace(/^L(A\d+)\.nbt$/, "F$1_tgt.mdl")];
}

async function compareSpeed(bench: Bench, cwd: string, energyOf: (trace: string) => number): Promise<void> {
  const row = bench.table("trace", "steps", "voxels", "CPU s", "MB", "peer, CPU s");
  async function time(title: string, args: string[], energy: number, peer?: string): Promise<number> {
    const ours = await simulate(bench, cwd, args, energy);
    const theirs = peer
      ? await measure(peerCommand(peer, join(cwd, args[0]), join(cwd, args[2])))
      : undefined;
    if (theirs) bench.check(Number(theirs.stdout) === energy, `${title}: the peer printed ${theirs.stdout}`);
    const { count } = JSON.parse((await measure(["model-decode", args[2]], { cwd })).stdout);
    const figures = [
      ours.cpuSeconds.toFixed(2),
      ours.peakMegabytes.toFixed(0),
      theirs?.cpuSeconds.toFixed(2) ?? "-",
    ];
    row(title, JSON.parse(ours.stdout).steps, count, ...figures);
    return ours.cpuSeconds;
  }
  const seconds = await time("FA151, default", defaultRun("LA151.nbt"), energyOf("LA151.nbt"), bench.peer);
  await time("FA181, default", defaultRun("LA181.nbt"), energyOf("LA181.nbt"));
  writeFileSync(join(cwd, "block.mdl"), encodeMdl(blockModel()));
  for (const op of ["GFill", "GVoid"] as const) {
    const { text, energy } = blockTrace(op);
    writeFileSync(join(cwd, op), encodeNbt(parseTrace(text)));
    await time(`block, ${op} in Low`, [op, op === "GFill" ? "--target" : "--source", "block.mdl"], energy);
  }
  console.log(`\nFA151 within ${TARGET_SECONDS} CPU s: ${bench.target(seconds <= TARGET_SECONDS)}`);
}

export default {
  usage:
    "DIR holds the contest's problemsF.zip and dfltTracesL.zip, energy.tsv, and traces/expected.tsv. " +
    "A peer is given a .nbt file and its target .mdl, and prints the energy. Sections: verdicts, defaults, speed.",
  async run(bench: Bench): Promise<void> {
    const cwd = unpack(join(bench.data, "problemsF.zip"), join(bench.data, "dfltTracesL.zip"));
    const energies = readTsv(join(bench.data, "energy.tsv"));
    const energyOf = (trace: string): number =>
      Number(energies.find(({ problem }) => problem === `F${trace.slice(1, 5)}`)?.default);
    if (bench.selects("verdicts")) console.log(`Checked ${await checkVerdicts(bench)} verdicts.`);
    if (bench.selects("defaults")) {
      const traces = readdirSync(cwd).filter((name) => name.endsWith(".nbt"));
      for (const trace of traces) await simulate(bench, cwd, defaultRun(trace), energyOf(trace));
      console.log(`Checked ${traces.length} default energies.`);
    }
    if (bench.selects("speed")) await compareSpeed(bench, cwd, energyOf);
  },
} satisfies Benchmark;
