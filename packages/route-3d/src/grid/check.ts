import type { Point } from "@karakuri/voxel";
import {
  indexOf,
  isInside,
  isOpen,
  type Problem,
  type Rules,
  showCell,
  showPair,
  Violation,
  volumeOf,
} from "../problem/problem.ts";

/** For each pair, the cells of its route from its start to its end, if it has one. */
export type Answer = (Point[] | undefined)[];

/** Finds each route's pair by its ends, which may come in either order. */
export function matchRoutes(problem: Problem, routes: Point[][]): Answer {
  const pairOfEnds = new Map<string, number>();
  for (const [pair, { from, to }] of problem.pairs.entries()) {
    if (!pairOfEnds.has(`${from} ${to}`)) pairOfEnds.set(`${from} ${to}`, pair);
  }
  const answer: Answer = problem.pairs.map(() => undefined);
  for (const [i, cells] of routes.entries()) {
    if (cells.length < 2) throw new Violation(`route ${i + 1} has fewer than two cells`);
    const [first, last] = [cells[0], cells[cells.length - 1]];
    const forwards = pairOfEnds.get(`${first} ${last}`);
    const pair = forwards ?? pairOfEnds.get(`${last} ${first}`);
    if (pair === undefined) {
      const ends = `${showCell(problem, first)} and ${showCell(problem, last)}`;
      throw new Violation(`route ${i + 1} joins ${ends}, which are not a pair`);
    }
    if (answer[pair]) throw new Violation(`route ${i + 1} is a second route for ${nameOf(problem, pair)}`);
    answer[pair] = forwards === undefined ? cells.toReversed() : cells;
  }
  return answer;
}

/**
 * Throws the first rule that the routes break, short of leaving pairs out. It works on plain coordinates, and
 * shares no code with the searches whose answers it checks.
 */
export function checkRoutes(problem: Problem, rules: Rules, answer: Answer): void {
  const { kind, size, pairs } = problem;
  const owners = new Int32Array(volumeOf(size));
  for (const [pair, cells] of answer.entries()) if (cells) claimCells(problem, owners, pair, cells);
  if (rules.all && kind !== "pairs") {
    for (const [pair, { from, to }] of pairs.entries()) {
      const crossed = answer[pair] ? undefined : [from, to].find((end) => isCrossed(problem, owners, end));
      if (!crossed) continue;
      const crosser = nameOf(problem, owners[indexOf(size, crossed)] - 1);
      throw new Violation(
        `${crosser} crosses ${showCell(problem, crossed)}, a terminal of ${nameOf(problem, pair)}`,
      );
    }
  }
  for (const [pair, cells] of answer.entries()) {
    if (cells && kind === "numberlink") checkNoTouching(problem, owners, pair, cells);
    if (cells && rules.clearance > 0) checkClearance(problem, owners, pair, cells, rules.clearance);
  }
}

/** Throws for the first pair that has no route. */
export function checkComplete(problem: Problem, answer: Answer): void {
  const pair = answer.indexOf(undefined);
  if (pair >= 0) throw new Violation(`${nameOf(problem, pair)} is missing`);
}

function nameOf({ kind, pairs }: Problem, pair: number): string {
  return showPair(kind, pair + 1, pairs[pair].name);
}

function claimCells(problem: Problem, owners: Int32Array, pair: number, cells: Point[]): void {
  const { size } = problem;
  const fault = (what: string, cell: Point): Violation =>
    new Violation(`${nameOf(problem, pair)} ${what} ${showCell(problem, cell)}`);
  const { from, to } = problem.pairs[pair];
  if (stepsBetween(cells[0], from) !== 0) throw fault("does not start at", from);
  if (stepsBetween(cells[cells.length - 1], to) !== 0) throw fault("does not end at", to);
  for (const [i, cell] of cells.entries()) {
    if (!isInside(size, cell)) throw fault("leaves the grid at", cell);
    if (!isOpen(problem, cell)) throw fault("enters a wall at", cell);
    if (i > 0 && stepsBetween(cells[i - 1], cell) !== 1) {
      throw fault(`goes in one step from ${showCell(problem, cells[i - 1])} to`, cell);
    }
    const owner = owners[indexOf(size, cell)] - 1;
    if (owner === pair) throw fault("comes twice to", cell);
    if (owner >= 0) throw fault(`meets ${nameOf(problem, owner)} at`, cell);
    owners[indexOf(size, cell)] = pair + 1;
  }
}

/** Whether a route passes through a cell. One that ends there only shares the terminal. */
function isCrossed({ size, pairs }: Problem, owners: Int32Array, cell: Point): boolean {
  const owner = isInside(size, cell) ? pairs[owners[indexOf(size, cell)] - 1] : undefined;
  return owner !== undefined && stepsBetween(owner.from, cell) !== 0 && stepsBetween(owner.to, cell) !== 0;
}

function checkNoTouching(problem: Problem, owners: Int32Array, pair: number, cells: Point[]): void {
  for (const [i, cell] of cells.entries()) {
    const own = neighboursOf(problem.size, cell).filter(
      (near) => owners[indexOf(problem.size, near)] === pair + 1,
    );
    if (own.length > (i === 0 || i === cells.length - 1 ? 1 : 2)) {
      throw new Violation(`${nameOf(problem, pair)} touches itself at ${showCell(problem, cell)}`);
    }
  }
}

function checkClearance(
  problem: Problem,
  owners: Int32Array,
  pair: number,
  cells: Point[],
  clearance: number,
): void {
  const { size, walls } = problem;
  const ends = [cells[0], cells[cells.length - 1]];
  const isByTerminal = (cell: Point): boolean =>
    ends.some((end) => end.every((at, axis) => Math.abs(at - cell[axis]) <= clearance));
  for (const [i, cell] of cells.entries()) {
    const mindsWalls = !isByTerminal(cell);
    const low = cell.map((at) => at - clearance);
    const high = cell.map((at) => at + clearance);
    // The cell before has vouched for all but one face of this cube, unless it was excused from the walls.
    if (i > 0 && !(mindsWalls && isByTerminal(cells[i - 1]))) {
      const axis = cell.findIndex((at, axis) => at !== cells[i - 1][axis]);
      low[axis] = high[axis] = cell[axis] + clearance * (cell[axis] - cells[i - 1][axis]);
    }
    for (let x = Math.max(low[0], 0); x <= Math.min(high[0], size[0] - 1); x++) {
      for (let y = Math.max(low[1], 0); y <= Math.min(high[1], size[1] - 1); y++) {
        for (let z = Math.max(low[2], 0); z <= Math.min(high[2], size[2] - 1); z++) {
          const near = (x * size[1] + y) * size[2] + z;
          const isOther = owners[near] !== 0 && owners[near] !== pair + 1;
          if (!isOther && !(mindsWalls && walls?.[near])) continue;
          const what = isOther ? nameOf(problem, owners[near] - 1) : "a wall";
          const where = showCell(problem, cell);
          throw new Violation(`${nameOf(problem, pair)} is closer than the clearance to ${what} at ${where}`);
        }
      }
    }
  }
}

function stepsBetween(a: Point, b: Point): number {
  return Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) + Math.abs(a[2] - b[2]);
}

export function neighboursOf(size: Point, cell: Point): Point[] {
  const moved = [0, 1, 2].flatMap((axis) => [-1, 1].map((by) => cell.with(axis, cell[axis] + by) as Point));
  return moved.filter((point) => isInside(size, point));
}
