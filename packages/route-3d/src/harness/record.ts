import type { Route, Routing, Unrouted } from "@karakuri/core/records/routing";
import type { Steps } from "@karakuri/runtime";
import { gridAxes, type Placement, type Point, TURNS, voxelAt } from "@karakuri/voxel";
import { rasteriseSkin, toGridUnits } from "@karakuri/voxel/mesh";
import { type Verdict, wallRuns } from "../grid/record.ts";
import { roundUp } from "../problem/open-space.ts";
import { roundLength } from "../problem/problem.ts";
import type { Lines } from "./check/check.ts";
import { lengthOf, segmentsOf, turnAt } from "./geometry/polyline.ts";
import { AXES, boxOf, longestSide } from "./geometry/vector.ts";
import { type Harness, type HarnessRules, MAX_ARC_TURN } from "./harness.ts";

/** The grid has up to this many cells along its longest side. */
const GRID_SIDE = 160;
/** A smooth cable's bend is a run of points that each turn this much, in radians, and together this much. */
const LEAST_TURN = 0.01;
const LEAST_BEND = 0.09;

/** The record's grid only pictures the walls and the routes. Their `points` are what was routed and checked. */
export function* harnessRecord(
  { name, cables, mesh }: Harness,
  rules: HarnessRules,
  lines: Lines,
  { bound, reasonFor, ...verdict }: Verdict,
): Steps<Routing> {
  const box = boxOf(rules.box.min, rules.box.max, lines.flatMap((line) => line ?? []).flat());
  const { size, placement } = gridRound(box, mesh?.up ?? "y");
  const round = (length: number): number => roundLength(length, placement.scale);
  const routes = lines.flatMap((points, i): Route[] => {
    if (!points) return [];
    const { name, diameter, bendRadius, properties } = cables[i];
    const figures = { length: round(lengthOf(points)), bends: countBends(points), diameter, bendRadius };
    return [{ pair: i + 1, name, ...figures, properties, points, cells: cellsAlong(points, placement) }];
  });
  const unrouted = cables.flatMap((cable, i): Unrouted[] => {
    if (lines[i] || !reasonFor) return [];
    const [from, to] = [cable.from.at, cable.to.at].map((at) => voxelAt(placement, at));
    return [{ pair: i + 1, name: cable.name, from, to, reason: reasonFor(i), properties: cable.properties }];
  });
  const resolution = Math.max(...size);
  const skin = mesh && (yield* rasteriseSkin(toGridUnits(mesh.corners, placement), resolution));
  return {
    type: "routing",
    name,
    kind: "cables",
    size,
    pairs: cables.length,
    score: routes.length,
    bound,
    length: round(routes.reduce((sum, { length = 0 }) => sum + length, 0)),
    bends: routes.reduce((sum, { bends = 0 }) => sum + bends, 0),
    ...verdict,
    ...placement,
    unrouted: reasonFor && unrouted,
    routes,
    walls: wallRuns({ size: [resolution, resolution, resolution], walls: skin?.cells }),
  };
}

/** A grid of round cells, with one to spare on every side of a box. */
function gridRound(
  box: { min: Point; max: Point },
  up: Placement["up"],
): { size: Point; placement: Placement } {
  const scale = roundUp((longestSide(box) || 1) / (GRID_SIDE - 4));
  const first = box.min.map((at) => Math.round(at / scale) - 1);
  const last = box.max.map((at) => Math.round(at / scale) + 1);
  const { axes, signs } = TURNS[up];
  const cornerOf = (axis: number): number =>
    signs[axes.indexOf(axis)] > 0 ? first[axis] - 0.5 : last[axis] + 0.5;
  return {
    size: axes.map((axis) => last[axis] - first[axis] + 1) as Point,
    placement: { scale, origin: AXES.map((axis) => roundLength(cornerOf(axis) * scale, scale)) as Point, up },
  };
}

/** The cells that a line passes through, each a step along one axis from the last. */
function cellsAlong(points: Point[], placement: Placement): Point[] {
  const inCells = (point: Point): number[] => gridAxes(placement).map((coordinate) => coordinate(...point));
  const cells = [voxelAt(placement, points[0])];
  for (const ends of segmentsOf(points)) {
    const [from, to] = ends.map(inCells);
    const goal = voxelAt(placement, ends[1]);
    for (let cell = cells[cells.length - 1]; ; cells.push(cell)) {
      const exitAt = (axis: number): number =>
        (cell[axis] + (goal[axis] > cell[axis] ? 1 : 0) - from[axis]) / (to[axis] - from[axis]);
      const [axis] = AXES.filter((other) => cell[other] !== goal[other]).sort(
        (a, b) => exitAt(a) - exitAt(b),
      );
      if (axis === undefined) break;
      cell = cell.with(axis, cell[axis] + Math.sign(goal[axis] - cell[axis])) as Point;
    }
  }
  return cells;
}

/** Each sharp corner is a bend, and so is each arc. */
function countBends(points: Point[]): number {
  let bends = 0;
  let arc = 0;
  for (let i = 1; i < points.length; i++) {
    const turn = turnAt(points, i);
    const isCorner = turn > MAX_ARC_TURN;
    if (turn < LEAST_TURN || isCorner) {
      bends += Number(arc > LEAST_BEND) + Number(isCorner);
      arc = 0;
    } else arc += turn;
  }
  return bends;
}
