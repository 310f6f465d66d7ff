// How close the bound comes to the optimum, and how many everyday lists are proved.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Bench } from "../support/benchmark.ts";
import { measure } from "../support/measure.ts";
import { type Listing, type Open, seededRandom } from "./instances.ts";
import { solve } from "./solve.ts";

const TARGET_PERCENT = 97.5;
const LISTS = 50;
const TARGET_PROVED_SHARE = 0.9;

type Draw = (count: number, random: () => number) => string;

export async function bounds(bench: Bench, cases: Listing[], open: Open): Promise<void> {
  const row = bench.table(
    "With --bound",
    "Bound / optimum",
    `Target, ${TARGET_PERCENT}%`,
    "Seconds",
    "Stopped",
  );
  for (const listing of cases) {
    const { bound, wallSeconds, stopped } = await solve(bench, open(listing), listing.optimum, "--bound");
    const percent = (100 * bound) / listing.optimum;
    row(
      listing.name,
      `${percent.toFixed(2)}%`,
      bench.target(percent >= TARGET_PERCENT),
      wallSeconds.toFixed(1),
      stopped,
    );
  }
}

const drawPlaces: Draw = (count, random) =>
  `lat,lon\n${Array.from({ length: count }, () => `${35 + random() / 4},${139 + random() / 4}`).join("\n")}`;

function streetsFrom(file: string): Draw {
  const [, ...lines] = readFileSync(file, "utf8").trimEnd().split("\n");
  const rows = lines.map((line) => line.split("\t").slice(1).map(Number));
  return (count, random) => {
    const keys = rows.map(random);
    const stops = [...rows.keys()].sort((a, b) => keys[a] - keys[b]).slice(0, count);
    return JSON.stringify(stops.map((from) => stops.map((to) => rows[from][to])));
  };
}

export async function proofs(bench: Bench, folder: string): Promise<void> {
  const { streets } = bench.options;
  const kinds: [kind: string, draw: Draw | undefined, counts: number[]][] = [
    ["places", drawPlaces, [60, 100]],
    ["streets", streets ? streetsFrom(streets) : undefined, [30, 50]],
  ];
  for (const [kind, draw, counts] of kinds) {
    if (!draw || !bench.selects(`proof/${kind}`)) continue;
    const row = bench.table(`Lists of ${kind}`, `Proved, of ${LISTS}`, "Target", "Mean seconds");
    for (const count of counts) {
      const random = seededRandom(count);
      const files = Array.from({ length: LISTS }, (_, list) => join(folder, `${kind}-${list}`));
      for (const file of files) writeFileSync(file, draw(count, random));
      const { stdout, wallSeconds } = await measure(["tsp-ga", ...files]);
      const proved = stdout
        .split("\n")
        .filter((line) => line && JSON.parse(line).stopped === "optimal").length;
      const verdict = count === counts[0] ? bench.target(proved >= TARGET_PROVED_SHARE * LISTS) : "";
      row(count, proved, verdict, (wallSeconds / LISTS).toFixed(2));
    }
  }
}
