import { counted } from "@karakuri/core";
import type { ModelRecord } from "@karakuri/core/records/model";
import { cellIndex, findParts, forEachRun, type Grid, type Parts } from "@karakuri/voxel";

export type Floating = NonNullable<ModelRecord["floating"]>;
export const FLOATING_ACTIONS = ["keep", "drop", "support"] as const;

/** Finds the parts that do not reach the floor, and drops or props them if asked. */
export function treatFloating(grid: Grid, action: Floating["action"]): Floating | undefined {
  const parts = findParts(grid);
  const lowest = findLowest(grid, parts);
  const floats = (part: number): boolean => Math.floor(lowest[part] / grid.resolution) % grid.resolution > 0;
  let voxels = 0;
  forEachRun(grid, (x, y, z, length) => {
    const start = cellIndex(grid, x, y, z);
    if (!floats(parts.labels[start])) return;
    voxels += length;
    if (action === "drop") grid.cells.fill(0, start, start + length);
  });
  const feet = lowest.filter((_, part) => floats(part));
  if (action === "support") for (const foot of feet) prop(grid, foot);
  return feet.length > 0 ? { parts: feet.length, voxels, action } : undefined;
}

/** For each part, a cell in its lowest layer: the middle of the longest run there. */
function findLowest(grid: Grid, { count, labels }: Parts): Int32Array {
  const lowest = new Int32Array(count + 1);
  const ranks = new Float64Array(count + 1).fill(Infinity);
  forEachRun(grid, (x, y, z, length) => {
    const cell = cellIndex(grid, x, y, z + (length >> 1));
    const rank = y * grid.resolution - length;
    if (rank >= ranks[labels[cell]]) return;
    ranks[labels[cell]] = rank;
    lowest[labels[cell]] = cell;
  });
  return lowest;
}

/** A column down to the floor or to a lower part, which in its turn is grounded or gets a column. */
function prop({ cells, resolution }: Grid, foot: number): void {
  const height = Math.floor(foot / resolution) % resolution;
  for (let drop = 1; drop <= height && cells[foot - drop * resolution] === 0; drop++)
    cells[foot - drop * resolution] = 1;
}

export function describeFloating({ parts, voxels, action }: Floating): string {
  const found = `${counted(parts, "floating part")} (${counted(voxels, "voxel")})`;
  if (action === "keep") return `kept ${found}; --floating drop or support makes the model buildable`;
  return `${action === "drop" ? "dropped" : "propped up"} ${found}`;
}
