import { GRID_PLACEMENT, voxelAt } from "@karakuri/voxel";
import { marginFor, withMargin } from "./margin.ts";
import { fitOpenSpace } from "./open-space.ts";
import { roomFor, type Surroundings } from "./pairs.ts";
import { type Pair, type PointRow, type Problem, type Room, wholeCells } from "./problem.ts";
import { describeEitherSide, EITHER_SIDE, outOfSurface } from "./surface.ts";

/** Lengths are in the model's units. */
export interface CableSurroundings extends Surroundings {
  /** Open space to add on every side of the grid. By default there is only what `clearance` calls for. */
  margin?: number;
  clearance?: number;
}

/** A problem whose terminals are given in the units and axes of the model that makes its walls. */
export function cablesProblem(rows: PointRow[], surroundings: CableSurroundings): Problem {
  const { walls, size, margin, clearance = 0 } = surroundings;
  const space = walls || size ? undefined : fitOpenSpace(rows.flatMap(({ points }) => points));
  const given = (walls ?? space)?.placement ?? GRID_PLACEMENT;
  const cells = rows.map(({ points: [from, to] }) => ({
    from: voxelAt(given, from),
    to: voxelAt(given, to),
  }));
  const place = (room: Room): Problem => ({
    kind: "cables",
    ...room,
    pairs: rows.map((row) => placeCable(row, room, walls?.placement !== undefined)),
  });
  const room = space ?? roomFor(cells, surroundings);
  if (margin !== undefined) return place(withMargin(room, wholeCells(margin / given.scale), true));
  const problem = place(room);
  const needed = marginFor(problem, wholeCells(clearance / given.scale));
  return needed > 0 ? place(withMargin(room, needed, false)) : problem;
}

function placeCable({ points, name, line, properties }: PointRow, room: Room, isImported: boolean): Pair {
  const placement = room.placement ?? GRID_PLACEMENT;
  const exits = points.map((point) => (isImported ? outOfSurface(room, placement, point) : undefined));
  const [from, to] = exits.map((exit, end) => (Array.isArray(exit) ? exit : voxelAt(placement, points[end])));
  const doubtful = points[exits.indexOf(EITHER_SIDE)];
  return {
    from,
    to,
    name,
    line,
    properties,
    isMoved: exits.some(Array.isArray),
    flaw: doubtful && describeEitherSide(doubtful),
  };
}
