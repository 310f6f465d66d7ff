import { forEachRun, GRID_PLACEMENT, type Model, type Point, toSource, voxelCentre } from "@karakuri/voxel";
import type { Cloud } from "../shape.ts";

/** A model that is ours already, so that it can be turned, shrunk or made buildable. */
export function cloudOfModel(model: Model): Cloud {
  const { resolution, placement = GRID_PLACEMENT } = model;
  const farCorner = toSource(placement, [resolution, resolution, resolution]);
  return {
    kind: "cloud",
    up: placement.up,
    voxelSize: placement.scale,
    corner: farCorner.map((part, axis) => Math.min(part, placement.origin[axis])) as Point,
    resolution,
    forEach(visit): void {
      forEachRun(model, (x, y, start, length) => {
        for (let z = start; z < start + length; z++) {
          const centre = voxelCentre(placement, [x, y, z]);
          visit(centre[0], centre[1], centre[2]);
        }
      });
    },
  };
}
