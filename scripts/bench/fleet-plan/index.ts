import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Fleet } from "@karakuri/core/records/fleet";
import { Random } from "@karakuri/runtime";
import type { Bench, Benchmark } from "../support/benchmark.ts";
import { type Measurement, measure, withScratch } from "../support/measure.ts";
import { type PeerRun, runHgs, runVroom } from "./peers.ts";

/** The mean gap to come within at 10 seconds, in percent, by the instances' folder. */
const TARGETS: Record<string, number> = {
  cvrp: 0.5,
  vrptw: 1,
  pdptw: 1,
  "solomon-text": 1,
  mixed: 2.5,
  large: 5,
};
const RACED = /^(?:cvrp|vrptw)$/;
const SHEET_STOPS = 30;

interface Listing {
  name: string;
  set: string;
  path: string;
  best: number;
  routes: number;
  fleetFirst: boolean;
}

type Run = Measurement & { fleet: Fleet; gap: number };

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;
const percent = (gap: number): string => `${gap.toFixed(2).replace("-0.00", "0.00")}%`;

function readListings(folder: string): Listing[] {
  const [, ...lines] = readFileSync(join(folder, "best-known.tsv"), "utf8").trim().split("\n");
  return lines.map((line) => {
    const [name, path, , best, routes, , objective] = line.split("\t");
    const fleetFirst = objective.startsWith("vehicles");
    return {
      name,
      set: path.split("/")[0],
      path: join(folder, path),
      best: Number(best),
      routes: Number(routes),
      fleetFirst,
    };
  });
}

/** The gap of anyone's plan, as `--evaluate` costs it. Infinity if it breaks a limit or leaves a stop out. */
async function gapOf({ path, best }: Listing, plan: string): Promise<number> {
  const { status, stdout } = await measure(["fleet-plan", path, "--evaluate", "-"], { stdin: plan });
  return status === 0 ? 100 * (JSON.parse(stdout).cost / best - 1) : Infinity;
}

async function solve(bench: Bench, listing: Listing, seconds: number, threads = 1, seed = 1): Promise<Run> {
  const search = ["--time-limit", `${seconds}`, "--threads", `${threads}`, "--seed", `${seed}`];
  const objective = listing.fleetFirst ? ["--minimize", "vehicles"] : [];
  const run = await measure(["fleet-plan", listing.path, ...search, ...objective]);
  const fleet: Fleet = JSON.parse(run.stdout);
  bench.check(run.status === 0, `${listing.name}: ${run.stderr}`);
  return { ...run, fleet, gap: 100 * (fleet.cost / listing.best - 1) };
}

/** The published plans vouch for the readers and the checker, which in turn vouch for our plans and the peers'. */
async function checkPublished(bench: Bench, listings: Listing[]): Promise<void> {
  const row = bench.table("Published plan", "Gap, as evaluated");
  for (const listing of listings) {
    const sol = listing.path.replace(/\.\w+$/, ".sol");
    if (!existsSync(sol)) continue;
    const gap = await gapOf(listing, readFileSync(sol, "utf8"));
    bench.check(Math.abs(gap) < 1e-3, `${listing.name}: the published plan evaluates ${gap}% off`);
    row(listing.name, percent(gap));
  }
}

async function gaps(bench: Bench, listings: Listing[], seconds: number, threads: number): Promise<void> {
  const seeds = Number(bench.options.seeds ?? 1);
  for (const set of new Set(listings.map((listing) => listing.set))) {
    const row = bench.table(
      `${set}, ${seconds} s on ${threads}`,
      "Gap",
      "Routes",
      "Best known",
      "Seconds",
      "CPU seconds",
      "MB",
    );
    const found: number[] = [];
    for (const listing of listings.filter((each) => each.set === set)) {
      const runs: Run[] = [];
      for (let seed = 1; seed <= seeds; seed++)
        runs.push(await solve(bench, listing, seconds, threads, seed));
      const of = (figure: (run: Run) => number): number => mean(runs.map(figure));
      found.push(of((run) => run.gap));
      const times = [of((run) => run.wallSeconds), of((run) => run.cpuSeconds)].map((time) =>
        time.toFixed(1),
      );
      const routes = runs.map((run) => run.fleet.routes.length).join(", ");
      row(
        listing.name,
        percent(found[found.length - 1]),
        routes,
        listing.routes,
        ...times,
        of((run) => run.peakMegabytes).toFixed(0),
      );
    }
    row(
      "mean",
      percent(mean(found)),
      threads > 1 ? "" : `${TARGETS[set]}%: ${bench.target(mean(found) <= TARGETS[set])}`,
      "",
      "",
      "",
      "",
    );
  }
}

async function race(bench: Bench, listings: Listing[], seconds: number, folder: string): Promise<void> {
  const { vroom, hgs } = bench.options;
  const row = bench.table("Beside the peers", "VROOM", "fleet-plan in a tenth of that", "HGS-CVRP");
  for (const listing of listings.filter(({ set }) => RACED.test(set))) {
    const cell = async (run: PeerRun | undefined): Promise<string> =>
      run ? `${percent(await gapOf(listing, run.sol))} in ${run.cpuSeconds.toFixed(1)} s` : "";
    const theirs = vroom ? await runVroom(vroom, listing.path, listing.routes, folder) : undefined;
    const ours = theirs && (await solve(bench, listing, theirs.cpuSeconds / 10));
    const genetic =
      hgs && listing.set === "cvrp" ? await runHgs(hgs, listing.path, seconds, folder) : undefined;
    row(
      listing.name,
      await cell(theirs),
      ours ? `${percent(ours.gap)} in ${ours.cpuSeconds.toFixed(1)} s` : "",
      await cell(genetic),
    );
  }
}

async function sheets(bench: Bench): Promise<void> {
  const random = new Random(1);
  const rows = Array.from({ length: SHEET_STOPS + 1 }, (_, i) => {
    const open = 8 + random.below(7);
    const window = i > 0 && i % 2 === 0 ? `${open}:00-${open + 2}:00` : "";
    return [
      i === 0 ? "Depot" : `Stop ${i}`,
      50 + random.float() / 5,
      random.float() / 3,
      10 + random.below(90),
      window,
      10,
    ];
  });
  const stdin = ["name,lat,lon,kg,window,service", ...rows].join("\n");
  const row = bench.table(`A sheet of ${SHEET_STOPS} stops`, "Stopped", "Seconds", "Within 1 s");
  for (const more of [
    "",
    "--break 30@11:30-13:30 --max-hours 8",
    "--reload 15 --vehicles 2",
    "--vehicles 4 --balance hours",
  ]) {
    const run = await measure(`fleet-plan --capacity kg=500 --shift 8-17 ${more}`.trim().split(" "), {
      stdin,
    });
    const { stopped } = JSON.parse(run.stdout);
    row(
      more || "loads, windows and a shift",
      stopped,
      run.wallSeconds.toFixed(2),
      bench.target(stopped === "converged" && run.wallSeconds <= 1),
    );
  }
}

export default {
  usage: `DIR holds best-known.tsv, with the columns name, path, stops, best, routes, convention and objective, and the
instances, each in a folder for its set: ${Object.keys(TARGETS).join(", ")}. A .sol beside an instance is checked.
--only is matched against SECTION/SET/NAME, where the sections are published, one-thread, two-threads, peers and sheets.`,
  options: {
    vroom: "VROOM's command",
    hgs: "HGS-CVRP's command",
    seconds: "the time limit (10); two threads get 0.6 of it",
    seeds: "how many seeds to take the mean of (1)",
  },
  async run(bench: Bench): Promise<void> {
    const seconds = Number(bench.options.seconds ?? 10);
    const listings = readListings(bench.data);
    const chosen = (section: string): Listing[] =>
      listings.filter(({ set, name }) => bench.selects(`${section}/${set}/${name}`));
    if (chosen("published").length > 0) await checkPublished(bench, chosen("published"));
    await gaps(bench, chosen("one-thread"), seconds, 1);
    await gaps(
      bench,
      chosen("two-threads").filter(({ set }) => RACED.test(set)),
      0.6 * seconds,
      2,
    );
    if ((bench.options.vroom ?? bench.options.hgs) && chosen("peers").length > 0)
      await withScratch((folder) => race(bench, chosen("peers"), seconds, folder));
    if (bench.selects("sheets")) await sheets(bench);
  },
} satisfies Benchmark;
