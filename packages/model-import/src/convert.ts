import type { ModelRecord, UpAxis } from "@karakuri/core/records/model";
import type { Steps } from "@karakuri/runtime";
import { type Model, modelToRecord } from "@karakuri/voxel";
import { type Floating, treatFloating } from "./floating.ts";
import type { Shape } from "./shape.ts";
import { voxeliseCloud } from "./voxelise/cloud.ts";
import { voxeliseMesh } from "./voxelise/mesh.ts";

export interface ConvertOptions {
  /** The side of the cube, 3 to 250. By default 64 for meshes and points; voxels get as much as they need. */
  resolution?: number;
  /** The file's axis that points up. By default z for `.vox`, STL and 3MF, and y for the rest. */
  up?: UpAxis;
  /** Void voxels to leave at the four sides and on top; at least 1, which is the default. */
  margin?: number;
  /** Voxelise a mesh as a shell. */
  surface?: boolean;
  /** What to do with parts that do not reach the floor. By default they are kept. */
  floating?: Floating["action"];
}

export interface Imported {
  model: Model;
  floating?: Floating;
}

export function* convertShape(shape: Shape, options: ConvertOptions, name?: string): Steps<Imported> {
  const { resolution, up = shape.up, margin = 1, surface = false, floating = "keep" } = options;
  const fit = { resolution, up, margin };
  const model =
    shape.kind === "mesh" ? yield* voxeliseMesh(shape, fit, surface) : yield* voxeliseCloud(shape, fit);
  yield 1;
  return { model: { ...model, name }, floating: treatFloating(model, floating) };
}

export function importedToRecord({ model, floating }: Imported): ModelRecord {
  const { runs, ...facts } = modelToRecord(model);
  return { ...facts, floating, runs };
}
