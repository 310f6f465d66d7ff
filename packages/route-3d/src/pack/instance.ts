import { type Lattice, labelComponents, manhattan, type Terminals } from "../grid/lattice.ts";
import { BLOCKED, PathFinder } from "./path-finder.ts";

/** Distances round walls are measured if pairs × cells, the most that it could take, is below this. */
const MAX_MEASURING_WORK = 20_000_000;

/** A packing problem with what can be known of it before any search. Plain data, for workers. */
export interface Instance extends Terminals {
  readonly lattice: Lattice;
  /** For each pair, the fewest cells that its route can have, or a lower bound on that. */
  readonly leastCells: Int32Array;
  /** The pairs whose terminals no wall parts, shortest first. */
  readonly order: Int32Array;
  /** How many of them fit in the open cells, taken in that order. No answer has more routes. */
  readonly volumeBound: number;
  /** The cells that all of them need, as a share of the open cells. */
  readonly demand: number;
}

export function makeInstance(lattice: Lattice, { from, to }: Terminals): Instance {
  const leastCells = from.map((cell, pair) => manhattan(lattice, cell, to[pair]) + 1);
  let order = from.map((_, pair) => pair);
  const [sizeX, sizeY, sizeZ] = lattice.size;
  if (lattice.openCells < sizeX * sizeY * sizeZ) {
    const labels = labelComponents(lattice);
    order = order.filter((pair) => labels[from[pair]] === labels[to[pair]]);
    if (order.length * lattice.openCells < MAX_MEASURING_WORK) {
      const finder = new PathFinder(lattice, 0);
      finder.setOpenCells(1);
      for (const pair of order) leastCells[pair] = finder.find(from[pair], to[pair], BLOCKED, 1, BLOCKED);
    }
  }
  order.sort((a, b) => leastCells[a] - leastCells[b] || a - b);
  let volumeBound = 0;
  for (let room = lattice.openCells; volumeBound < order.length; volumeBound++) {
    room -= leastCells[order[volumeBound]];
    if (room < 0) break;
  }
  const demand = order.reduce((sum, pair) => sum + leastCells[pair], 0) / lattice.openCells;
  return { lattice, from, to, leastCells, order, volumeBound, demand };
}
