import { InputError } from "@karakuri/core";
import type { Steps } from "@karakuri/runtime";
import { cellIndex, emptyGrid, gridAxes, type Model } from "@karakuri/voxel";
import { type FitOptions, fitByScaling, fitVoxels, measure, ownFrame } from "../fit.ts";
import type { Cloud } from "../shape.ts";

/** Fills each voxel that holds one of the cloud's points. */
export function* voxeliseCloud(cloud: Cloud, options: FitOptions): Steps<Model> {
  const bounds = measure(cloud.forEach, cloud.voxelSize);
  if (!bounds) return emptyModel(cloud, options);
  yield 0.5;
  const { resolution, placement } =
    cloud.voxelSize > 0 ? fitVoxels(cloud, bounds, options) : fitByScaling(bounds, options);
  const grid = emptyGrid(resolution);
  const [gridX, gridY, gridZ] = gridAxes(placement);
  const { margin } = options;
  // Points on the far faces of the box belong to the last voxel inside it.
  const cell = (coordinate: number, least: number): number =>
    Math.max(least, Math.min(resolution - 1 - margin, Math.floor(coordinate)));
  cloud.forEach((x, y, z) => {
    grid.cells[
      cellIndex(grid, cell(gridX(x, y, z), margin), cell(gridY(x, y, z), 0), cell(gridZ(x, y, z), margin))
    ] = 1;
  });
  return { ...grid, placement };
}

function emptyModel(cloud: Cloud, options: FitOptions): Model {
  const frame = ownFrame(cloud, options);
  if (!frame) throw new InputError("no voxel shows in the file; expected a model");
  return { ...emptyGrid(frame.resolution), placement: frame.placement };
}
