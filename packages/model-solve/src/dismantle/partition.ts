import type { Box } from "@karakuri/voxel";
import FlatQueue from "flatqueue";
import { DeadEnd, type Meter } from "../meter.ts";
import { MAX_SIDE, spanning } from "../space/box.ts";
import { CellSet } from "../space/cell-set.ts";
import type { Lattice } from "../space/lattice.ts";

/** What each kind of box costs, in about the steps that it takes from all its bots together. */
export interface Costs {
  voxel: number;
  line: number;
  plane: number;
  solid: number;
}

/** More corners than this for each box that is allowed show early that there will be too many. */
const SEEDS_PER_BOX = 3;
/** A seed whose yield has dropped, but only to this share of the next in line, is used without queueing again. */
const GOOD_ENOUGH = 0.95;
const WORK_PER_SURVEY = 40;
const WORK_PER_ROW = 4;

/**
 * Splits the `wanted` cells into boxes, at a low total cost, by the lazy greedy method: take the box that yields
 * most voxels for its cost. Boxes grow only from *seeds*, the corners of what is left.
 */
export function partition(
  lattice: Lattice,
  wanted: Uint8Array,
  costs: Costs,
  mostBoxes: number,
  meter: Meter,
): Box[] {
  const left = new CellSet(wanted);
  const surveyor = new Surveyor(lattice, left, costs, meter);
  const seeds = new FlatQueue<number>();
  const offer = (cell: number): void => {
    if (left.has(cell) && surveyor.isCorner(cell)) seeds.push(cell, -surveyor.survey(cell));
    if (seeds.length > SEEDS_PER_BOX * mostBoxes) throw new DeadEnd("the model has too many corners");
  };
  for (let cell = 0; cell < wanted.length; cell++) if (wanted[cell]) offer(cell);
  meter.spend(wanted.length);
  const boxes: Box[] = [];
  for (let seed = seeds.pop(); seed !== undefined; seed = seeds.pop()) {
    if (!left.has(seed)) continue;
    const boxYield = surveyor.survey(seed);
    if (boxYield < -GOOD_ENOUGH * (seeds.peekValue() ?? 0)) {
      seeds.push(seed, -boxYield);
      continue;
    }
    const box = spanning(lattice.point(seed), lattice.point(surveyor.farCorner));
    if (boxes.push(box) > mostBoxes) throw new DeadEnd("the model falls into too many boxes");
    lattice.forEachCell(box, (cell) => left.delete(cell));
    lattice.forEachAround(box, offer);
  }
  return boxes;
}

class Surveyor {
  /** Of the best box in the last survey, the corner opposite the seed. */
  farCorner = 0;
  /** By dimension. */
  private readonly costs: Float64Array;
  private readonly depths = new Int32Array(MAX_SIDE);

  constructor(
    private readonly lattice: Lattice,
    private readonly left: CellSet,
    { voxel, line, plane, solid }: Costs,
    private readonly meter: Meter,
  ) {
    this.costs = Float64Array.of(voxel, line, plane, solid);
  }

  isCorner(cell: number): boolean {
    const { left } = this;
    const { strides } = this.lattice;
    for (let axis = 0; axis < 3; axis++)
      if (left.has(cell - strides[axis]) && left.has(cell + strides[axis])) return false;
    return true;
  }

  /** The best yield of any box with a corner at a seed. */
  survey(seed: number): number {
    const { left, depths, costs } = this;
    const [dx, dy, dz] = this.lattice.strides.map((stride) => (left.has(seed + stride) ? stride : -stride));
    let best = 0;
    let work = WORK_PER_SURVEY;
    depths.fill(MAX_SIDE);
    for (let i = 0; i < MAX_SIDE && left.has(seed + i * dx); i++) {
      // A box that is wider or taller can be no deeper.
      for (let j = 0, depth = MAX_SIDE; j < MAX_SIDE; j++) {
        const row = seed + i * dx + j * dy;
        depth = Math.min(depth, depths[j], left.run(row, dz));
        depths[j] = depth;
        work += WORK_PER_ROW;
        if (depth === 0) break;
        const flat = Number(i > 0) + Number(j > 0);
        const useDepth = depth * costs[flat] > costs[flat + 1];
        const boxYield = (i + 1) * (j + 1) * (useDepth ? depth / costs[flat + 1] : 1 / costs[flat]);
        if (boxYield <= best) continue;
        best = boxYield;
        this.farCorner = useDepth ? row + (depth - 1) * dz : row;
      }
    }
    this.meter.spend(work);
    return best;
  }
}
