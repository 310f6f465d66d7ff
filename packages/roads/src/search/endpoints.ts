// Joins places, which lie part of the way along edges, to the vertices of the graph.
import type { Graph } from "../graph/graph.ts";
import type { Stop } from "../snap/snap.ts";
import { type Cost, partOf } from "./cost.ts";

/** One way to leave a place for a vertex, or to reach a place from one. */
export interface Endpoint extends Cost {
  vertex: number;
  /** The edge that the place is on, and the point of its section that comes before the place. */
  edge: number;
  point: number;
}

export interface Endpoints {
  /** By place. */
  sources: Endpoint[][];
  targets: Endpoint[][];
}

/** A route that stays on one edge, and so passes no vertex. */
export interface Hop extends Cost {
  source: Endpoint;
  target: Endpoint;
}

function sourcesOf({ edgeEnd, edgeWeight, edgeTally }: Graph, stop: Stop): Endpoint[] {
  return stop.flatMap(({ section, point, fraction }) =>
    [2 * section, 2 * section + 1]
      .filter((edge) => edgeEnd[edge] >= 0)
      .map((edge) => {
        const { weight, tally } = partOf(
          edgeWeight[edge],
          edgeTally[edge],
          edge & 1 ? fraction : 1 - fraction,
        );
        return { weight, tally, vertex: edgeEnd[edge], edge, point };
      }),
  );
}

/** For each edge, the places on it, with the cost from each to the edge's end. */
export function placesByEdge(sources: Endpoint[][]): Map<number, { place: number; rest: Endpoint }[]> {
  const byEdge = new Map<number, { place: number; rest: Endpoint }[]>();
  sources.forEach((endpoints, place) => {
    for (const rest of endpoints) {
      if (!byEdge.has(rest.edge)) byEdge.set(rest.edge, []);
      byEdge.get(rest.edge)?.push({ place, rest });
    }
  });
  return byEdge;
}

export function endpointsOf(graph: Graph, stops: Stop[]): Endpoints {
  const { arcs, arcEdge } = graph;
  const sources = stops.map((stop) => sourcesOf(graph, stop));
  const targets = stops.map((): Endpoint[] => []);
  const byEdge = placesByEdge(sources);
  for (let vertex = 0, arc = 0; arc < arcEdge.length; arc++) {
    const places = byEdge.get(arcEdge[arc]);
    if (!places) continue;
    while (arcs.first[vertex + 1] <= arc) vertex++;
    for (const { place, rest } of places) {
      const [weight, tally] = [arcs.weight[arc] - rest.weight, arcs.tally[arc] - rest.tally];
      targets[place].push({ weight, tally, vertex, edge: rest.edge, point: rest.point });
    }
  }
  return { sources, targets };
}

/** The route between two places, given as sources, if the second lies ahead of the first on one edge. */
export function hopBetween(source: Endpoint, target: Endpoint): Hop | undefined {
  const [weight, tally] = [source.weight - target.weight, source.tally - target.tally];
  return source.edge === target.edge && weight >= 0 && tally >= 0
    ? { weight, tally, source, target }
    : undefined;
}
