import { finish, type Steps } from "@karakuri/runtime";
import { type Box, boundingBox, type Grid, type Point } from "./grid.ts";

/** A rectangle of visible voxel faces, in grid coordinates: the voxel x spans x to x + 1. */
export interface Face {
  /** The unit vector that points out of the model. */
  normal: Point;
  /** Anticlockwise, seen from outside. */
  corners: [Point, Point, Point, Point];
}

/** The faces between two layers, `u` by `v`: 1 where the lower layer's shows, -1 the upper's, else 0. */
interface Slice {
  axis: number;
  level: number;
  box: Box;
  width: number;
  height: number;
  mask: Int8Array;
}

/** Visits the model's surface, with neighbouring faces greedily merged into rectangles. */
export function forEachFace(grid: Grid, visit: (face: Face) => void): void {
  finish(forEachFaceInSteps(grid, visit));
}

export function* forEachFaceInSteps(grid: Grid, visit: (face: Face) => void): Steps<void> {
  const box = boundingBox(grid);
  if (!box) return;
  const extent = (axis: number): number => box.max[axis % 3] - box.min[axis % 3] + 1;
  for (let axis = 0; axis < 3; axis++) {
    const [width, height] = [extent(axis + 1), extent(axis + 2)];
    const mask = new Int8Array(width * height);
    for (let level = box.min[axis]; level <= box.max[axis] + 1; level++) {
      const slice = { axis, level, box, width, height, mask };
      markVisible(grid, slice);
      mergeRectangles(slice, visit);
      yield (axis + (level - box.min[axis]) / extent(axis)) / 3;
    }
  }
}

function markVisible({ resolution, cells }: Grid, { axis, level, box, width, height, mask }: Slice): void {
  const strides = [resolution * resolution, resolution, 1];
  const [uAxis, vAxis] = [(axis + 1) % 3, (axis + 2) % 3];
  const [across, uStride, vStride] = [strides[axis], strides[uAxis], strides[vAxis]];
  const first = level * across + box.min[uAxis] * uStride + box.min[vAxis] * vStride;
  const hasLower = level > 0;
  const hasUpper = level < resolution;
  for (let u = 0, at = 0; u < width; u++) {
    for (let v = 0, i = first + u * uStride; v < height; v++, i += vStride) {
      mask[at++] = (hasLower ? cells[i - across] : 0) - (hasUpper ? cells[i] : 0);
    }
  }
}

function mergeRectangles(slice: Slice, visit: (face: Face) => void): void {
  const { width, height, mask } = slice;
  for (let u = 0; u < width; u++) {
    for (let v = 0; v < height; v++) {
      const side = mask[u * height + v];
      if (side === 0) continue;
      let vEnd = v + 1;
      while (vEnd < height && mask[u * height + vEnd] === side) vEnd++;
      let uEnd = u;
      while (uEnd < width && takeStrip(mask, uEnd * height + v, uEnd * height + vEnd, side)) uEnd++;
      visit(makeFace(slice, side, [u, uEnd], [v, vEnd]));
    }
  }
}

/** Clears a strip of the mask if all of it faces the same way. */
function takeStrip(mask: Int8Array, start: number, end: number, side: number): boolean {
  for (let i = start; i < end; i++) if (mask[i] !== side) return false;
  for (let i = start; i < end; i++) mask[i] = 0;
  return true;
}

function makeFace({ axis, level, box }: Slice, side: number, [u0, u1]: number[], [v0, v1]: number[]): Face {
  const corner = (u: number, v: number): Point => {
    const point: Point = [...box.min];
    point[axis] = level;
    point[(axis + 1) % 3] += u;
    point[(axis + 2) % 3] += v;
    return point;
  };
  const normal: Point = [0, 0, 0];
  normal[axis] = side;
  const [a, b, c, d] = [corner(u0, v0), corner(u1, v0), corner(u1, v1), corner(u0, v1)];
  return { normal, corners: side > 0 ? [a, b, c, d] : [a, d, c, b] };
}
