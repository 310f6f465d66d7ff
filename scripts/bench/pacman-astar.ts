import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Play } from "@karakuri/core/records/play";
import { type MazeRecipe, randomMaze } from "../../packages/pacman-astar/src/testing/random-maze.ts";
import { Referee } from "../../packages/pacman-astar/src/testing/referee.ts";
import type { Bench, Benchmark } from "./support/benchmark.ts";
import { type Measurement, measure, peerCommand } from "./support/measure.ts";

/** The best scores of the 2010 contest, and the best known before this tool. */
const CONTEST = [
  { file: "map1.txt", contest: 41, known: 41 },
  { file: "map2.txt", contest: 265, known: 274 },
  { file: "map3.txt", contest: 581, known: 585 },
];
/** A run this long should reach the best known score. A shorter one should beat the contest. */
const LONG_SECONDS = 60;
const SMALL_MAPS = 40;
const EFFORTS = [100, 500, 2500];
/** Whether this can be cleared depends on where the chasers start. */
const LATTICE = { columns: 24, rows: 24, pitch: 2, loops: 1, dots: 1, enemies: "VHLRJ", maxSteps: 6000 };
const GENERATED: Record<string, Omit<MazeRecipe, "seed"> & { seed?: number }> = {
  "no chasers": { columns: 12, rows: 8, pitch: 3, loops: 0.6, dots: 1, enemies: "LLLRRRJJJ", maxSteps: 900 },
  "dead ends": { columns: 12, rows: 8, pitch: 2, loops: 0.3, dots: 1, enemies: "VHLRJ", maxSteps: 700 },
  "few dots": { columns: 14, rows: 9, pitch: 3, loops: 0.5, dots: 0.15, enemies: "VHLRJ", maxSteps: 700 },
  "four chasers": { columns: 9, rows: 7, pitch: 4, loops: 0.8, dots: 1, enemies: "VVHHLR", maxSteps: 900 },
  "open room": { columns: 16, rows: 11, pitch: 1, loops: 1, dots: 0.8, enemies: "VLR", maxSteps: 400 },
  "short time": { columns: 12, rows: 8, pitch: 2, loops: 0.4, dots: 0.7, enemies: "VHLRJ", maxSteps: 150 },
  large: { columns: 20, rows: 12, pitch: 3, loops: 0.6, dots: 1, enemies: "VHLLRRJJ", maxSteps: 2500 },
  lattice: LATTICE,
  "lattice, penned": { ...LATTICE, seed: 2 },
};

/** Runs the tool on a map, and has the referee confirm its score. */
async function play(bench: Bench, map: string, args: string[]): Promise<Play & Measurement> {
  const run = await measure(["pacman-astar", ...args], { stdin: map });
  const record: Play = JSON.parse(run.stdout);
  const score = new Referee(map).score(record.moves);
  bench.check(record.score === score, `${record.moves} scores ${score}, not ${record.score}`);
  bench.check(run.status === (record.cleared ? 0 : 1), `the status is ${run.status} after ${record.outcome}`);
  return { ...record, ...run };
}

function readData(bench: Bench, file: string): string {
  return readFileSync(join(bench.data, file), "utf8");
}

async function replayAnswers(bench: Bench): Promise<void> {
  const row = bench.table("Map", "Route from", "Score", "Replayed");
  for (const line of readData(bench, "answers.tsv").trim().split("\n").slice(1)) {
    const [file, steps, score, source, moves] = line.split("\t");
    const result = await play(bench, readData(bench, file), ["--replay", moves]);
    bench.check(result.score === Number(score) && result.steps === Number(steps), `${file} replays wrongly`);
    row(file, source, score, result.score);
  }
}

async function solveContestMaps(bench: Bench): Promise<void> {
  const seeds = (bench.options.seeds ?? "1,2,3,4,5").split(",");
  const limit = bench.options["time-limit"] ?? "10";
  const row = bench.table(
    "Map",
    "Seed",
    "Score",
    "Steps",
    "Stopped",
    "Seconds",
    "CPU seconds",
    "MB",
    "Contest",
    "Known",
    "Target",
  );
  for (const { file, contest, known } of CONTEST.filter((map) => bench.selects(map.file))) {
    const map = readData(bench, file);
    const goal = Number(limit) >= LONG_SECONDS ? known : Math.min(known, contest + 1);
    for (const seed of seeds) {
      const run = await play(bench, map, ["--seed", seed, "--time-limit", limit]);
      const cost = [run.wallSeconds.toFixed(1), run.cpuSeconds.toFixed(1), Math.round(run.peakMegabytes)];
      row(
        file,
        seed,
        run.score,
        run.steps,
        `${run.stopped}`,
        ...cost,
        contest,
        known,
        bench.target(run.score >= goal),
      );
    }
    if (bench.peer === undefined) continue;
    const peer = await measure(peerCommand(bench.peer, join(bench.data, file)));
    const moves = peer.stdout.trim();
    const cost = [peer.wallSeconds.toFixed(1), peer.cpuSeconds.toFixed(1), Math.round(peer.peakMegabytes)];
    row(file, "peer", new Referee(map).score(moves), moves.length, "", ...cost, contest, known, "");
  }
}

async function matchExhaustiveSearch(bench: Bench): Promise<void> {
  const plays: (Play & Measurement)[] = [];
  for (let seed = 1; seed <= SMALL_MAPS; seed++) {
    const enemies = "VLHRJVH".slice(seed % 5, (seed % 5) + 1 + (seed % 3));
    const map = randomMaze({
      columns: 4,
      rows: 3,
      pitch: 2,
      loops: 0.6,
      dots: 0.6,
      enemies,
      maxSteps: 20 + seed,
      seed,
    });
    const result = await play(bench, map, []);
    bench.check(result.score === new Referee(map).bestScore(), `small map ${seed} has a better route`);
    plays.push(result);
  }
  const proved = plays.filter(({ stopped }) => stopped === "optimal").length;
  const cleared = plays.filter((result) => result.cleared).length;
  const slowest = Math.max(...plays.map(({ cpuSeconds }) => cpuSeconds)).toFixed(2);
  bench.table("Small maps", "Cleared", "Proved", "Most CPU seconds")(SMALL_MAPS, cleared, proved, slowest);
}

async function raiseEffort(bench: Bench): Promise<void> {
  const row = bench.table(
    "Generated map",
    "Dots",
    "T",
    ...EFFORTS.map((effort) => `Effort ${effort}`),
    "Bound",
  );
  for (const [name, recipe] of Object.entries(GENERATED)) {
    const map = randomMaze({ seed: 100, ...recipe });
    const plays: Play[] = [];
    for (const effort of EFFORTS)
      plays.push(await play(bench, map, ["--effort", `${effort}`, "--threads", "2"]));
    const rises = plays.every(({ score }, i) => i === 0 || score >= plays[i - 1].score);
    bench.check(rises, `${name}: more effort scored less`);
    const { dots, maxSteps, bound } = plays[plays.length - 1];
    row(
      name,
      dots,
      maxSteps,
      ...plays.map(({ score, cleared }) => (cleared ? score : `${score}*`)),
      `${bound}`,
    );
  }
}

export default {
  usage:
    "The data are the DevQuiz maps map1.txt to map3.txt, and answers.tsv (map, steps, score, source, moves). " +
    "A peer is given a map's path and prints a route. Sections: replay, map1 to map3, small, generated.",
  options: {
    seeds: "Seeds for the contest maps (default 1,2,3,4,5)",
    "time-limit": "Their seconds (default 10)",
  },
  async run(bench: Bench): Promise<void> {
    if (bench.selects("replay")) await replayAnswers(bench);
    if (CONTEST.some(({ file }) => bench.selects(file))) await solveContestMaps(bench);
    if (bench.selects("small")) await matchExhaustiveSearch(bench);
    if (bench.selects("generated")) await raiseEffort(bench);
  },
} satisfies Benchmark;
