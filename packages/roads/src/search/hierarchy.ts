// Geisberger, Sanders, Schultes and Delling, "Contraction Hierarchies" (2008). Vertices are taken out one
// at a time, the least important first, and a shortcut replaces each best route that went through one.
import { GrowingList, type Steps } from "@karakuri/runtime";
import type { Arcs } from "../graph/arcs.ts";
import { Adjacency } from "./adjacency.ts";
import { isCheaper } from "./cost.ts";
import { Frontier } from "./frontier.ts";
import { Heap } from "./heap.ts";

/** A search for witnesses gives up after this many vertices. That can only add a needless shortcut. */
const MAX_SETTLED = 60;
/** A vertex is taken out though its priority has fallen this far behind, which spares examining it again. */
const PRIORITY_SLACK = 3;

/** Every best route climbs by `up` arcs and then descends by `down` arcs. Both are indexed by rank. */
export interface Hierarchy {
  /** By vertex of the graph. */
  rank: Int32Array;
  up: Arcs;
  /** Reversed, so that they climb too. */
  down: Arcs;
}

class Contraction {
  readonly out: Adjacency;
  readonly into: Adjacency;
  /** One more than the highest level among the neighbours that are gone. It keeps the hierarchy shallow. */
  private readonly level: Int32Array;
  /** By vertex: the last one examined that has an arc to it. */
  private readonly headOf: Int32Array;
  private readonly frontier: Frontier;
  /** Pairs of an arc into the vertex last examined and an arc out of it. */
  private readonly shortcuts = new GrowingList(Int32Array);
  /** For each arc out of that vertex: the least weight of any other arc into the same head. */
  private readonly lastStep = new GrowingList(Float64Array);

  constructor({ first, head, weight, tally }: Arcs) {
    const count = first.length - 1;
    this.out = new Adjacency(count);
    this.into = new Adjacency(count);
    this.level = new Int32Array(count);
    this.headOf = new Int32Array(count).fill(-1);
    this.frontier = new Frontier(count);
    for (let v = 0; v < count; v++) {
      for (let arc = first[v]; arc < first[v + 1]; arc++) {
        if (head[arc] !== v) this.link(v, head[arc], weight[arc], tally[arc]);
      }
    }
  }

  priority(v: number, shortcuts: number): number {
    const removed = this.into.count[v] + this.out.count[v];
    return (16 * shortcuts) / (removed + 1) + this.level[v];
  }

  /** Finds the shortcuts that taking out `v` would need, and gives their number. */
  examine(v: number): number {
    const { out, into, frontier, shortcuts } = this;
    shortcuts.length = 0;
    this.findLastSteps(v);
    for (let a = into.start[v], lastIn = a + into.count[v]; a < lastIn; a++) {
      this.searchWitnesses(v, a);
      for (let b = out.start[v], lastOut = b + out.count[v]; b < lastOut; b++) {
        const w = out.other[b];
        const weight = into.weight[a] + out.weight[b];
        if (!isCheaper(weight, into.tally[a] + out.tally[b], frontier.weight[w], frontier.tally[w])) continue;
        shortcuts.push(a);
        shortcuts.push(b);
      }
    }
    return shortcuts.length / 2;
  }

  /** Takes out the vertex last examined. Its own arcs stay, and are those of the hierarchy. */
  contract(v: number): void {
    const { out, into, shortcuts } = this;
    this.detach(v, out, into);
    this.detach(v, into, out);
    for (let i = 0; i < shortcuts.length; i += 2) {
      const a = shortcuts.items[i];
      const b = shortcuts.items[i + 1];
      this.link(into.other[a], out.other[b], into.weight[a] + out.weight[b], into.tally[a] + out.tally[b]);
    }
  }

  private link(from: number, to: number, weight: number, tally: number): void {
    this.out.add(from, to, weight, tally);
    this.into.add(to, from, weight, tally);
  }

  private detach(v: number, own: Adjacency, opposite: Adjacency): void {
    const { level } = this;
    for (let arc = own.start[v], end = arc + own.count[v]; arc < end; arc++) {
      const neighbour = own.other[arc];
      opposite.remove(neighbour, v);
      level[neighbour] = Math.max(level[neighbour], level[v] + 1);
    }
  }

  private findLastSteps(v: number): void {
    const { out, into, lastStep } = this;
    lastStep.length = 0;
    for (let b = out.start[v], lastOut = b + out.count[v]; b < lastOut; b++) {
      const w = out.other[b];
      this.headOf[w] = v;
      let least = Infinity;
      for (let arc = into.start[w], end = arc + into.count[w]; arc < end; arc++) {
        if (into.other[arc] !== v && into.weight[arc] < least) least = into.weight[arc];
      }
      lastStep.push(least);
    }
  }

  /** How far from the tail of arc `a` the last but one vertex of a witness that is still wanted can lie. */
  private reach(v: number, a: number): number {
    const { out, into, frontier, lastStep } = this;
    let reach = -1;
    for (let i = 0, b = out.start[v]; i < lastStep.length; i++, b++) {
      const through = into.weight[a] + out.weight[b];
      if (frontier.weight[out.other[b]] > through) reach = Math.max(reach, through - lastStep.items[i]);
    }
    return reach;
  }

  /** Looks for routes from the tail of arc `a` to the heads of `v`'s arcs that do as well without `v`. */
  private searchWitnesses(v: number, a: number): void {
    const { frontier, headOf } = this;
    const { start, count, other, weight, tally } = this.out;
    frontier.clear();
    frontier.relax(this.into.other[a], 0, 0);
    let reach = this.reach(v, a);
    for (let settled = 0; settled < MAX_SETTLED; settled++) {
      const u = frontier.settle();
      if (u < 0 || frontier.weight[u] > reach) return;
      const weightHere = frontier.weight[u];
      const tallyHere = frontier.tally[u];
      let hasMetHead = false;
      for (let arc = start[u], end = arc + count[u]; arc < end; arc++) {
        const w = other[arc];
        const total = weightHere + weight[arc];
        const isHead = headOf[w] === v;
        if (!isHead && (total > reach || w === v)) continue;
        if (frontier.relax(w, total, tallyHere + tally[arc]) && isHead) hasMetHead = true;
      }
      if (hasMetHead) reach = this.reach(v, a);
    }
  }
}

export function* buildHierarchy(arcs: Arcs): Steps<Hierarchy> {
  const count = arcs.first.length - 1;
  const contraction = new Contraction(arcs);
  const { out, into } = contraction;
  const queue = new Heap();
  for (let v = 0; v < count; v++) queue.push(v, contraction.priority(v, out.count[v] * into.count[v]));
  // The most important vertex gets rank 0, so that the part which every search visits lies together.
  const order = new Int32Array(count);
  const rank = new Int32Array(count);
  for (let left = count, turn = 0; left > 0; turn++) {
    if (turn % 256 === 0) yield (1 - left / count) ** 3;
    // Priorities go stale as neighbours are taken out. Each is checked only when it comes to the front.
    const v = queue.pop();
    const priority = contraction.priority(v, contraction.examine(v));
    if (queue.size > 0 && priority > queue.leastKey + PRIORITY_SLACK) {
      queue.push(v, priority);
      continue;
    }
    contraction.contract(v);
    rank[v] = --left;
    order[left] = v;
  }
  return { rank, up: out.toArcs(order, rank), down: into.toArcs(order, rank) };
}
