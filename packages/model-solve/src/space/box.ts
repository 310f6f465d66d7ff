import { MAX_FAR } from "@karakuri/nanobot";
import type { Box, Point } from "@karakuri/voxel";

export const AXES = [0, 1, 2] as const;

/** The longest side of a box that one command can fill or void. */
export const MAX_SIDE = MAX_FAR + 1;

/** 0 for a voxel, 1 for a line, 2 for a plane and 3 for a solid. It takes 2 to this power bots. */
export function dimension({ min, max }: Box): number {
  return Number(min[0] < max[0]) + Number(min[1] < max[1]) + Number(min[2] < max[2]);
}

export function sideOf({ min, max }: Box, axis: number): number {
  return max[axis] - min[axis] + 1;
}

export function volume(box: Box): number {
  return sideOf(box, 0) * sideOf(box, 1) * sideOf(box, 2);
}

export function contains({ min, max }: Box, [x, y, z]: Point): boolean {
  return x >= min[0] && x <= max[0] && y >= min[1] && y <= max[1] && z >= min[2] && z <= max[2];
}

/** The fewest steps from a voxel of one box to a voxel of the other: 0 if they overlap, 1 if they abut. */
export function gap(a: Box, b: Box): number {
  let steps = 0;
  for (let axis = 0; axis < 3; axis++) {
    steps += Math.max(0, a.min[axis] - b.max[axis], b.min[axis] - a.max[axis]);
  }
  return steps;
}

export function grow({ min, max }: Box, by: number): Box {
  return { min: [min[0] - by, min[1] - by, min[2] - by], max: [max[0] + by, max[1] + by, max[2] + by] };
}

/** Stretches a box, in place, to hold a coordinate along an axis. */
export function widen({ min, max }: Box, axis: number, value: number): void {
  if (value < min[axis]) min[axis] = value;
  if (value > max[axis]) max[axis] = value;
}

export function spanning(a: Point, b: Point): Box {
  return {
    min: [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.min(a[2], b[2])],
    max: [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.max(a[2], b[2])],
  };
}

/** The part of a box from `low` to `high` along an axis. */
export function slice({ min, max }: Box, axis: number, low: number, high: number): Box {
  const part: Box = { min: [min[0], min[1], min[2]], max: [max[0], max[1], max[2]] };
  part.min[axis] = low;
  part.max[axis] = high;
  return part;
}

/** The two parts of a box that lie up to, and beyond, the layer `last` along an axis. */
export function cutAfter(box: Box, axis: number, last: number): Box[] {
  return [slice(box, axis, box.min[axis], last), slice(box, axis, last + 1, box.max[axis])];
}

/** Cuts a box of more than one voxel across its longest side. */
export function halves(box: Box): Box[] {
  const axis = AXES.reduce((a, b) => (sideOf(box, b) > sideOf(box, a) ? b : a));
  return cutAfter(box, axis, (box.min[axis] + box.max[axis]) >> 1);
}

/** The different corners, ordered so that the first lies opposite the last, and so on inwards. */
export function cornersOf({ min, max }: Box): Point[] {
  const corners: Point[] = [];
  for (let x = min[0]; x <= max[0]; x += max[0] - min[0] || 1) {
    for (let y = min[1]; y <= max[1]; y += max[1] - min[1] || 1) {
      for (let z = min[2]; z <= max[2]; z += max[2] - min[2] || 1) corners.push([x, y, z]);
    }
  }
  return corners;
}
