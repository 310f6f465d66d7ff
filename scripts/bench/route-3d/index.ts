import { existsSync, readFileSync, writeFileSync } from "node:fs";

import { join } from "node:path";
import { cellPoint, emptyGrid, encodeMdl } from "@karakuri/voxel";
import type { Bench, Benchmark } from "../support/benchmark.ts";
import { geometricMean, type Measurement, measure, peerCommand, withScratch } from "../support/measure.ts";
import { benchHarnesses } from "./harnesses.ts";
import { courseRound, PARTS, RESOLUTION } from "./parts.ts";
import {
  type Cell,
  type Course,
  countBends,
  faultIn,
  keepsClear,
  numberlinkCost,
  stepsBetween,
} from "./referee.ts";

/** The contest files' targets: a score for each time limit. Every other instance has 30 s to match its best. */
const CONTEST_TARGETS = [
  [1, 635],
  [10, 652],
  [60, 660],
];
const REFERENCE_SECONDS = 30;
const MAX_MEGABYTES = 500;
const CABLE_SECONDS = 10;
const CABLE_SETTINGS = [
  { clearance: 0, bendCost: 0 },
  { clearance: 2, bendCost: 5 },
];

function readRows(path: string): string[][] {
  return readFileSync(path, "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(/\s+/));
}

function readTsv(path: string): Record<string, string>[] {
  const [headings, ...rows] = readRows(path);
  return rows.map((row) => Object.fromEntries(headings.map((heading, i) => [heading, row[i]])));
}

function routesOf({ stdout }: Measurement): Cell[][] {
  return JSON.parse(stdout).routes.map(({ cells }: { cells: Cell[] }) => cells);
}

function usage({ wallSeconds, cpuSeconds, peakMegabytes }: Measurement): string[] {
  return [wallSeconds.toFixed(1), cpuSeconds.toFixed(1), peakMegabytes.toFixed(0)];
}

function checkRoutes(bench: Bench, name: string, course: Course, routes: Cell[][]): void {
  const fault = faultIn(course, routes);
  bench.check(fault === undefined, `${name}: ${fault}`);
}

function contestRoutes(answer: string): Cell[][] {
  const numbers = answer.trim().split(/\s+/).map(Number).values();
  const next = (): number => numbers.next().value ?? Number.NaN;
  return Array.from({ length: next() }, () => Array.from({ length: next() }, () => [next(), next(), next()]));
}

async function benchPacking(bench: Bench): Promise<void> {
  const row = bench.table("instance", "limit s", "routes", "target", "", "peer", "wall s", "CPU s", "MB");
  for (const { instance, size, best } of readTsv(join(bench.data, "reference.tsv"))) {
    const [from, to, walls] = ["generators", "equipments", "walls"].map((file) =>
      join(bench.data, instance, `${file}.txt`),
    );
    const [starts, ends] = [from, to].map((path) => readRows(path).map((words) => words.map(Number)));
    const side = Number(size);
    const cells = existsSync(walls) ? readFileSync(walls, "utf8").replace(/\s/g, "") : "";
    const course: Course = {
      size: [side, side, side],
      pairs: starts.map((start, i) => [start, ends[i]]),
      isWall: ([x, y, z]) => cells[(x * side + y) * side + z] === "#",
    };
    const args = ["--from", from, "--to", to, "--size", size, ...(cells ? ["--walls", walls] : [])];
    for (const [seconds, target] of instance === "contest"
      ? CONTEST_TARGETS
      : [[REFERENCE_SECONDS, Number(best)]]) {
      if (!bench.selects(`${instance} ${seconds}s`)) continue;
      const ours = await measure(["route-3d", ...args, "--time-limit", String(seconds)]);
      const routes = routesOf(ours);
      checkRoutes(bench, instance, course, routes);
      const peer =
        bench.peer &&
        contestRoutes((await measure(peerCommand(bench.peer, from, to, String(seconds)))).stdout);
      const peerScore = peer ? (faultIn(course, peer) ?? peer.length) : "";
      const isMet = routes.length >= target && ours.peakMegabytes < MAX_MEGABYTES;
      row(instance, seconds, routes.length, target, bench.target(isMet), peerScore, ...usage(ours));
    }
  }
}

async function benchNumberlink(bench: Bench): Promise<void> {
  const row = bench.table("problem", "size", "lines", "cost", "example", "ratio", "wall s", "CPU s", "MB");
  const ratios: number[] = [];
  for (const { problem, size, lines, cost2018 } of readTsv(join(bench.data, "adc2018", "reference.tsv"))) {
    if (!bench.selects(`numberlink ${problem}`)) continue;
    const path = join(bench.data, "adc2018", `${problem}.txt`);
    const ends = Array.from(readFileSync(path, "utf8").matchAll(/\((\d+),(\d+),(\d+)\)/g), ([, x, y, z]) => [
      +x,
      +y,
      +z - 1,
    ]);
    const pairs = Array.from({ length: ends.length / 2 }, (_, i): [Cell, Cell] => [
      ends[2 * i],
      ends[2 * i + 1],
    ]);
    const ours = await measure(["route-3d", path]);
    const routes = routesOf(ours);
    checkRoutes(bench, problem, { size: size.split("x").map(Number), pairs, isWall: () => false }, routes);
    const cost = numberlinkCost(routes);
    bench.check(routes.length === pairs.length, `${problem}: only ${routes.length} lines are connected`);
    bench.check(Math.abs(cost - JSON.parse(ours.stdout).cost) < 0.01, `${problem}: the true cost is ${cost}`);
    ratios.push(cost / Number(cost2018));
    row(
      problem,
      size,
      lines,
      cost.toFixed(2),
      cost2018,
      (cost / Number(cost2018)).toFixed(3),
      ...usage(ours),
    );
  }
  if (ratios.length === 0) return;
  const mean = geometricMean(ratios);
  row("geometric mean", "", "", "", "", mean.toFixed(3), bench.target(mean <= 1), "", "");
}

async function benchCables(bench: Bench, folder: string): Promise<void> {
  const row = bench.table(
    "part",
    "clearance",
    "bend cost",
    "routed",
    "detour",
    "bends",
    "",
    "wall s",
    "CPU s",
    "MB",
  );
  for (const [part, isWall] of Object.entries(PARTS)) {
    if (!bench.selects(`cables ${part}`)) continue;
    const course = courseRound(isWall);
    const grid = emptyGrid(RESOLUTION);
    for (let i = 0; i < grid.cells.length; i++) grid.cells[i] = isWall(cellPoint(grid, i)) ? 1 : 0;
    const model = join(folder, `${part}.mdl`);
    writeFileSync(model, encodeMdl(grid));
    const stdin = course.pairs.map(([from, to], i) => `cable ${i + 1},${from},${to}\n`).join("");
    for (const { clearance, bendCost } of CABLE_SETTINGS) {
      const args = ["--walls", model, `--clearance=${clearance}`, `--bend-cost=${bendCost}`];
      const ours = await measure(["route-3d", ...args], { stdin });
      const routes = routesOf(ours);
      checkRoutes(bench, part, course, routes);
      bench.check(keepsClear(course, routes, clearance), `${part}: the clearance is not kept`);
      const total = (of: (cells: Cell[]) => number): number =>
        routes.reduce((sum, cells) => sum + of(cells), 0);
      const detour =
        total((cells) => cells.length - 1) /
        total((cells) => stepsBetween(cells[0], cells[cells.length - 1]));
      const verdict = bench.target(
        routes.length === course.pairs.length && ours.wallSeconds <= CABLE_SECONDS,
      );
      row(
        part,
        clearance,
        bendCost,
        routes.length,
        detour.toFixed(3),
        total(countBends),
        verdict,
        ...usage(ours),
      );
    }
  }
}

export default {
  usage:
    "DIR holds reference.tsv, a folder for each of its instances, and adc2018/. A peer is given the two files " +
    "of terminals and a time limit, and prints a Vignette Cup answer.",
  async run(bench: Bench): Promise<void> {
    await withScratch((folder) => benchHarnesses(bench, folder));
    await withScratch((folder) => benchCables(bench, folder));
    await benchPacking(bench);
    await benchNumberlink(bench);
  },
} satisfies Benchmark;
