import { Components } from "./components.ts";
import type { EdgeList } from "./edge-list.ts";

/** A large cluster may sum to far more than this, which says nothing of how far it should move. */
const GREATEST_SUM = 1;
/** So that nodes at one spot can move apart, each has a gap of at least this share of the mean edge. */
const LEAST_GAP = 0.1;

/**
 * A plain subgradient moves each node's penalty alone, and takes thousands of steps to move a whole cluster's by
 * the width of the gap round it. This moves every cluster of the single-linkage hierarchy as one, by its own
 * summed subgradient times its gap, so that all scales converge together.
 */
export class Clusters {
  private readonly size: number;
  /** Arrivals and departures move apart from each other. */
  private readonly sides: number;
  /** Nodes come first, then clusters, each before its parent. The last has none. */
  private readonly parents: Int32Array;
  private readonly gaps: Float64Array;
  private readonly sums: Float64Array;

  /** @param tree A cheapest 1-tree, as places in the list. */
  constructor(list: EdgeList, tree: Int32Array, directed: boolean) {
    const { from, to, costs } = list;
    const size = tree.length;
    this.size = size;
    this.sides = directed ? 2 : 1;
    this.parents = new Int32Array(2 * size - 1);
    this.gaps = new Float64Array(2 * size - 1);
    this.sums = new Float64Array(2 * size - 1);
    const heights = new Float64Array(2 * size - 1);
    const components = new Components(size);
    const clusterOf = new Int32Array(size).map((_, node) => node);
    let cluster = size;
    let total = 0;
    for (const edge of tree.toSorted((a, b) => costs[a] - costs[b])) {
      const [a, b] = [components.find(from[edge]), components.find(to[edge])];
      if (!components.unite(a, b)) continue;
      for (const part of [clusterOf[a], clusterOf[b]]) {
        this.parents[part] = cluster;
        this.gaps[part] = costs[edge] - heights[part];
      }
      total += costs[edge];
      heights[cluster] = costs[edge];
      clusterOf[components.find(a)] = cluster++;
    }
    for (let node = 0; node < size; node++) this.gaps[node] += (LEAST_GAP * total) / size || 1;
  }

  /** Writes the direction in which to move the penalties. */
  precondition(subgradient: Float64Array, direction: Float64Array): void {
    const { size, sides, parents, gaps, sums } = this;
    const top = sums.length - 1;
    for (let side = 0; side < sides; side++) {
      sums.fill(0);
      for (let node = side; node < size; node += sides) sums[node] = subgradient[node];
      for (let i = 0; i < top; i++) sums[parents[i]] += sums[i];
      sums[top] = 0;
      for (let i = top - 1; i >= 0; i--) {
        sums[i] = sums[parents[i]] + gaps[i] * Math.max(-GREATEST_SUM, Math.min(GREATEST_SUM, sums[i]));
      }
      for (let node = side; node < size; node += sides) direction[node] = sums[node];
    }
  }
}
