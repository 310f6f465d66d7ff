// The top of the range, beside LKH with POPMUSIC candidates.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Bench } from "../support/benchmark.ts";
import { measure, peerCommand } from "../support/measure.ts";
import { type Instance, type Open, readListings, seededRandom, writeShuffled } from "./instances.ts";
import { gapOf, solve } from "./solve.ts";

const SIDE = 1_000_000;
/** The shortest tour of n uniform points tends to this times sqrt(n × area). */
const UNIFORM_CONSTANT = 0.7124;
const POINTS_PER_CLUSTER = 100;

/** Kinds, sizes, time limits in seconds, and the gaps in percent to come within. */
const CASES: [kind: string, points: number, seconds: number, gap?: number][] = [
  ["uniform", 100_000, 10, 0.5],
  ["uniform", 1_000_000, 10, 5],
  ["uniform", 1_000_000, 60, 1],
  ["clustered", 100_000, 10],
  ["clustered", 1_000_000, 10],
  ["clustered", 1_000_000, 60],
  ["pla", 85_900, 10, 0.25],
];

/** One trial from POPMUSIC's tour, after a short ascent. Its time limit leaves out the finding of candidates. */
const LKH_SETTINGS = `CANDIDATE_SET_TYPE = POPMUSIC
POPMUSIC_INITIAL_TOUR = YES
INITIAL_PERIOD = 100
MAX_TRIALS = 1
RUNS = 1`;

/** Uniform points, or clusters of normally distributed ones as in the DIMACS challenge. */
function randomPoints(kind: string, count: number): string {
  const random = seededRandom(1);
  const uniform = (): number[] => [random() * SIDE, random() * SIDE];
  const normal = (): number => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  const centres = kind === "clustered" ? Array.from({ length: count / POINTS_PER_CLUSTER }, uniform) : [];
  const clustered = (): number[] =>
    centres[Math.floor(random() * centres.length)].map((at) => at + (normal() * SIDE) / Math.sqrt(count));
  const draw = kind === "uniform" ? uniform : clustered;
  const nodes = Array.from({ length: count }, (_, i) => [i + 1, ...draw().map(Math.floor)].join(" "));
  return `TYPE : TSP\nDIMENSION : ${count}\nEDGE_WEIGHT_TYPE : EUC_2D\nNODE_COORD_SECTION\n${nodes.join("\n")}`;
}

/** LKH's length and CPU seconds. */
async function runLkh(peer: string, instance: Instance, seconds: number): Promise<[number, number]> {
  const [settings, tour] = [`${instance.path}.par`, `${instance.path}.tour`];
  const files = `PROBLEM_FILE = ${instance.path}\nTOUR_FILE = ${tour}`;
  writeFileSync(settings, `${files}\nTIME_LIMIT = ${seconds}\n${LKH_SETTINGS}\n`);
  const { cpuSeconds } = await measure(peerCommand(peer, settings));
  const ids = readFileSync(tour, "utf8").split("TOUR_SECTION")[1].split("-1")[0].trim().split(/\s+/);
  return [instance.measure(ids.map(Number)), cpuSeconds];
}

export async function large(bench: Bench, folder: string, open: Open): Promise<void> {
  const cases = CASES.filter(([kind, points, seconds]) =>
    bench.selects(`large/${kind}${points}-${seconds}s`),
  );
  if (cases.length === 0) return;
  const lkh = bench.peers.find((peer) => /lkh/i.test(peer));
  const row = bench.table(
    "Points",
    "Limit",
    "Length",
    "Gap",
    "Target",
    "Seconds",
    "MB",
    "LKH's length",
    "Its seconds",
  );
  for (const [kind, points, seconds, target] of cases) {
    const listing =
      kind === "pla" ? readListings(bench.data).find(({ name }) => name === "pla85900") : undefined;
    if (kind === "pla" && !listing) continue;
    const instance = listing
      ? open(listing)
      : writeShuffled(randomPoints(kind, points), join(folder, "random.tsp"));
    const run = await solve(bench, instance, listing?.optimum ?? 0, "--time-limit", `${seconds}`);
    const gap = gapOf(run.length, listing?.optimum ?? UNIFORM_CONSTANT * SIDE * Math.sqrt(points));
    const peer = lkh ? await runLkh(lkh, instance, seconds) : undefined;
    row(
      `${points} ${kind}`,
      seconds,
      run.length,
      ...(target ? [`${gap.toFixed(2)}%`, `${target}%: ${bench.target(gap <= target)}`] : ["", ""]),
      run.wallSeconds.toFixed(1),
      run.peakMegabytes.toFixed(0),
      ...(peer ? [peer[0], peer[1].toFixed(0)] : ["", ""]),
    );
  }
}
