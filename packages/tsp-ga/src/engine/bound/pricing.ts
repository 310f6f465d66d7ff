import { type Budget, GrowingList, type Steps } from "@karakuri/runtime";
import { NONE } from "../graph/links.ts";
import { NearestList } from "../graph/nearest-list.ts";
import type { Nodes } from "../graph/nodes.ts";
import { Components } from "./components.ts";
import { EdgeList } from "./edge-list.ts";
import type { ExitFinder } from "./exit-finder.ts";

/** The next cheapest ways out of a component may soon be the cheapest, so a few are kept. */
const EXITS = 3;
const NODES_BETWEEN_PAUSES = 64;

/** A sparse list of edges that grows, when asked, to hold a 1-tree that is the cheapest of all edges. */
export class Pricing {
  readonly list: EdgeList;
  private readonly nodes: Nodes;
  private readonly finder: ExitFinder;
  /** The edges of each lesser node form a chain, by which repeats are found. */
  private readonly firstEdge: Int32Array;
  private readonly nextEdge = new GrowingList(Int32Array);

  constructor(nodes: Nodes, finder: ExitFinder) {
    const { size, fixed } = nodes;
    this.list = new EdgeList(4 * size);
    this.nodes = nodes;
    this.finder = finder;
    this.firstEdge = new Int32Array(size).fill(NONE);
    for (let i = 0; i < fixed.length; i++) if (fixed[i] !== NONE) this.add(i >> 1, fixed[i], true);
    for (let node = 0; node < size - 1; node++) this.add(node, size - 1);
  }

  add(a: number, b: number, isRequired = false): void {
    const { list, firstEdge, nextEdge } = this;
    const lesser = Math.min(a, b);
    for (let edge = firstEdge[lesser]; edge !== NONE; edge = nextEdge.items[edge]) {
      if (list.to[edge] === Math.max(a, b)) return;
    }
    const cost = this.nodes.distance(a, b);
    if (cost === Infinity) return;
    nextEdge.push(firstEdge[lesser]);
    firstEdge[lesser] = list.count;
    list.add(a, b, cost, isRequired);
  }

  /** Runs Borůvka's algorithm on the complete graph, and adds the edges that it meets. */
  *price(penalties: Float64Array, budget: Budget): Steps<void> {
    const { fixed } = this.nodes;
    const size = this.nodes.size - 1;
    const components = new Components(size);
    for (let i = 0; i < 2 * size; i++)
      if (fixed[i] !== NONE && fixed[i] < size) components.unite(i >> 1, fixed[i]);
    const labels = new Int32Array(size);
    const least = new Float64Array(size);
    const ends = new Int32Array(2 * size);
    // A node's cheapest way out only gets dearer as its component grows, so most nodes need not look again.
    const floors = new Float64Array(size).fill(-Infinity);
    const found = new NearestList(EXITS);
    while (components.count > 1) {
      for (let node = 0; node < size; node++) labels[node] = components.find(node);
      least.fill(Infinity);
      this.finder.prepare(labels, penalties);
      for (let node = 0; node < size; node++) {
        const label = labels[node];
        if (node % NODES_BETWEEN_PAUSES === 0) yield 1 - components.count / size;
        if (floors[node] >= least[label]) continue;
        found.clear(least[label]);
        budget.spend(this.finder.find(node, found));
        for (let i = 0; i < found.count; i++) this.add(node, found.cities[i]);
        if (found.count > 0) {
          least[label] = found.costs[0];
          ends[2 * label] = node;
          ends[2 * label + 1] = found.cities[0];
        }
        floors[node] = least[label];
      }
      for (let node = 0; node < size; node++) {
        if (labels[node] === node) components.unite(ends[2 * node], ends[2 * node + 1]);
      }
    }
  }
}
