import { withRoom } from "@karakuri/runtime";
import { ArcList, type Arcs } from "../graph/arcs.ts";
import { isCheaper } from "./cost.ts";

const FIRST_ROOM = 4;

/** Arcs that come and go. Each vertex has a slice of one pool, and moves to a larger one when it is full. */
export class Adjacency {
  readonly start: Int32Array;
  readonly count: Int32Array;
  other: Int32Array;
  weight: Float64Array;
  tally: Float64Array;
  private readonly room: Int32Array;
  private used: number;

  constructor(vertexCount: number) {
    this.start = new Int32Array(vertexCount).map((_, vertex) => FIRST_ROOM * vertex);
    this.count = new Int32Array(vertexCount);
    this.room = new Int32Array(vertexCount).fill(FIRST_ROOM);
    this.used = FIRST_ROOM * vertexCount;
    // Memory that is never touched costs nothing, and this spares most graphs a copy.
    this.other = new Int32Array(2 * this.used);
    this.weight = new Float64Array(2 * this.used);
    this.tally = new Float64Array(2 * this.used);
  }

  /** Of two arcs between the same vertices, only the cheaper is kept. */
  add(vertex: number, other: number, weight: number, tally: number): void {
    let arc = this.find(vertex, other);
    if (arc < 0) {
      if (this.count[vertex] === this.room[vertex]) this.move(vertex);
      arc = this.start[vertex] + this.count[vertex]++;
    } else if (!isCheaper(weight, tally, this.weight[arc], this.tally[arc])) {
      return;
    }
    this.other[arc] = other;
    this.weight[arc] = weight;
    this.tally[arc] = tally;
  }

  remove(vertex: number, other: number): void {
    const arc = this.find(vertex, other);
    const last = this.start[vertex] + --this.count[vertex];
    this.other[arc] = this.other[last];
    this.weight[arc] = this.weight[last];
    this.tally[arc] = this.tally[last];
  }

  /** The arcs as they stand, with vertex `order[i]` renumbered as `i`, which is its `rank`. */
  toArcs(order: Int32Array, rank: Int32Array): Arcs {
    const { start, count, other, weight, tally } = this;
    const arcs = new ArcList();
    for (const vertex of order) {
      arcs.nextVertex();
      for (let arc = start[vertex], end = arc + count[vertex]; arc < end; arc++) {
        arcs.add(rank[other[arc]], weight[arc], tally[arc]);
      }
    }
    return arcs.finish();
  }

  private find(vertex: number, other: number): number {
    for (let arc = this.start[vertex], end = arc + this.count[vertex]; arc < end; arc++) {
      if (this.other[arc] === other) return arc;
    }
    return -1;
  }

  private move(vertex: number): void {
    const from = this.start[vertex];
    const to = this.used;
    this.start[vertex] = to;
    this.room[vertex] *= 2;
    this.used += this.room[vertex];
    this.other = withRoom(this.other, this.used);
    this.weight = withRoom(this.weight, this.used);
    this.tally = withRoom(this.tally, this.used);
    for (let i = 0; i < this.count[vertex]; i++) {
      this.other[to + i] = this.other[from + i];
      this.weight[to + i] = this.weight[from + i];
      this.tally[to + i] = this.tally[from + i];
    }
  }
}
