import { Random } from "@karakuri/runtime";
import type { Point } from "@karakuri/voxel";
import { neighboursOf } from "../grid/check.ts";
import { indexOf, isOpen, type Problem, volumeOf } from "../problem/problem.ts";

function cellsOf([sizeX, sizeY, sizeZ]: Point): Point[] {
  return Array.from({ length: sizeX * sizeY * sizeZ }, (_, i) => [
    Math.floor(i / sizeZ / sizeY),
    Math.floor(i / sizeZ) % sizeY,
    i % sizeZ,
  ]);
}

/** Pairs and walls on distinct random cells. */
export function randomProblem(seed: number, size: Point, pairCount: number, wallCount = 0): Problem {
  const cells = cellsOf(size);
  new Random(seed).shuffle(cells);
  const walls = new Uint8Array(volumeOf(size));
  for (const cell of cells.splice(0, wallCount)) walls[indexOf(size, cell)] = 1;
  const pairs = Array.from({ length: pairCount }, (_, i) => ({ from: cells[2 * i], to: cells[2 * i + 1] }));
  return { kind: "pairs", size, walls, pairs };
}

/** Tries every way of routing or leaving out each pair, and gives each answer's routes to `visit`. */
export function forEveryAnswer(problem: Problem, visit: (routes: Point[][]) => void): void {
  const used = new Set<number>();
  const routes: Point[][] = [];
  const extend = (pair: number, cells: Point[], cell: Point): void => {
    const index = indexOf(problem.size, cell);
    if (used.has(index) || !isOpen(problem, cell)) return;
    used.add(index);
    if (index === indexOf(problem.size, problem.pairs[pair].to)) {
      routes.push([...cells, cell]);
      choose(pair + 1);
      routes.pop();
    } else {
      for (const next of neighboursOf(problem.size, cell)) extend(pair, [...cells, cell], next);
    }
    used.delete(index);
  };
  const choose = (pair: number): void => {
    if (pair === problem.pairs.length) {
      visit(routes);
    } else {
      choose(pair + 1);
      extend(pair, [], problem.pairs[pair].from);
    }
  };
  choose(0);
}

/** The steps from the first pair's start to its end by breadth-first search, if there is a way. */
export function shortestSteps(problem: Problem): number | undefined {
  const { size, pairs } = problem;
  const steps = new Map([[indexOf(size, pairs[0].from), 0]]);
  const queue = [pairs[0].from];
  for (const cell of queue) {
    for (const next of neighboursOf(size, cell)) {
      if (!isOpen(problem, next) || steps.has(indexOf(size, next))) continue;
      steps.set(indexOf(size, next), (steps.get(indexOf(size, cell)) ?? 0) + 1);
      queue.push(next);
    }
  }
  return steps.get(indexOf(size, pairs[0].to));
}

/** Cables, each given as six coordinates, among the walls that `isWall` draws. */
export function cablesAmong(size: Point, isWall: (cell: Point) => boolean, cables: number[][]): Problem {
  const walls = Uint8Array.from(cellsOf(size), (cell) => Number(isWall(cell)));
  const pairs = cables.map((ends, i) => ({
    name: String.fromCharCode("a".charCodeAt(0) + i),
    from: ends.slice(0, 3) as Point,
    to: ends.slice(3) as Point,
  }));
  return { kind: "cables", size, walls, pairs };
}
