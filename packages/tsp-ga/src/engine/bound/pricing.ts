import { type Budget, GrowingList, type Steps } from "@karakuri/runtime";
import type { KdTree } from "../graph/kd-tree.ts";
import { NONE } from "../graph/links.ts";
import { NearestList } from "../graph/nearest-list.ts";
import type { Nodes } from "../graph/nodes.ts";
import { Components } from "./components.ts";
import { EdgeList } from "./edge-list.ts";
import { MatrixExits } from "./matrix-exits.ts";
import { PointExits } from "./point-exits.ts";

/** The next cheapest ways out of a component may soon be the cheapest, so a few are kept. */
const EXITS = 3;
const NODES_BETWEEN_PAUSES = 64;

/** Finds a node's exits: its cheapest edges, penalties included, to other components. The last node is in none. */
interface ExitFinder {
  /** @param labels Each node's component. */
  prepare(labels: Int32Array, penalties: Float64Array): void;
  /** Returns the work that it took. */
  find(node: number, found: NearestList): number;
}

/** A sparse list of edges that grows, when asked, to hold a 1-tree that is the cheapest of all edges. */
export class Pricing {
  readonly list: EdgeList;
  /** After each round of `price`, with no penalties, a length that no spanning tree is below. */
  forestBound = 0;
  private readonly nodes: Nodes;
  private readonly finder: ExitFinder;
  /** The edges of each lesser node form a chain, by which repeats are found. */
  private readonly firstEdge: Int32Array;
  private readonly nextEdge = new GrowingList(Int32Array);

  constructor(nodes: Nodes, tree: KdTree | undefined) {
    const { size, fixed } = nodes;
    const { costs, directed } = nodes.task;
    this.list = new EdgeList(4 * size);
    this.nodes = nodes;
    this.finder =
      costs.metric === "matrix"
        ? new MatrixExits(costs, directed)
        : new PointExits(tree as KdTree, costs.metric, nodes.distance);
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

  /** Runs Borůvka's algorithm on all edges, and adds those that it meets. Yields the share of nodes joined. */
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
    for (let forest = 0; components.count > 1; ) {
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
      // Hung from node 0, the rest of the tree has an exit for every other component.
      let bound = forest;
      for (let node = 0; node < size; node++) {
        if (labels[node] !== node) continue;
        if (node !== labels[0]) bound += least[node];
        if (components.unite(ends[2 * node], ends[2 * node + 1])) forest += least[node];
      }
      this.forestBound = bound * (1 - 4 * size * Number.EPSILON);
    }
  }
}
