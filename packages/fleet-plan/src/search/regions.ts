import type { Random } from "@karakuri/runtime";
import type { Model } from "../engine/model.ts";
import type { Plan } from "../engine/plan.ts";
import { between } from "../metric.ts";

/** A route's position is taken from this many of its stops. */
const SAMPLES = 4;

/**
 * Parts a plan into regions with about as many stops each, by halving it between two stops drawn at random. That
 * needs no coordinates, and the borders fall somewhere else each time.
 */
export function splitIntoRegions(model: Model, plan: Plan, count: number, random: Random): Plan[] {
  const { routes, unserved } = plan;
  if (count <= 1 || routes.length < 2) return [plan];
  const { stops, travels } = model.problem;
  const [{ time }] = travels;
  const draw = (): number => {
    const { visits } = routes[random.below(routes.length)];
    return stops[Math.max(0, visits[random.below(visits.length)])].place;
  };
  const [west, east] = [draw(), draw()];
  const side = (stop: number): number =>
    between(time, west, stops[stop].place) ** 2 - between(time, east, stops[stop].place) ** 2 || 0;
  const sorted = routes
    .map((route) => {
      const { visits } = route;
      let sum = 0;
      for (let i = 0; i < SAMPLES; i++) {
        const at = Math.floor(((i + 0.5) * visits.length) / SAMPLES);
        sum += side(visits[at] < 0 ? visits[at - 1] : visits[at]);
      }
      return { route, key: sum / SAMPLES };
    })
    .sort((a, b) => a.key - b.key);

  const firstCount = count >> 1;
  let wanted = (routes.reduce((sum, route) => sum + route.visits.length, 0) * firstCount) / count;
  let cut = 0;
  do wanted -= sorted[cut++].route.visits.length;
  while (cut < routes.length - 1 && wanted > sorted[cut].route.visits.length / 2);
  const part = (from: number, to: number, isFirst: boolean): Plan => ({
    routes: sorted.slice(from, to).map(({ route }) => route),
    unserved: unserved.filter((stop) => side(stop) < sorted[cut].key === isFirst),
  });
  return [
    ...splitIntoRegions(model, part(0, cut, true), firstCount, random),
    ...splitIntoRegions(model, part(cut, routes.length, false), count - firstCount, random),
  ];
}
