import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Dig } from "@karakuri/core/records/dig";
import type { Benchmark } from "./support/benchmark.ts";
import { measure, peerCommand } from "./support/measure.ts";

interface Case {
  name: string;
  wall: string[];
  /** The side of the square item. */
  item: number;
  goal: "cost" | "hits" | "found";
  /** The proved best. */
  optimum: number;
}

const BUDGET = 5;
const TOOLS: Record<string, { cost: number; pattern: string[] }> = {
  pick: { cost: 1, pattern: ["010", "121", "010"] },
  hammer: { cost: 2, pattern: ["121", "222", "121"] },
};

function listCases(wall: string[]): Case[] {
  const corner = (width: number, height: number): string[] =>
    wall.slice(0, height).map((row) => row.slice(0, width));
  const flat = (width: number, height: number, depth: string): string[] =>
    Array(height).fill(depth.repeat(width));
  const both = (name: string, rows: string[], cost: number, hits: number): Case[] => [
    { name, wall: rows, item: 2, goal: "cost", optimum: cost },
    { name, wall: rows, item: 2, goal: "hits", optimum: hits },
  ];
  return [
    ...both("original", wall, 30, 18),
    { name: `original, budget ${BUDGET}`, wall, item: 2, goal: "found", optimum: 47 },
    { name: "original, 3x3 item", wall, item: 3, goal: "cost", optimum: 13 },
    { name: "original, 4x4 item", wall, item: 4, goal: "cost", optimum: 6 },
    ...both("corner 6x5", corner(6, 5), 4, 3),
    ...both("corner 8x6", corner(8, 6), 6, 5),
    ...both("corner 10x8", corner(10, 8), 13, 10),
    ...both(
      "doubled 26x6",
      corner(13, 6).map((row) => row + row),
      30,
      21,
    ),
    ...both("soil 13x10", flat(13, 10, "2"), 12, 9),
    ...both("stone 9x7", flat(9, 7, "4"), 16, 8),
  ];
}

/** Plays the hits by the game's rules, taking nothing else from the record. */
function replay({ wall, item }: Case, hits: Dig["hits"]): Record<Case["goal"] | "missed", number> {
  const isOpen = (x: number, y: number): boolean =>
    hits.reduce(
      (depth, hit) => depth - Number(TOOLS[hit.tool].pattern[y - hit.y + 1]?.[x - hit.x + 1] ?? 0),
      Number(wall[y][x]),
    ) <= 1;
  const upTo = (count: number): number[] => [...Array(count).keys()];
  const windows = upTo(wall.length - item + 1).flatMap((top) =>
    upTo(wall[0].length - item + 1).map((left) =>
      upTo(item * item).some((i) => isOpen(left + (i % item), top + Math.floor(i / item))),
    ),
  );
  const found = windows.filter(Boolean).length;
  const cost = hits.reduce((sum, { tool }) => sum + TOOLS[tool].cost, 0);
  return { cost, hits: hits.length, found, missed: windows.length - found };
}

export default {
  usage:
    "DIR holds wall.txt, the 13x10 wall of github.com/hylian-flute/bdsp-fossil. A peer takes our options and stdin, and prints a dig record.",
  options: { effort: "Work to count in place of the default time limit" },
  async run(bench) {
    const wall = readFileSync(join(bench.data, "wall.txt"), "utf8").trim().split(/\s+/);
    const row = bench.table(
      "solver",
      "wall",
      "goal",
      "optimum",
      "result",
      "target",
      "stopped",
      "wall s",
      "CPU s",
    );
    for (const test of listCases(wall).filter(({ name, goal }) => bench.selects(`${name} ${goal}`))) {
      const { name, goal, item, optimum } = test;
      const args = [`--item=${item}x${item}`, goal === "found" ? `--budget=${BUDGET}` : `--goal=${goal}`];
      if (bench.options.effort) args.push(`--effort=${bench.options.effort}`);
      const commands = [["fossil-dig", ...args], ...bench.peers.map((peer) => peerCommand(peer, ...args))];
      for (const [i, command] of commands.entries()) {
        const run = await measure(command, { stdin: test.wall.join("\n") });
        const dig: Dig = JSON.parse(run.stdout);
        const played = replay(test, dig.hits);
        const isOptimal = played[goal] === optimum;
        bench.check(
          goal === "found" ? played.cost <= BUDGET : played.missed === 0,
          `${name}: the plan is invalid`,
        );
        bench.check(dig.cost === played.cost && dig.found === played.found, `${name}: the record is wrong`);
        bench.check(isOptimal || dig.stopped !== "optimal", `${name}: a false proof`);
        const times = [run.wallSeconds.toFixed(2), run.cpuSeconds.toFixed(2)];
        row(
          i === 0 ? "ours" : "peer",
          name,
          goal,
          optimum,
          played[goal],
          bench.target(isOptimal),
          dig.stopped,
          ...times,
        );
      }
    }
  },
} satisfies Benchmark;
