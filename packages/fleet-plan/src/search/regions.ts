import type { Random } from "@karakuri/runtime";
import type { Start } from "../engine/engine.ts";
import type { Model } from "../engine/model.ts";
import { joined, type Plan } from "../engine/plan.ts";
import { between } from "../metric.ts";
import type { Route } from "../problem.ts";

/** A route's position is taken from this many of its stops. */
const SAMPLES = 4;
const STOPS_PER_REGION = 1000;
const LEAST_ROUTES_PER_REGION = 6;
/** Of each kind. */
const IDLE_PER_REGION = 12;

/** As many for each thread, small enough to stay in the cache, but not so small that routes have no neighbours. */
export function regionCount({ problem }: Model, { routes }: Plan, threads: number): number {
  const wanted = threads * Math.ceil(problem.stops.length / STOPS_PER_REGION / threads);
  return Math.max(1, Math.min(wanted, Math.floor(routes.length / LEAST_ROUTES_PER_REGION)));
}

/** Up to `most` unused vehicles of each kind. */
export function idleVehicles({ fleet }: Model, routes: Route[], most: number): number[] {
  const used = new Set(routes.map((route) => route.vehicle));
  return fleet.flatMap((vehicles) =>
    vehicles
      .slice(0, used.size + most)
      .filter((vehicle) => !used.has(vehicle))
      .slice(0, most),
  );
}

/** Deals the idle vehicles, and the right to use them, among the regions of a plan. */
export function dealVehicles(model: Model, regions: Plan[], maxRoutes: number, random: Random): Start[] {
  const count = regions.length;
  const { routes } = joined(regions);
  const idle = idleVehicles(model, routes, IDLE_PER_REGION * count);
  const first = random.below(count);
  return regions.map((plan, region) => {
    const turn = (region + first) % count;
    const spare = Math.floor((maxRoutes - routes.length + turn) / count);
    return { plan, idle: idle.filter((_, i) => i % count === turn), maxRoutes: plan.routes.length + spare };
  });
}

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
