import { GRID_PLACEMENT, type Placement, type Point, voxelAt, voxelCentre } from "@karakuri/voxel";
import { isOpen, type Pair, type Problem, type Room, wholeCells } from "../problem.ts";
import { marginFor, withMargin } from "./margin.ts";
import { fitOpenSpace } from "./open-space.ts";
import { roomFor, type Surroundings } from "./pairs.ts";
import type { PointRow } from "./point-table.ts";

/** Voxels stand out from a mesh's surface by up to about this share of their side. */
const SURFACE_DEPTH = 0.9;
const CENTRE_TOLERANCE = 1e-6;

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

function placeCable({ points, name, line }: PointRow, room: Room, isImported: boolean): Pair {
  const placement = room.placement ?? GRID_PLACEMENT;
  const moved = points.map((point) => (isImported ? outOfSurface(room, placement, point) : undefined));
  const [from, to] = points.map((point, end) => moved[end] ?? voxelAt(placement, point));
  return { from, to, name, line, isMoved: moved.some(Boolean) };
}

/**
 * A connector sits on a part's surface, and so as often as not in its outermost voxel. This gives the nearest
 * open cell for such a point. The very centre of a voxel is taken to mean that voxel.
 */
function outOfSurface(room: Room, placement: Placement, point: Point): Point | undefined {
  const cell = voxelAt(placement, point);
  const offsetsTo = (other: Point): number[] =>
    voxelCentre(placement, other).map((at, axis) => Math.abs(at - point[axis]) / placement.scale);
  if (isOpen(room, cell) || Math.hypot(...offsetsTo(cell)) < CENTRE_TOLERANCE) return undefined;
  const shifts = [0, -1, 1];
  const [nearest] = shifts
    .flatMap((x) => shifts.flatMap((y) => shifts.map((z): Point => [cell[0] + x, cell[1] + y, cell[2] + z])))
    .filter((near) => isOpen(room, near))
    .map((near) => ({
      near,
      depth: Math.hypot(...offsetsTo(near).map((offset) => Math.max(0, offset - 0.5))),
    }))
    .filter(({ depth }) => depth < SURFACE_DEPTH)
    .sort((a, b) => a.depth - b.depth);
  return nearest?.near;
}
