import { Random } from "@karakuri/runtime";
import { type Box, cellIndex, emptyGrid, fillBox, type Grid, type Point } from "@karakuri/voxel";
import { groundedPart } from "../well-formed.ts";

/** A grid made by filling (1) and voiding (0) boxes in turn. */
export function modelOf(resolution: number, ...edits: [value: 0 | 1, min: Point, max: Point][]): Grid {
  const grid = emptyGrid(resolution);
  for (const [value, min, max] of edits) fillBox(grid, { min, max }, value);
  return grid;
}

/** The grounded part of the voxels, within the margins, that pass a test. */
export function modelWhere(resolution: number, isFull: (x: number, y: number, z: number) => boolean): Grid {
  const grid = emptyGrid(resolution);
  for (let x = 1; x < resolution - 1; x++) {
    for (let y = 0; y < resolution - 1; y++) {
      for (let z = 1; z < resolution - 1; z++) grid.cells[cellIndex(grid, x, y, z)] = Number(isFull(x, y, z));
    }
  }
  return groundedPart(grid);
}

/** A well-formed model: noise, which is all hollows and hanging parts, or boxes added and carved at random. */
export function randomModel(resolution: number, seed: number): Grid {
  const random = new Random(seed);
  if (random.below(3) === 0) {
    const density = 0.3 + 0.65 * random.float();
    return modelWhere(resolution, () => random.float() < density);
  }
  const grid = emptyGrid(resolution);
  for (let edits = 1 + random.below(30); edits > 0; edits--) {
    fillBox(grid, randomBox(resolution, random), random.below(3) === 0 ? 0 : 1);
  }
  return modelWhere(resolution, (x, y, z) => grid.cells[cellIndex(grid, x, y, z)] === 1);
}

function randomBox(resolution: number, random: Random): Box {
  const min = [0, 1, 2].map(() => Math.floor(resolution * random.float() * random.float())) as Point;
  return { min, max: min.map((low) => low + random.below(resolution - low)) as Point };
}
