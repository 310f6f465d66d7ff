import type { UpAxis } from "@karakuri/core/records/model";
import type { Point } from "./grid.ts";

/** How a grid sits in the space of the file that it was imported from: its "source". */
export interface Placement {
  /** The side of a voxel, in source units. */
  scale: number;
  /** The grid's corner (0,0,0), in source units and axes. */
  origin: Point;
  /** The source axis that became the grid's y. */
  up: UpAxis;
}

/** For a model that was never imported: the source point (x,y,z) is the centre of the voxel (x,y,z). */
export const GRID_PLACEMENT: Placement = { scale: 1, origin: [-0.5, -0.5, -0.5], up: "y" };

/** Grid axis `i` runs along source axis `axes[i]`, in direction `signs[i]`. */
export interface Turn {
  axes: Point;
  signs: Point;
}

/** All are rotations, so that no model is mirrored. */
export const TURNS: Record<UpAxis, Turn> = {
  x: { axes: [1, 0, 2], signs: [-1, 1, 1] },
  y: { axes: [0, 1, 2], signs: [1, 1, 1] },
  z: { axes: [0, 2, 1], signs: [1, 1, -1] },
  "-x": { axes: [1, 0, 2], signs: [1, -1, 1] },
  "-y": { axes: [0, 1, 2], signs: [1, -1, -1] },
  "-z": { axes: [0, 2, 1], signs: [1, -1, 1] },
};

/** Decimal coordinates on the face between two voxels must not fall either way by rounding noise. */
const FACE_TOLERANCE = 1e-9;

/** The voxel that holds a source point. It may lie outside the cube. */
export function voxelAt({ scale, origin, up }: Placement, point: Readonly<Point>): Point {
  const { axes, signs } = TURNS[up];
  const along = (i: number): number => {
    const cell = Math.floor((point[axes[i]] - origin[axes[i]]) / scale + FACE_TOLERANCE);
    return signs[i] > 0 ? cell : -1 - cell;
  };
  return [along(0), along(1), along(2)];
}

/** The source point at grid coordinates, in which the voxel x spans x to x + 1. */
export function toSource({ scale, origin, up }: Placement, point: Readonly<Point>): Point {
  const { axes, signs } = TURNS[up];
  const source: Point = [...origin];
  for (let i = 0; i < 3; i++) source[axes[i]] += signs[i] * point[i] * scale;
  return source;
}

/** The source point at the centre of a voxel. */
export function voxelCentre(placement: Placement, [x, y, z]: Readonly<Point>): Point {
  return toSource(placement, [x + 0.5, y + 0.5, z + 0.5]);
}

/** A function for each axis of the grid, from a file's point to that coordinate in voxels. */
export function gridAxes({ scale, origin, up }: Placement): ((x: number, y: number, z: number) => number)[] {
  const { axes, signs } = TURNS[up];
  return axes.map((axis, i) => {
    const [start, unit] = [origin[axis], signs[i] * scale];
    return (x, y, z) => ((axis === 0 ? x : axis === 1 ? y : z) - start) / unit;
  });
}
