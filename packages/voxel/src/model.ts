import { InputError } from "@karakuri/core";
import type { ModelRecord } from "@karakuri/core/records/model";
import { cellIndex, emptyGrid, forEachRun, type Grid } from "./grid.ts";
import { GRID_PLACEMENT, type Placement } from "./placement.ts";

/** A grid, and what is known of where it came from. */
export interface Model extends Grid {
  name?: string;
  placement?: Placement;
}

export function modelToRecord(model: Model): ModelRecord & { count: number } {
  const runs: ModelRecord["runs"] = [];
  let count = 0;
  forEachRun(model, (x, y, z, length) => {
    runs.push([x, y, z, length]);
    count += length;
  });
  return { type: "model", name: model.name, resolution: model.resolution, count, ...model.placement, runs };
}

/** Runs may come in any order, and may overlap. */
export function modelFromRecord(record: ModelRecord): Model {
  const { name, resolution, runs } = record;
  const grid = emptyGrid(resolution);
  for (const [i, [x, y, z, length]] of runs.entries()) {
    if (Math.max(x, y, z + length - 1) >= resolution) {
      throw new InputError(
        `model record: runs.${i} is [${runs[i]}]; expected every voxel within 0 to ${resolution - 1}`,
      );
    }
    const start = cellIndex(grid, x, y, z);
    grid.cells.fill(1, start, start + length);
  }
  return { ...grid, name, placement: placementOf(record) };
}

function placementOf({ scale, origin, up }: ModelRecord): Placement | undefined {
  if (scale === undefined && origin === undefined && up === undefined) return undefined;
  return { scale: scale ?? GRID_PLACEMENT.scale, origin: origin ?? [0, 0, 0], up: up ?? GRID_PLACEMENT.up };
}
