const NONE = -1;
const FAR = 2 ** 30;

export interface Arc {
  from: number;
  to: number;
  lower: number;
  upper: number;
  /** What each unit of flow is worth: 0 or 1. */
  worth: number;
}

/**
 * The flow of greatest worth in which as much enters each vertex as leaves it. It starts with every arc of worth
 * full, and mends the imbalance along the cheapest paths (primal-dual min-cost flow). Bounds may be tightened
 * between calls of `balance`, which then goes on from the flow that it has.
 *
 * Step `2 × arc` adds flow to an arc, and step `2 × arc + 1` takes it back.
 */
export class Circulation {
  readonly arcs: Arc[];
  readonly flow: Int32Array;
  /** Steps of inner loops, for the budget. */
  work = 0;
  private readonly stepsFrom: number[][];
  private readonly heads: Int32Array;
  private readonly costs: Int8Array;
  private readonly excess: Int32Array;
  private readonly distance: Int32Array;
  private readonly isMarked: Uint8Array;

  constructor(vertices: number, arcs: Arc[]) {
    this.arcs = arcs;
    this.flow = Int32Array.from(arcs, (arc) => (arc.worth > 0 ? arc.upper : arc.lower));
    this.stepsFrom = Array.from({ length: vertices }, () => []);
    this.heads = new Int32Array(2 * arcs.length);
    this.costs = new Int8Array(2 * arcs.length);
    for (const [arc, { from, to, worth }] of arcs.entries()) {
      this.stepsFrom[from].push(2 * arc);
      this.stepsFrom[to].push(2 * arc + 1);
      this.heads.set([to, from], 2 * arc);
      this.costs.set([-worth, worth], 2 * arc);
    }
    this.excess = new Int32Array(vertices);
    this.distance = new Int32Array(vertices);
    this.isMarked = new Uint8Array(vertices);
  }

  /** Returns the greatest worth, or -1 if no flow keeps within the bounds. */
  balance(): number {
    const { arcs, flow, excess, distance } = this;
    excess.fill(0);
    this.work += arcs.length;
    for (let arc = 0; arc < arcs.length; arc++) {
      const { from, to, lower, upper } = arcs[arc];
      if (lower > upper) return NONE;
      flow[arc] = Math.max(lower, Math.min(upper, flow[arc]));
      excess[from] -= flow[arc];
      excess[to] += flow[arc];
    }
    while (excess.some((amount) => amount > 0)) {
      this.measureDistances();
      if (!excess.some((amount, vertex) => amount < 0 && distance[vertex] < FAR)) return NONE;
      while (this.pushAlongShortestPaths());
    }
    return arcs.reduce((sum, { worth }, arc) => sum + worth * flow[arc], 0);
  }

  private room(step: number): number {
    const arc = step >> 1;
    return step & 1 ? this.flow[arc] - this.arcs[arc].lower : this.arcs[arc].upper - this.flow[arc];
  }

  /** Bellman and Ford, from every vertex with too much. */
  private measureDistances(): void {
    const { distance, isMarked, heads, costs } = this;
    const queue = [...this.excess.keys()].filter((vertex) => this.excess[vertex] > 0);
    distance.fill(FAR);
    isMarked.fill(0);
    for (const vertex of queue) distance[vertex] = 0;
    for (const vertex of queue) {
      isMarked[vertex] = 0;
      this.work += this.stepsFrom[vertex].length;
      for (const step of this.stepsFrom[vertex]) {
        const head = heads[step];
        if (distance[vertex] + costs[step] >= distance[head] || this.room(step) === 0) continue;
        distance[head] = distance[vertex] + costs[step];
        if (!isMarked[head]) queue.push(head);
        isMarked[head] = 1;
      }
    }
  }

  /** Flow along any shortest path leaves no cycle of negative cost, so the flow stays the best for its imbalance. */
  private pushAlongShortestPaths(): boolean {
    const { excess, isMarked } = this;
    let hasMoved = false;
    isMarked.fill(0);
    for (let vertex = 0; vertex < excess.length; vertex++) {
      if (excess[vertex] <= 0 || isMarked[vertex]) continue;
      const pushed = this.push(vertex, excess[vertex]);
      excess[vertex] -= pushed;
      hasMoved ||= pushed > 0;
    }
    return hasMoved;
  }

  /** Sends up to `amount` on to vertices with too little. A vertex that cannot pass it all on stays marked. */
  private push(vertex: number, amount: number): number {
    const { excess, distance, isMarked, heads, costs } = this;
    let sent = Math.min(amount, Math.max(0, -excess[vertex]));
    excess[vertex] += sent;
    isMarked[vertex] = 1;
    for (const step of this.stepsFrom[vertex]) {
      if (sent === amount) break;
      this.work++;
      const head = heads[step];
      if (isMarked[head] || distance[vertex] + costs[step] !== distance[head] || this.room(step) === 0)
        continue;
      const pushed = this.push(head, Math.min(amount - sent, this.room(step)));
      this.flow[step >> 1] += step & 1 ? -pushed : pushed;
      sent += pushed;
    }
    if (sent === amount) isMarked[vertex] = 0;
    return sent;
  }
}
