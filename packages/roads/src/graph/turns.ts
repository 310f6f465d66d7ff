// The graph that is searched. A vertex is a state of having arrived at a junction, and an arc is a turn
// with the edge that follows it. For a vehicle, each edge ends in a vertex of its own, since what it may
// do next depends on where it came from. Walkers who reach a junction in one zone all share a vertex.
import { GrowingList, type Steps, stage } from "@karakuri/runtime";
import { packWeight } from "../search/cost.ts";
import { ArcList, type Arcs, strongComponents } from "./arcs.ts";
import type { Costs } from "./costs.ts";
import type { Network } from "./network.ts";
import { Restrictions } from "./restrictions.ts";

/** For turning round where a street goes on, but never leads back. */
const U_TURN_WEIGHT = packWeight(600);

export interface Turns {
  arcs: Arcs;
  /** The edge that each arc travels. */
  arcEdge: Int32Array;
  /** The vertex in which each edge ends, or -1 if it is closed. */
  edgeEnd: Int32Array;
}

class Vertices {
  readonly edgeEnd: Int32Array;
  /** For each vertex, an edge that ends in it. */
  readonly lastEdge = new GrowingList(Int32Array);
  private readonly histories = new Map<number, number[]>();
  private readonly byHistory = new Map<string, number>();

  /** Vertices are numbered junction by junction, which keeps neighbours close in memory. */
  constructor(network: Network, costs: Costs) {
    const { firstExit, exits } = network;
    this.edgeEnd = new Int32Array(network.edgeCount).fill(-1);
    for (let junction = 0; junction < firstExit.length - 1; junction++) {
      const firstHere = this.lastEdge.length;
      for (let i = firstExit[junction]; i < firstExit[junction + 1]; i++) {
        const edge = exits[i] ^ 1;
        if (!network.passageOf(edge)) continue;
        const { items, length } = this.lastEdge;
        let vertex = costs.profile.isVehicle ? length : firstHere;
        while (vertex < length && costs.zonesOf(items[vertex]) !== costs.zonesOf(edge)) vertex++;
        if (vertex === length) this.lastEdge.push(edge);
        this.edgeEnd[edge] = vertex;
      }
    }
  }

  historyOf(vertex: number): number[] {
    return this.histories.get(vertex) ?? [this.lastEdge.items[vertex]];
  }

  withHistory(history: number[]): number {
    const key = history.join();
    const vertex = this.byHistory.get(key) ?? this.lastEdge.length;
    if (vertex === this.lastEdge.length) {
      this.byHistory.set(key, vertex);
      this.histories.set(vertex, history);
      this.lastEdge.push(history[history.length - 1]);
    }
    return vertex;
  }
}

/**
 * Free U-turns would evade every turn restriction. So a vehicle turns round only at a dead end, or where it
 * has no other way back, as on a street that leaves the map. A first graph, without the latter, finds those.
 */
export function* buildTurns(network: Network, costs: Costs): Steps<Turns> {
  const restrictions = new Restrictions(network);
  const vertices = new Vertices(network, costs);
  const { edgeEnd, lastEdge } = vertices;
  const { isVehicle } = costs.profile;

  function* link(mayTurnRound: (vertex: number, back: number) => boolean, isWeighed: boolean): Steps<Turns> {
    const arcs = new ArcList();
    const arcEdge = new GrowingList(Int32Array);
    for (let vertex = 0; vertex < lastEdge.length; vertex++) {
      if (vertex % 1024 === 0) yield vertex / lastEdge.length;
      arcs.nextVertex();
      const history = vertices.historyOf(vertex);
      const from = lastEdge.items[vertex];
      const exits = network.edgesAfter(from).filter((to) => restrictions.allows(history, to));
      for (const to of exits) {
        const isAwkward = isVehicle && to === (from ^ 1) && exits.length > 1;
        if (isAwkward && !mayTurnRound(vertex, edgeEnd[to])) continue;
        const remembered = restrictions.historyAfter(history, to);
        const head = remembered ? vertices.withHistory(remembered) : edgeEnd[to];
        const { weight, tally } = isWeighed ? costs.turn(from, to) : { weight: 0, tally: 0 };
        arcs.add(head, weight + (isAwkward ? U_TURN_WEIGHT : 0), tally);
        arcEdge.push(to);
      }
    }
    return { arcs: arcs.finish(), arcEdge: arcEdge.copy(), edgeEnd };
  }

  if (!isVehicle) return yield* link(() => true, true);
  const draft = yield* stage(
    0,
    0.3,
    link(() => false, false),
  );
  const component = strongComponents(draft.arcs);
  return yield* stage(
    0.3,
    1,
    link((vertex, back) => component[vertex] !== component[back], true),
  );
}
