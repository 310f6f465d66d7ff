import { InputError } from "@karakuri/core";
import {
  cellIndex,
  cellPoint,
  findParts,
  forEachRun,
  type Grid,
  type Point,
  showPoint,
} from "@karakuri/voxel";

/** Throws an `InputError`, naming a voxel at fault, unless bots can fly all around a model and it is grounded. */
export function checkWellFormed(model: Grid): void {
  const last = model.resolution - 1;
  forEachRun(model, (x, y, z, length) => {
    const voxel: Point = [x, y, z === 0 ? 0 : z + length - 1];
    if (x > 0 && z > 0 && Math.max(...voxel) < last) return;
    throw new InputError(
      `voxel ${showPoint(voxel)} is Full and touches the ${y === last ? "top" : "side"} of the cube; ` +
        "expected a free margin of one voxel at the four sides and the top",
    );
  });
  const grounded = groundedPart(model).cells;
  const floating = firstDifference(model.cells, grounded);
  if (floating < 0) return;
  throw new InputError(
    `voxel ${showPoint(cellPoint(model, floating))} floats; ` +
      "expected a chain of Full voxels, face to face, down to y = 0 (model-import --floating can add one)",
  );
}

/** The voxels of a grid that are grounded. */
export function groundedPart(grid: Grid): Grid {
  const { resolution } = grid;
  const { count, labels } = findParts(grid);
  const isGrounded = new Uint8Array(count + 1);
  const cells = new Uint8Array(labels.length);
  forEachRun(grid, (x, y, z) => {
    if (y === 0) isGrounded[labels[cellIndex(grid, x, y, z)]] = 1;
  });
  forEachRun(grid, (x, y, z, length) => {
    const start = cellIndex(grid, x, y, z);
    cells.fill(isGrounded[labels[start]], start, start + length);
  });
  return { resolution, cells };
}

function firstDifference(a: Uint8Array, b: Uint8Array): number {
  return Buffer.compare(a, b) === 0 ? -1 : a.findIndex((value, i) => value !== b[i]);
}
