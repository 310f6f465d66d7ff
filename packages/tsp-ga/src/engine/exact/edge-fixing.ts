import type { EdgeList } from "../bound/edge-list.ts";
import type { OneTree } from "../bound/one-tree.ts";
import { NONE } from "../graph/links.ts";

/** Decides the edges that every short enough tour has, or lacks (Volgenant and Jonker, 1982). */
export class EdgeFixing {
  /** The list's edges that are ruled out. Those that are ruled in become required in the list itself. */
  readonly isExcluded: Uint8Array;
  private readonly list: EdgeList;
  private readonly size: number;

  constructor(list: EdgeList, size: number) {
    this.list = list;
    this.size = size;
    this.isExcluded = new Uint8Array(list.count);
  }

  /**
   * An edge outside the cheapest 1-tree could only replace one on the cycle that it closes. Where every such
   * exchange costs `gap` or more, it is excluded; a tree edge that no exchange removes for less is required.
   */
  byExchange(tree: OneTree, penalties: Float64Array, gap: number): void {
    const { from, to, costs, isRequired, count } = this.list;
    const last = this.size - 1;
    const weights = new Float64Array(count);
    for (let e = 0; e < count; e++) weights[e] = costs[e] + penalties[from[e]] + penalties[to[e]];
    const isInTree = new Uint8Array(count);
    for (const edge of tree.edges) isInTree[edge] = 1;
    const isReplaceable = new Uint8Array(count);
    const { upward, depths } = this.root(tree);
    const exchange = (added: number, removed: number): void => {
      if (isRequired[removed] === 1 || weights[added] - weights[removed] >= gap) return;
      this.isExcluded[added] = 0;
      isReplaceable[removed] = 1;
    };
    const atLast = tree.edges.filter((edge) => to[edge] === last);
    for (let edge = 0; edge < count; edge++) {
      if (isInTree[edge] === 1) continue;
      this.isExcluded[edge] = 1;
      if (to[edge] === last) {
        for (const removed of atLast) exchange(edge, removed);
        continue;
      }
      for (let a = from[edge], b = to[edge]; a !== b; ) {
        const removed = upward[depths[a] >= depths[b] ? a : b];
        if (depths[a] >= depths[b]) a ^= from[removed] ^ to[removed];
        else b ^= from[removed] ^ to[removed];
        exchange(edge, removed);
      }
    }
    for (const edge of tree.edges) if (isReplaceable[edge] === 0) isRequired[edge] = 1;
  }

  /** A tour has two edges at each node. Returns false if that cannot be. */
  byDegree(): boolean {
    const { isExcluded } = this;
    const { from, to, isRequired, count } = this.list;
    const required = new Int32Array(this.size);
    const allowed = new Int32Array(this.size);
    const tally = (counts: Int32Array, edge: number, change: number): void => {
      counts[from[edge]] += change;
      counts[to[edge]] += change;
    };
    for (let edge = 0; edge < count; edge++) {
      tally(required, edge, isRequired[edge]);
      tally(allowed, edge, 1 - isExcluded[edge]);
    }
    for (let hasChanged = true; hasChanged; ) {
      hasChanged = false;
      for (let edge = 0; edge < count; edge++) {
        if (isRequired[edge] === 1 || isExcluded[edge] === 1) continue;
        if (required[from[edge]] >= 2 || required[to[edge]] >= 2) {
          isExcluded[edge] = 1;
          tally(allowed, edge, -1);
        } else if (allowed[from[edge]] <= 2 || allowed[to[edge]] <= 2) {
          isRequired[edge] = 1;
          tally(required, edge, 1);
        } else continue;
        hasChanged = true;
      }
    }
    return required.every((edges, node) => edges <= 2 && allowed[node] >= 2);
  }

  /** Hangs the spanning tree from one node, by peeling off leaves: each other node's edge towards it, and depth. */
  private root(tree: OneTree): { upward: Int32Array; depths: Int32Array } {
    const { from, to } = this.list;
    const last = this.size - 1;
    const degrees = new Int32Array(last);
    // The XOR of a node's edges, which for a leaf is its one edge.
    const upward = new Int32Array(last);
    for (const edge of tree.edges) {
      if (to[edge] === last) continue;
      degrees[from[edge]]++;
      degrees[to[edge]]++;
      upward[from[edge]] ^= edge;
      upward[to[edge]] ^= edge;
    }
    const parentOf = (node: number): number => node ^ from[upward[node]] ^ to[upward[node]];
    const peeled: number[] = [];
    for (let start = 0; start < last; start++) {
      for (let leaf = start; degrees[leaf] === 1; leaf = parentOf(leaf)) {
        peeled.push(leaf);
        degrees[leaf] = NONE;
        degrees[parentOf(leaf)]--;
        upward[parentOf(leaf)] ^= upward[leaf];
      }
    }
    const depths = new Int32Array(last);
    for (const node of peeled.reverse()) depths[node] = depths[parentOf(node)] + 1;
    return { upward, depths };
  }
}
