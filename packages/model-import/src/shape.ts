import type { UpAxis } from "@karakuri/core/records/model";
import type { Point } from "@karakuri/voxel";
import type { Mesh } from "@karakuri/voxel/mesh";

export const MAX_VOXELS = 100_000_000;

/** What a file holds, in its own units and axes. */
export type Shape = Mesh | Cloud;

export type PointVisitor = (x: number, y: number, z: number) => void;

/** Voxels, by their centres, or bare points. */
export interface Cloud {
  kind: "cloud";
  /** The axis that is up by the format's habit. */
  up: UpAxis;
  /** Something in the file that was left out, for the user to know. */
  note?: string;
  forEach(visit: PointVisitor): void;
  /** The side of a voxel, or 0 for points. */
  voxelSize: number;
  /** The least corner of the file's own cube, and its side in voxels, where it has them. */
  corner?: Point;
  resolution?: number;
}
