import type { TableOptions } from "@karakuri/table";
import { detectMesh, MESH_FORMATS } from "@karakuri/voxel/mesh";

export const SHAPE_FORMATS = ["vox", "binvox", ...MESH_FORMATS, "xyz"] as const;
export type ShapeFormat = (typeof SHAPE_FORMATS)[number];

export interface ReadOptions extends TableOptions {
  /** Recognised from the content if left out. */
  format?: ShapeFormat;
  /** The frame of an animated `.vox` file, from 0. */
  frame?: number;
}

/** `opening` is the start of the file, decoded as text whether it is or not. */
export function detectShape(opening: string): ShapeFormat {
  if (/^VOX .{1,4}MAIN/s.test(opening)) return "vox";
  if (opening.startsWith("#binvox")) return "binvox";
  return detectMesh(opening) ?? "xyz";
}
