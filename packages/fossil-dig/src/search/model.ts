import { InputError } from "@karakuri/core";
import type { Hit } from "@karakuri/core/records/dig";
import type { Cell, Puzzle } from "../puzzle.ts";
import { filledCells, openDepth, targetsOf } from "../score.ts";

const MAX_TARGET_CELLS = 1_000_000;

/** One tool on one cell. */
export interface Move {
  id: number;
  hit: Hit;
  cost: number;
  /** What it adds to the goal: its cost, or 1 when hits are counted. */
  price: number;
  /** The cells that it digs, of those that matter, and the depth it takes from each. */
  cells: number[];
  amounts: number[];
}

/** A puzzle as numbered cells, targets and moves. Targets that no plan can change are left out. */
export interface Model {
  /** How much deeper each cell must go to open. It is 0 for a cell in no target. */
  needs: Int32Array;
  /** The cells of each target, in a sweep along the wall's longer side. One open cell finds it. */
  targets: number[][];
  moves: Move[];
  targetsAt: number[][];
  movesAt: Move[][];
  budget: number;
  /** Hits farther apart than this in x or y never touch the same target. */
  reach: number;
}

function listMoves({ wall, tools, goal }: Puzzle, cellAt: (cell: Cell) => number, needs: Int32Array): Move[] {
  const moves: Move[] = [];
  for (const { name, cost, pattern } of tools) {
    const blows = filledCells(pattern);
    for (let y = 0; y < wall.length; y++) {
      for (let x = 0; x < wall[0].length; x++) {
        const cells: number[] = [];
        const amounts: number[] = [];
        for (const blow of blows) {
          const at = { x: x + blow.x - (pattern[0].length >> 1), y: y + blow.y - (pattern.length >> 1) };
          if (wall[at.y]?.[at.x] === undefined || needs[cellAt(at)] === 0) continue;
          cells.push(cellAt(at));
          amounts.push(blow.value);
        }
        const price = goal === "cost" ? cost : 1;
        if (cells.length > 0)
          moves.push({ id: moves.length, hit: { tool: name, x, y }, cost, price, cells, amounts });
      }
    }
  }
  return moves;
}

function listHiddenTargets(puzzle: Puzzle, cellAt: (cell: Cell) => number, needs: Int32Array): number[][] {
  const targets: number[][] = [];
  let size = 0;
  for (const cells of targetsOf(puzzle)) {
    size += cells.length;
    if (size > MAX_TARGET_CELLS)
      throw new InputError("the placements of the items hold over 1,000,000 cells; give fewer items");
    if (cells.some(({ x, y }) => puzzle.wall[y][x] <= openDepth(puzzle))) continue;
    for (const cell of cells) needs[cellAt(cell)] = puzzle.wall[cell.y][cell.x] - openDepth(puzzle);
    targets.push(cells.map(cellAt).sort((a, b) => a - b));
  }
  return targets.sort((a, b) => a[0] - b[0]);
}

function longestSide(grids: number[][][]): number {
  return Math.max(1, ...grids.flatMap((grid) => [grid.length, grid[0].length]));
}

export function buildModel(puzzle: Puzzle): Model {
  const [width, height] = [puzzle.wall[0].length, puzzle.wall.length];
  // A sweep along the longer side has the shorter front, so a proof meets fewer states.
  const cellAt = ({ x, y }: Cell): number => (width >= height ? x * height + y : y * width + x);
  const needs = new Int32Array(width * height);
  const hidden = listHiddenTargets(puzzle, cellAt, needs);
  const moves = listMoves(puzzle, cellAt, needs);
  const movesAt = Array.from(needs, (): Move[] => []);
  for (const move of moves) for (const cell of move.cells) movesAt[cell].push(move);
  // A tool with a hollow pattern may be unable to dig some cell.
  const targets = hidden
    .map((cells) => cells.filter((cell) => movesAt[cell].length > 0))
    .filter((cells) => cells.length > 0);
  const targetsAt = Array.from(needs, (): number[] => []);
  for (const [target, cells] of targets.entries()) for (const cell of cells) targetsAt[cell].push(target);
  const reach = longestSide(puzzle.tools.map((tool) => tool.pattern)) + longestSide(puzzle.items ?? []) - 2;
  return { needs, targets, moves, targetsAt, movesAt, budget: puzzle.budget ?? Infinity, reach };
}
