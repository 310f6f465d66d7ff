import { GRID_PLACEMENT, type Placement, type Point, toSource, voxelAt, voxelCentre } from "@karakuri/voxel";
import { isOpen, type Pair, type Problem, type Room, wholeCells } from "../problem.ts";
import { resize, roomFor, type Surroundings } from "./pairs.ts";
import type { PointRow } from "./point-table.ts";

/** Voxels stand out from a mesh's surface by up to about this share of their side. */
const SURFACE_DEPTH = 0.9;
const CENTRE_TOLERANCE = 1e-6;

/**
 * A problem whose terminals are given in the units and axes of the model that makes its walls.
 *
 * @param margin Open space to add on every side of the grid, in those units.
 */
export function cablesProblem(rows: PointRow[], surroundings: Surroundings, margin = 0): Problem {
  const given = surroundings.walls?.placement ?? GRID_PLACEMENT;
  const cells = rows.map(({ points: [from, to] }) => ({
    from: voxelAt(given, from),
    to: voxelAt(given, to),
  }));
  const room = withMargin(roomFor(cells, surroundings), wholeCells(margin / given.scale));
  const placement = room.placement ?? GRID_PLACEMENT;
  const pairs = rows.map(({ points, name, line }): Pair => {
    const [from, to] = points.map((point) => voxelAt(placement, point));
    const [movedFrom, movedTo] = points.map(
      (point) => surroundings.walls?.placement && outOfSurface(room, placement, point),
    );
    return { from: movedFrom ?? from, to: movedTo ?? to, name, line, isMoved: Boolean(movedFrom ?? movedTo) };
  });
  return { kind: "cables", ...room, pairs };
}

function withMargin(room: Room, cells: number): Room {
  if (cells === 0) return room;
  const placement = room.placement ?? GRID_PLACEMENT;
  return {
    ...resize(room, room.size.map((side) => side + 2 * cells) as Point, cells),
    placement: { ...placement, origin: toSource(placement, [-cells, -cells, -cells]) },
  };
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
