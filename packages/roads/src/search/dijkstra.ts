import type { Arcs } from "../graph/arcs.ts";
import { type Cost, isCheaper } from "./cost.ts";
import type { Endpoint } from "./endpoints.ts";
import { Frontier } from "./frontier.ts";

export interface Route extends Cost {
  source: Endpoint;
  /** The whole arcs between the two. */
  arcs: number[];
  target: Endpoint;
}

/** Searches from one place to many, and stops at the last of them. */
export class Dijkstra {
  private readonly arcs: Arcs;
  private readonly frontier: Frontier;
  /** By vertex: the one before it on its best route, or -1. */
  private readonly parent: Int32Array;
  private readonly isTarget: Uint8Array;
  private readonly targetsAt = new Map<number, { place: number; target: Endpoint }[]>();
  private placeCount = 0;

  constructor(arcs: Arcs) {
    const vertexCount = arcs.first.length - 1;
    this.arcs = arcs;
    this.frontier = new Frontier(vertexCount);
    this.parent = new Int32Array(vertexCount);
    this.isTarget = new Uint8Array(vertexCount);
  }

  /** Sets the places that `costsFrom` looks for. */
  aim(targets: Endpoint[][]): void {
    const { isTarget, targetsAt } = this;
    for (const vertex of targetsAt.keys()) isTarget[vertex] = 0;
    targetsAt.clear();
    this.placeCount = targets.length;
    targets.forEach((endpoints, place) => {
      for (const target of endpoints) {
        if (!isTarget[target.vertex]) targetsAt.set(target.vertex, []);
        isTarget[target.vertex] = 1;
        targetsAt.get(target.vertex)?.push({ place, target });
      }
    });
  }

  costsFrom(sources: Endpoint[]): Cost[] {
    const { frontier, parent, isTarget } = this;
    const { first, head, weight, tally } = this.arcs;
    const costs = Array.from({ length: this.placeCount }, () => ({ weight: Infinity, tally: Infinity }));
    let unreached = costs.length;
    let farthest = 0;
    frontier.clear();
    for (const source of sources) {
      if (frontier.relax(source.vertex, source.weight, source.tally)) parent[source.vertex] = -1;
    }
    for (let v = frontier.settle(); v >= 0; v = frontier.settle()) {
      const weightHere = frontier.weight[v];
      const tallyHere = frontier.tally[v];
      if (unreached === 0 && weightHere > farthest) break;
      for (let arc = first[v], end = first[v + 1]; arc < end; arc++) {
        if (frontier.relax(head[arc], weightHere + weight[arc], tallyHere + tally[arc]))
          parent[head[arc]] = v;
      }
      if (!isTarget[v]) continue;
      for (const { place, target } of this.targetsAt.get(v) ?? []) {
        const cost = { weight: weightHere + target.weight, tally: tallyHere + target.tally };
        if (costs[place].weight === Infinity) {
          unreached--;
          farthest = Math.max(farthest, cost.weight);
        }
        if (isCheaper(cost.weight, cost.tally, costs[place].weight, costs[place].tally)) costs[place] = cost;
      }
    }
    return costs;
  }

  /** The best route between two places of one piece that passes a vertex. */
  route(sources: Endpoint[], targets: Endpoint[]): Route {
    this.aim([targets]);
    const [cost] = this.costsFrom(sources);
    const { frontier, parent, arcs } = this;
    const leadsTo = (vertex: number, weight: number, tally: number, total: Cost): boolean =>
      frontier.weight[vertex] + weight === total.weight && frontier.tally[vertex] + tally === total.tally;
    const costAt = (vertex: number): Cost => ({
      weight: frontier.weight[vertex],
      tally: frontier.tally[vertex],
    });

    const target = targets.find(({ vertex, weight, tally }) =>
      leadsTo(vertex, weight, tally, cost),
    ) as Endpoint;
    const taken: number[] = [];
    let v = target.vertex;
    for (; parent[v] >= 0; v = parent[v]) {
      let arc = arcs.first[parent[v]];
      while (arcs.head[arc] !== v || !leadsTo(parent[v], arcs.weight[arc], arcs.tally[arc], costAt(v))) arc++;
      taken.push(arc);
    }
    const source = sources.find(
      ({ vertex, weight, tally }) =>
        vertex === v && weight === frontier.weight[v] && tally === frontier.tally[v],
    ) as Endpoint;
    return { ...cost, source, arcs: taken.reverse(), target };
  }
}
