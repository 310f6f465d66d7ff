import type { Point } from "@karakuri/voxel";
import { cellAt, type Lattice } from "../grid/lattice.ts";

/** The side of a block, in cells. */
export const BLOCK = 5;

/**
 * A coarse map of a large grid. The grid is cut into blocks, and a region is a connected part of one block,
 * so the map keeps every thin wall and every small hole. Regions are numbered from 1.
 */
export interface Regions {
  /** Each cell's region, or 0 if it is barred. */
  ofCell: Int32Array;
  /** Each region's block, counted in blocks. */
  blocks: Point[];
  neighbours: number[][];
}

/** @param barred Not 0 for the cells to leave out. */
export function mapRegions(lattice: Lattice, barred: Uint8Array): Regions {
  const regions: Regions = { ofCell: new Int32Array(barred.length), blocks: [[0, 0, 0]], neighbours: [[]] };
  const [sizeX, sizeY, sizeZ] = lattice.size;
  for (let x = 0; x < sizeX; x += BLOCK) {
    for (let y = 0; y < sizeY; y += BLOCK) {
      for (let z = 0; z < sizeZ; z += BLOCK) mapBlock(lattice, barred, regions, [x, y, z]);
    }
  }
  return regions;
}

function mapBlock(lattice: Lattice, barred: Uint8Array, regions: Regions, corner: Point): void {
  const { ofCell, blocks, neighbours } = regions;
  const [strideX, strideY] = lattice.strides;
  const sides = corner.map((at, axis) => Math.min(BLOCK, lattice.size[axis] - at)) as Point;
  const first = cellAt(lattice, corner);
  const block = corner.map((at) => at / BLOCK) as Point;
  const isClear = isAllOpen(lattice, barred, first, sides);
  let region = 0;
  for (let x = 0; x < sides[0]; x++) {
    for (let y = 0; y < sides[1]; y++) {
      for (let z = 0, cell = first + x * strideX + y * strideY; z < sides[2]; z++, cell++) {
        if (barred[cell] !== 0) continue;
        if (isClear && region !== 0) ofCell[cell] = region;
        if (ofCell[cell] === 0) {
          region = blocks.push(block) - 1;
          neighbours.push([]);
          ofCell[cell] = region;
          if (!isClear) flood(lattice, barred, ofCell, first, sides, [x, y, z]);
        }
        // The blocks on the low sides are mapped already.
        if (x === 0 && corner[0] > 0) link(neighbours, ofCell[cell], ofCell[cell - strideX]);
        if (y === 0 && corner[1] > 0) link(neighbours, ofCell[cell], ofCell[cell - strideY]);
        if (z === 0 && corner[2] > 0) link(neighbours, ofCell[cell], ofCell[cell - 1]);
      }
    }
  }
}

function isAllOpen({ strides }: Lattice, barred: Uint8Array, first: number, sides: Point): boolean {
  for (let x = 0; x < sides[0]; x++) {
    for (let y = 0; y < sides[1]; y++) {
      const row = first + x * strides[0] + y * strides[1];
      for (let z = 0; z < sides[2]; z++) if (barred[row + z] !== 0) return false;
    }
  }
  return true;
}

/** Spreads the region of the cell at `seed`, counted from the block's `first` cell, through the block. */
function flood(
  { strides }: Lattice,
  barred: Uint8Array,
  ofCell: Int32Array,
  first: number,
  sides: Point,
  seed: Point,
): void {
  const region = ofCell[first + seed[0] * strides[0] + seed[1] * strides[1] + seed[2]];
  const stack = [...seed];
  const reach = (x: number, y: number, z: number): void => {
    if (x < 0 || y < 0 || z < 0 || x >= sides[0] || y >= sides[1] || z >= sides[2]) return;
    const cell = first + x * strides[0] + y * strides[1] + z;
    if (barred[cell] !== 0 || ofCell[cell] !== 0) return;
    ofCell[cell] = region;
    stack.push(x, y, z);
  };
  for (let i = 0; i < stack.length; i += 3) {
    for (let change = -1; change <= 1; change += 2) {
      reach(stack[i] + change, stack[i + 1], stack[i + 2]);
      reach(stack[i], stack[i + 1] + change, stack[i + 2]);
      reach(stack[i], stack[i + 1], stack[i + 2] + change);
    }
  }
}

function link(neighbours: number[][], a: number, b: number): void {
  if (b === 0 || neighbours[a].includes(b)) return;
  neighbours[a].push(b);
  neighbours[b].push(a);
}
