import type { Clusters } from "./clusters.ts";
import type { OneTree } from "./one-tree.ts";

/** The share of the last direction that each step keeps, which damps its zigzag. */
const MOMENTUM = 0.7;

/** Subgradient ascent (Held, Wolfe and Crowder, 1974): raises the penalties of nodes with too many edges. */
export class Ascent {
  private readonly clusters: Clusters;
  private readonly subgradient: Float64Array;
  private readonly direction: Float64Array;

  constructor(size: number, clusters: Clusters) {
    this.clusters = clusters;
    this.subgradient = new Float64Array(size);
    this.direction = new Float64Array(size);
  }

  restart(): void {
    this.subgradient.fill(0);
  }

  /** Moves the penalties as far as would raise the tree's value by `rise`, if the tree stayed the cheapest. */
  step({ degrees, size }: OneTree, penalties: Float64Array, rise: number): void {
    const { subgradient, direction } = this;
    for (let node = 0; node < size; node++) {
      subgradient[node] = MOMENTUM * subgradient[node] + (1 - MOMENTUM) * (degrees[node] - 2);
    }
    this.clusters.precondition(subgradient, direction);
    let slope = 0;
    for (let node = 0; node < size; node++) slope += subgradient[node] * direction[node];
    if (slope <= 0) return;
    // No cluster moves by more than its gap.
    const length = Math.min(1, rise / slope);
    for (let node = 0; node < size; node++) penalties[node] += length * direction[node];
  }
}
