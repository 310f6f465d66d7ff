import { Heap } from "./heap.ts";

/** The state of one Dijkstra search. Clearing it costs only as much as the search did. */
export class Frontier {
  readonly weight: Float64Array;
  readonly tally: Float64Array;
  private readonly heap = new Heap();
  private readonly reached: Int32Array;
  private reachedCount = 0;

  constructor(vertexCount: number) {
    this.weight = new Float64Array(vertexCount).fill(Infinity);
    this.tally = new Float64Array(vertexCount);
    this.reached = new Int32Array(vertexCount);
  }

  clear(): void {
    const { weight, reached } = this;
    for (let i = 0; i < this.reachedCount; i++) weight[reached[i]] = Infinity;
    this.reachedCount = 0;
    this.heap.size = 0;
  }

  /** Offers a route to a vertex, and tells whether it is the best so far. */
  relax(vertex: number, weight: number, tally: number): boolean {
    const known = this.weight[vertex];
    if (weight < known) {
      if (known === Infinity) this.reached[this.reachedCount++] = vertex;
      this.weight[vertex] = weight;
      this.heap.push(vertex, weight);
    } else if (weight > known || tally >= this.tally[vertex]) {
      return false;
    }
    this.tally[vertex] = tally;
    return true;
  }

  /** The nearest vertex that is not yet settled, or -1. */
  settle(): number {
    const { heap, weight } = this;
    while (heap.size > 0) {
      const key = heap.leastKey;
      const vertex = heap.pop();
      if (key === weight[vertex]) return vertex;
    }
    return -1;
  }
}
