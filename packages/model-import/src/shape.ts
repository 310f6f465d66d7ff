import { InputError } from "@karakuri/core";
import type { UpAxis } from "@karakuri/core/records/model";
import type { Point } from "@karakuri/voxel";

export const MAX_TRIANGLES = 10_000_000;
export const MAX_VOXELS = 100_000_000;

/** What a file holds, in its own units and axes. */
export type Shape = Mesh | Cloud;

interface Habits {
  /** The axis that is up by the format's habit. */
  up: UpAxis;
  /** Something in the file that was left out, for the user to know. */
  note?: string;
}

export interface Mesh extends Habits {
  kind: "mesh";
  /** Nine numbers a triangle: x, y and z of each corner. */
  corners: Float64Array;
}

export type PointVisitor = (x: number, y: number, z: number) => void;

/** Voxels, by their centres, or bare points. */
export interface Cloud extends Habits {
  kind: "cloud";
  forEach(visit: PointVisitor): void;
  /** The side of a voxel, or 0 for points. */
  voxelSize: number;
  /** The least corner of the file's own cube, and its side in voxels, where it has them. */
  corner?: Point;
  resolution?: number;
}

export function checkLimit(count: number, limit: number, things: string, line?: number): void {
  if (count <= limit) return;
  throw new InputError(`there are more ${things} than the limit of ${limit.toLocaleString("en")}`, { line });
}
