import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Bench, Benchmark } from "../support/benchmark.ts";
import { withScratch } from "../support/measure.ts";
import { bounds, proofs } from "./bounds.ts";
import { type Listing, type Open, readListings, writeShuffled } from "./instances.ts";
import { large } from "./large.ts";
import { race } from "./race.ts";
import { gapOf, solve } from "./solve.ts";

const MOST_CITIES_BY_DEFAULT = 2392;
/** Instances, their time limits in seconds, and the gaps in percent to come within. */
const TIMED: [name: string, seconds: number, gap: number][] = [
  ["pr1002", 1, 0.5],
  ["pcb3038", 30, 0.05],
  ["fnl4461", 30, 0.05],
  ["usa13509", 60, 0.5],
  ["d18512", 60, 0.5],
  ["pla33810", 60, 1.5],
];

async function byDefault(bench: Bench, cases: Listing[], open: Open): Promise<void> {
  const row = bench.table("Default settings", "Gap", "Seconds", "Stopped");
  const gaps = [];
  for (const listing of cases) {
    const run = await solve(bench, open(listing), listing.optimum);
    gaps.push(gapOf(run.length, listing.optimum));
    row(listing.name, `${gaps.at(-1)?.toFixed(4)}%`, run.wallSeconds.toFixed(2), run.stopped);
  }
  const mean = gaps.reduce((sum, gap) => sum + gap) / gaps.length;
  row(`${gaps.filter((gap) => gap === 0).length} of ${gaps.length} optimal`, `${mean.toFixed(4)}%`, "", "");
}

async function underLimits(bench: Bench, cases: Listing[], open: Open): Promise<void> {
  const row = bench.table("Instance", "Limit", "Gap", "Target", "Seconds", "MB");
  for (const listing of cases) {
    const [name, seconds, target] = TIMED.find(([timed]) => timed === listing.name) ?? TIMED[0];
    const run = await solve(bench, open(listing), listing.optimum, "--time-limit", `${seconds}`);
    const gap = gapOf(run.length, listing.optimum);
    const verdict = `${target}%: ${bench.target(gap <= target)}`;
    row(
      name,
      seconds,
      `${gap.toFixed(3)}%`,
      verdict,
      run.wallSeconds.toFixed(1),
      run.peakMegabytes.toFixed(0),
    );
  }
}

/** A search that converges does the same work on any number of threads. */
async function scaling(bench: Bench, [listing]: Listing[], open: Open): Promise<void> {
  const row = bench.table("Instance", "Seconds, 1 thread", "2 threads", "Ratio");
  const instance = open(listing);
  const one = await solve(bench, instance, listing.optimum, "--effort", "1000000", "--threads", "1");
  const two = await solve(bench, instance, listing.optimum, "--effort", "1000000", "--threads", "2");
  bench.check(one.stdout === two.stdout, "one thread and two gave different tours");
  row(
    listing.name,
    ...[one.wallSeconds, two.wallSeconds, one.wallSeconds / two.wallSeconds].map((x) => x.toFixed(2)),
  );
}

async function runSections(bench: Bench, folder: string): Promise<void> {
  const open: Open = ({ file }) =>
    writeShuffled(readFileSync(join(bench.data, file), "utf8"), join(folder, file));
  const sections: [string, typeof race, (listing: Listing) => boolean][] = [
    ["default", byDefault, ({ type, cities }) => type === "TSP" && cities <= MOST_CITIES_BY_DEFAULT],
    ["directed", byDefault, ({ type }) => type === "ATSP"],
    ["limit", underLimits, ({ name }) => TIMED.some(([timed]) => timed === name)],
    ["bound", bounds, ({ cities }) => cities <= 5000],
    ["threads", scaling, ({ name }) => name === "pr2392"],
    ["race", race, ({ cities }) => cities >= 1000 && cities <= 5000],
  ];
  for (const [section, run, takes] of sections) {
    const cases = readListings(bench.data).filter(
      (one) => takes(one) && bench.selects(`${section}/${one.name}`),
    );
    if (cases.length > 0) await run(bench, cases, open);
  }
  await proofs(bench, folder);
  await large(bench, folder, open);
}

export default {
  usage: `DIR holds TSPLIB files and optima.tsv, whose columns are name, file, type, cities, weight_type, weight_format
and optimum. Cases are named default/NAME, directed/NAME, limit/NAME, bound/NAME, threads/NAME,
race/NAME, proof/KIND and large/NAME.
A peer is the program LKH, or the program of Nagata's GA-EAX; give --peer once for each. The race needs Linux.`,
  options: {
    threads: "which of our thread counts enter the race: 1, 2, 1,2 (the default) or none",
    streets: "a labelled matrix of whole driving times, with tabs, from which proof/streets draws its stops",
  },
  run: (bench: Bench): Promise<void> => withScratch((folder) => runSections(bench, folder)),
} satisfies Benchmark;
