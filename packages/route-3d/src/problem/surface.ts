import { type Placement, type Point, voxelAt, voxelCentre } from "@karakuri/voxel";
import { isInside, isOpen, type Room } from "./problem.ts";

/** Voxels stand out from a mesh's surface by up to about this share of their side. */
const SURFACE_DEPTH = 0.9;
const TOLERANCE = 1e-6;
/** Two open cells are on one side of a wall if a way joins them within this many cells of the terminal. */
const SIDE_REACH = 2;

const SHIFTS = [0, -1, 1];
const AROUND = SHIFTS.flatMap((x) => SHIFTS.flatMap((y) => SHIFTS.map((z): Point => [x, y, z])));
const FACES = AROUND.filter((shift) => Math.hypot(...shift) === 1);

export const EITHER_SIDE = "either side";

const shifted = (cell: Point, shift: Point, times = 1): Point =>
  cell.map((at, axis) => at + times * shift[axis]) as Point;

/**
 * A connector sits on a part's surface, and so as often as not in its outermost voxel. This gives the nearest
 * open cell for such a point, unless the wall is so thin that the point could be on either face of it. The very
 * centre of a voxel is taken to mean that voxel.
 */
export function outOfSurface(
  room: Room,
  placement: Placement,
  point: Point,
): Point | typeof EITHER_SIDE | undefined {
  const cell = voxelAt(placement, point);
  const offsetsTo = (other: Point): number[] =>
    voxelCentre(placement, other).map((at, axis) => Math.abs(at - point[axis]) / placement.scale);
  if (isOpen(room, cell) || Math.hypot(...offsetsTo(cell)) < TOLERANCE) return undefined;
  const [nearest] = AROUND.map((shift) => shifted(cell, shift))
    .filter((near) => isOpen(room, near))
    .map((near) => ({
      near,
      depth: Math.hypot(...offsetsTo(near).map((offset) => Math.max(0, offset - 0.5))),
    }))
    .sort((a, b) => a.depth - b.depth);
  if (!nearest) return undefined;
  // A point on the voxel's face has all of the wall behind it.
  if (nearest.depth > TOLERANCE && isInside(room.size, cell) && hasTwoSides(room, cell)) return EITHER_SIDE;
  return nearest.depth < SURFACE_DEPTH ? nearest.near : undefined;
}

/** Whether a wall's voxel parts the open cells round it. Beyond the grid all is open. */
function hasTwoSides(room: Room, cell: Point): boolean {
  const isFree = (near: Point): boolean => !isInside(room.size, near) || isOpen(room, near);
  if (FACES.some((shift) => isFree(shifted(cell, shift)) && isFree(shifted(cell, shift, -1)))) return true;
  const around = AROUND.map((shift) => shifted(cell, shift)).filter(isFree);
  const reached = new Map([[`${around[0]}`, around[0]]]);
  for (const from of reached.values()) {
    for (const next of FACES.map((shift) => shifted(from, shift))) {
      const isNear = next.every((at, axis) => Math.abs(at - cell[axis]) <= SIDE_REACH);
      if (isNear && isFree(next)) reached.set(`${next}`, next);
    }
  }
  return around.some((near) => !reached.has(`${near}`));
}

export function describeEitherSide(point: Point): string {
  return `its terminal (${point}) is in a wall too thin for voxels to tell its side; give --walls the mesh itself`;
}
