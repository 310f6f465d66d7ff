import type { Steps } from "@karakuri/runtime";
import { type Point, pointAt } from "../geometry.ts";
import type { Graph } from "../graph/graph.ts";
import { hasBoarded, isCheaper, metresOf, secondsOf } from "../search/cost.ts";
import { Dijkstra, type Route } from "../search/dijkstra.ts";
import { type Endpoints, type Hop, hopBetween } from "../search/endpoints.ts";
import type { Stop } from "../snap/snap.ts";

/** A route, with the figures that the table has for it. */
export interface Leg {
  /** From where the first place meets its street to where the second does. */
  line: Point[];
  seconds: number;
  metres: number;
  sails: boolean;
}

/** The points of the map that a route passes between its two places. */
function pointsOf({ startPoint, arcEdge }: Graph, route: Route | Hop): number[] {
  const passed: number[] = [];
  const travel = (edge: number, from: number, to: number): void => {
    const step = edge & 1 ? -1 : 1;
    for (let point = from; (to - point) * step >= 0; point += step) passed.push(point);
  };
  const { source, target } = route;
  const afterSource = source.point + 1 - (source.edge & 1);
  const beforeTarget = target.point + (target.edge & 1);
  if ("arcs" in route) {
    travel(source.edge, afterSource, startPoint[source.edge ^ 1]);
    for (const arc of route.arcs)
      travel(arcEdge[arc], startPoint[arcEdge[arc]], startPoint[arcEdge[arc] ^ 1]);
    travel(target.edge, startPoint[target.edge], beforeTarget);
  } else {
    travel(source.edge, afterSource, beforeTarget);
  }
  return passed;
}

function withoutRepeats(line: Point[]): Point[] {
  const kept = line.filter(([lon, lat], i) => i === 0 || lon !== line[i - 1][0] || lat !== line[i - 1][1]);
  // A line has two ends, even where they are one point.
  return kept.length > 1 ? kept : [kept[0], kept[0]];
}

export function* traceLegs(
  graph: Graph,
  stops: Stop[],
  { sources, targets }: Endpoints,
  pairs: readonly (readonly [from: number, to: number])[],
): Steps<Leg[]> {
  const search = new Dijkstra(graph.arcs);
  const endOf = (place: number): Point => [stops[place][0].lon, stops[place][0].lat];
  const legs: Leg[] = [];
  for (const [from, to] of pairs) {
    const best = sources[from]
      .flatMap((source) => sources[to].flatMap((target) => hopBetween(source, target) ?? []))
      .reduce<Route | Hop>(
        (best, hop) => (isCheaper(best.weight, best.tally, hop.weight, hop.tally) ? best : hop),
        search.route(sources[from], targets[to]),
      );
    const between = pointsOf(graph, best).map((point) => pointAt(graph.points, point));
    legs.push({
      line: withoutRepeats([endOf(from), ...between, endOf(to)]),
      seconds: secondsOf(best.tally),
      metres: metresOf(best.tally),
      sails: hasBoarded(best.weight),
    });
    yield legs.length / pairs.length;
  }
  return legs;
}
