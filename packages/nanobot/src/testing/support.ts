import { emptyGrid, fillBox, type Point } from "@karakuri/voxel";
import fc from "fast-check";
import type { Draw } from "./random-runs.ts";

export const anyDraw = fc.infiniteStream(fc.noBias(fc.nat()), { noHistory: true }).map(
  (stream): Draw =>
    (limit) =>
      stream.next().value % limit,
);

/** A grid from voxels written as `x,y,z`. */
export function gridOf(resolution: number, keys: Iterable<string>) {
  const grid = emptyGrid(resolution);
  for (const key of keys) {
    const point = key.split(",").map(Number) as Point;
    fillBox(grid, { min: point, max: point });
  }
  return grid;
}
