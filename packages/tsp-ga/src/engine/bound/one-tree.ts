import { withRoom } from "@karakuri/runtime";
import { NONE } from "../graph/links.ts";
import { Components } from "./components.ts";
import type { EdgeList } from "./edge-list.ts";

const WORK_PER_EDGE = 1.5;
const WORK_PER_NODE = 4;

/**
 * A 1-tree is a spanning tree of all nodes but the last, and two edges at the last. Every tour is one, so none is
 * shorter than the cheapest. Adding a node's penalty to its edges adds the same to every tour, and can make the
 * cheapest 1-tree more like a tour (Held and Karp, 1970).
 */
export class OneTree {
  readonly size: number;
  /** The tree, as places in the list of edges. */
  readonly edges: Int32Array;
  readonly degrees: Int32Array;
  private count = 0;
  private readonly components: Components;
  /** For each component, the cheapest way out found in this round of Borůvka's algorithm, and its weight. */
  private readonly cheapest: Int32Array;
  private readonly least: Float64Array;
  private readonly roots: Int32Array;
  private readonly rootOf: Int32Array;
  /** The edges that still join components: triples of the edge and the two components, and their weights. */
  private open = new Int32Array(0);
  private weights = new Float64Array(0);

  constructor(size: number) {
    this.size = size;
    this.edges = new Int32Array(size);
    this.degrees = new Int32Array(size);
    this.components = new Components(size);
    this.cheapest = new Int32Array(size);
    this.least = new Float64Array(size);
    this.roots = new Int32Array(size);
    this.rootOf = new Int32Array(size);
  }

  get isTour(): boolean {
    return this.degrees.every((degree) => degree === 2);
  }

  /** What `solve` and a step of the ascent cost, in the budget's units. */
  workFor(list: EdgeList): number {
    return WORK_PER_EDGE * list.count + WORK_PER_NODE * this.size;
  }

  /**
   * Finds the cheapest 1-tree that has the required edges, and returns a length that no tour of these edges is
   * below, rounding and all. That is Infinity if there is no such tree.
   */
  solve(list: EdgeList, penalties: Float64Array): number {
    this.count = 0;
    this.components.reset();
    const open = this.begin(list, penalties);
    if (open === NONE) return Infinity;
    this.span(open);
    return this.count === this.size ? this.measure(list, penalties) : Infinity;
  }

  /** Takes the required edges and those of the last node. Returns how many others there are, or NONE. */
  private begin({ from, to, costs, isRequired, count }: EdgeList, penalties: Float64Array): number {
    this.open = withRoom(this.open, 3 * count);
    this.weights = withRoom(this.weights, count);
    const { open, weights, edges, components } = this;
    const last = this.size - 1;
    let [first, second, firstWeight, secondWeight] = [NONE, NONE, Infinity, Infinity];
    let others = 0;
    for (let edge = 0; edge < count; edge++) {
      const a = from[edge];
      const b = to[edge];
      const weight = isRequired[edge] === 1 ? -Infinity : costs[edge] + penalties[a] + penalties[b];
      if (b === last) {
        if (weight >= secondWeight) continue;
        second = weight < firstWeight ? first : edge;
        secondWeight = Math.max(weight, firstWeight);
        if (weight < firstWeight) first = edge;
        firstWeight = Math.min(weight, firstWeight);
      } else if (isRequired[edge] === 1) {
        if (!components.unite(a, b)) return NONE;
        edges[this.count++] = edge;
      } else {
        open[3 * others] = edge;
        open[3 * others + 1] = a;
        open[3 * others + 2] = b;
        weights[others++] = weight;
      }
    }
    if (second === NONE) return NONE;
    edges[this.count++] = first;
    edges[this.count++] = second;
    return others;
  }

  /** Borůvka's algorithm: each component takes its cheapest way out, until no edge joins two. */
  private span(openCount: number): void {
    const { open, cheapest, least, roots, rootOf, components, edges } = this;
    let rootCount = this.size - 1;
    for (let node = 0; node < rootCount; node++) roots[node] = node;
    for (let remaining = openCount; remaining > 0 && this.count < this.size; ) {
      const before = rootCount;
      rootCount = 0;
      for (let i = 0; i < before; i++) {
        const node = roots[i];
        rootOf[node] = components.find(node);
        if (rootOf[node] !== node) continue;
        roots[rootCount++] = node;
        least[node] = Infinity;
      }
      remaining = this.findCheapest(remaining);
      for (let i = 0; i < rootCount; i++) {
        if (least[roots[i]] === Infinity) return;
        const at = 3 * cheapest[roots[i]];
        if (components.unite(open[at + 1], open[at + 2])) edges[this.count++] = open[at];
      }
    }
  }

  /** Drops the edges that lie within a component, and returns how many are left. */
  private findCheapest(count: number): number {
    const { open, weights, cheapest, least, rootOf } = this;
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const a = rootOf[open[3 * i + 1]];
      const b = rootOf[open[3 * i + 2]];
      if (a === b) continue;
      const weight = weights[i];
      if (weight < least[a]) {
        least[a] = weight;
        cheapest[a] = kept;
      }
      if (weight < least[b]) {
        least[b] = weight;
        cheapest[b] = kept;
      }
      open[3 * kept] = open[3 * i];
      open[3 * kept + 1] = a;
      open[3 * kept + 2] = b;
      weights[kept++] = weight;
    }
    return kept;
  }

  private measure({ from, to, costs }: EdgeList, penalties: Float64Array): number {
    const { edges, degrees, size } = this;
    degrees.fill(0);
    let length = 0;
    for (let i = 0; i < size; i++) {
      length += costs[edges[i]];
      degrees[from[edges[i]]]++;
      degrees[to[edges[i]]]++;
    }
    let magnitude = length;
    for (let node = 0; node < size; node++) {
      length += penalties[node] * (degrees[node] - 2);
      magnitude += Math.abs(penalties[node]) * (degrees[node] + 2);
    }
    // This covers the sums above, and edges that were chosen wrongly because their weights were rounded.
    return length - 4 * size * Number.EPSILON * magnitude;
  }
}
