import type { Grid } from "@karakuri/voxel";
import { cubeOffsets, forEachFull } from "./neighbours.ts";

/**
 * Adds the walls, fins and wires that slip between voxel centres. Skin that lies beside a solid block of
 * 2×2×2 is only that block's outside, and adding it would swell the model. All other skin is thin. It is kept,
 * and so is the skin next to it, which seals its joint with the bulk.
 */
export function keepThinParts({ cells, resolution }: Grid, skin: Grid): void {
  const block = cubeOffsets(resolution, 0, 1);
  const startsBlock = new Uint8Array(cells.length);
  forEachFull(cells, (cell) => {
    if (!anyIs(0, cells, cell, block)) startsBlock[cell] = 1;
  });
  const blocksBeside = cubeOffsets(resolution, -2, 1);
  const around = cubeOffsets(resolution, -1, 1);
  forEachFull(skin.cells, (cell) => {
    if (anyIs(1, startsBlock, cell, blocksBeside)) return;
    for (const offset of around) cells[cell + offset] |= skin.cells[cell + offset];
  });
}

function anyIs(value: number, cells: Uint8Array, cell: number, offsets: Int32Array): boolean {
  for (let i = 0; i < offsets.length; i++) if (cells[cell + offsets[i]] === value) return true;
  return false;
}
