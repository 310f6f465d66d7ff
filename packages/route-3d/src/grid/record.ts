import type { Route, Routing, Unrouted } from "@karakuri/core/records/routing";
import type { Placement, Point } from "@karakuri/voxel";
import {
  indexOf,
  MIN_PARALLEL_CELLS,
  PARALLEL_CELLS_PER_POINT,
  type Pair,
  type Problem,
  type Room,
  roundLength,
  volumeOf,
} from "../problem/problem.ts";
import { type Answer, neighboursOf } from "./check.ts";

const COST_DECIMALS = 2;

/** What is known of an answer beside its routes. */
export interface Verdict extends Pick<Routing, "bound" | "stopped" | "valid" | "fault"> {
  /** For cables, and where every pair is required: why each that is left over has no route. */
  reasonFor?: (pair: number) => string;
}

export function toRecord(
  problem: Problem,
  answer: Answer,
  { bound, reasonFor, ...verdict }: Verdict,
): Routing {
  const { kind, name, size, pairs, placement } = problem;
  const scale = placement?.scale ?? 1;
  const routes = answer.flatMap((cells, i) => (cells ? [routeOf(i + 1, pairs[i], cells, scale)] : []));
  const steps = routes.reduce((sum, { cells }) => sum + cells.length - 1, 0);
  const bends = routes.reduce((sum, route) => sum + (route.bends ?? 0), 0);
  const hasCost = kind === "numberlink" && routes.length === pairs.length;
  return {
    type: "routing",
    name,
    kind,
    size,
    pairs: pairs.length,
    score: routes.length,
    bound,
    length: roundLength(steps * scale, scale),
    bends,
    cost: hasCost ? numberlinkCost(size, routes, steps + routes.length + bends) : undefined,
    ...verdict,
    ...placement,
    unrouted: reasonFor && leftOver(problem, answer, reasonFor),
    routes,
    walls: wallRuns(problem),
  };
}

function routeOf(pair: number, { name, properties }: Pair, cells: Point[], scale: number): Route {
  return {
    pair,
    name,
    length: roundLength((cells.length - 1) * scale, scale),
    bends: cornersOf(cells).length - 2,
    properties,
    cells,
  };
}

function leftOver({ pairs }: Problem, answer: Answer, reasonFor: (pair: number) => string): Unrouted[] {
  return pairs.flatMap(({ name, from, to, properties }, i) =>
    answer[i] ? [] : [{ pair: i + 1, name, from, to, reason: reasonFor(i), properties }],
  );
}

/** A route's ends and the cells where it bends. */
export function cornersOf(cells: Point[]): Point[] {
  const isStraight = (cell: Point, i: number): boolean =>
    cell.every((at, axis) => cells[i + 1][axis] - at === at - cells[i - 1][axis]);
  return cells.filter((cell, i) => i === 0 || i === cells.length - 1 || !isStraight(cell, i));
}

/** As the 2018 contest's checker counts it: of two lines, the later one's cells beside the earlier in a layer. */
function numberlinkCost(size: Point, routes: Route[], cellsAndBends: number): number {
  const owners = new Int32Array(volumeOf(size));
  let parallel = 0;
  for (const { pair, cells } of routes) {
    const counts = new Map<number, number>();
    for (const cell of cells) {
      const inLayer = neighboursOf(size, cell).filter((near) => near[2] === cell[2]);
      for (const other of new Set(inLayer.map((near) => owners[indexOf(size, near)]))) {
        if (other !== 0) counts.set(other, (counts.get(other) ?? 0) + 1);
      }
    }
    for (const count of counts.values()) if (count >= MIN_PARALLEL_CELLS) parallel += count;
    for (const cell of cells) owners[indexOf(size, cell)] = pair;
  }
  return Number((cellsAndBends + parallel / PARALLEL_CELLS_PER_POINT).toFixed(COST_DECIMALS));
}

export function wallRuns({ size: [sizeX, sizeY, sizeZ], walls }: Room): Routing["walls"] {
  if (!walls) return undefined;
  const runs: NonNullable<Routing["walls"]> = [];
  for (let row = 0; row < sizeX * sizeY; row++) {
    for (let z = 0; z < sizeZ; z++) {
      const start = z;
      while (z < sizeZ && walls[row * sizeZ + z] !== 0) z++;
      if (z > start) runs.push([Math.floor(row / sizeY), row % sizeY, start, z - start]);
    }
  }
  return runs;
}

export function placementOf({ scale, origin, up }: Routing): Placement | undefined {
  return scale && origin && up ? { scale, origin, up } : undefined;
}
