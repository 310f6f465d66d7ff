import type { Paths } from "../grid/lattice.ts";
import { MIN_PARALLEL_CELLS, PARALLEL_CELLS_PER_POINT } from "../problem/problem.ts";
import { STEP } from "./path-search.ts";
import type { Router } from "./router.ts";

export const PARALLEL_COST = STEP / PARALLEL_CELLS_PER_POINT;

/** Routes that are clear of one another, laid in a router's space, and their exact cost. */
export class Layout {
  readonly paths: Paths;
  cost = 0;
  routes = 0;
  private readonly router: Router;
  /** For each cell, the pair whose route it is, plus 1. */
  private readonly owners: Int32Array;
  /** The steps within a layer, if running side by side costs anything. */
  private readonly sideSteps: number[];

  constructor(router: Router, paths: Paths) {
    const { lattice, paysParallel } = router.netlist;
    const [stepX, stepY] = lattice.steps;
    this.router = router;
    this.paths = paths.map(() => undefined);
    this.owners = new Int32Array(lattice.walls.length);
    this.sideSteps = paysParallel ? [stepX, -stepX, stepY, -stepY].filter(Boolean) : [];
    for (const [pair, path] of paths.entries()) this.set(pair, path);
  }

  /** Replaces or removes a pair's route. */
  set(pair: number, path: Int32Array | undefined): void {
    const old = this.paths[pair];
    if (old) this.occupy(pair, old, -1);
    if (path) this.occupy(pair, path, 1);
    this.paths[pair] = path;
  }

  /** The pairs whose routes a path would come too close to. */
  inTheWayOf(path: Int32Array): number[] {
    const { space } = this.router;
    const pairs = new Set<number>();
    const note = (cell: number): void => {
      if (this.owners[cell] !== 0) pairs.add(this.owners[cell] - 1);
    };
    for (const cell of path) if (space.occupancy[cell] > 0) space.forZone(cell, note);
    return [...pairs];
  }

  /** What a route pays for running beside the others. Of two lines, the cells of the later one count. */
  parallelCost(pair: number, path: Int32Array): number {
    if (this.sideSteps.length === 0) return 0;
    const counted = new Map<number, Set<number>>();
    for (const cell of path) {
      for (const step of this.sideSteps) {
        const other = this.owners[cell + step] - 1;
        if (other < 0 || other === pair) continue;
        counted.set(other, (counted.get(other) ?? new Set()).add(other < pair ? cell : cell + step));
      }
    }
    let cells = 0;
    for (const { size } of counted.values()) if (size >= MIN_PARALLEL_CELLS) cells += size;
    return cells * PARALLEL_COST;
  }

  private occupy(pair: number, path: Int32Array, change: 1 | -1): void {
    const { router, owners, sideSteps } = this;
    router.space.occupy(path, change);
    for (const cell of path) {
      owners[cell] = change > 0 ? pair + 1 : 0;
      for (const step of sideSteps) router.search.beside[cell + step] += change;
    }
    this.cost += change * (router.costOf(path) + this.parallelCost(pair, path));
    this.routes += change;
  }
}
