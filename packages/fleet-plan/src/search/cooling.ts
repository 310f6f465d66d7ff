import type { Start } from "../engine/engine.ts";
import type { Model } from "../engine/model.ts";
import type { Plan } from "../engine/plan.ts";
import { between } from "../metric.ts";
import { reloadAt } from "../problem.ts";

/** In mean legs of the plan that a round starts from. */
const FIRST_HEAT = 2;
const FIRST_HEAT_WITH_WINDOWS = 3;
/** In its median legs, since the last gains are among near stops however far the depot is. */
const LAST_HEAT = 0.025;
/** A round with fewer steps a stop than this could not mend as much, so it is stricter, and skips the coldest part. */
const AMPLE_STEPS = 1000;
const WARMER_POWER = 0.35;
/** A hot search may overload this share of its routes. That falls to none by `STRICT_FROM` of the round. */
const LAXITY = 0.2;
const STRICT_FROM = 0.7;

type Conditions = Pick<Start, "heat" | "laxity">;

/** The conditions at each point of a round, from 0 to 1. It cools geometrically. */
export function coolingFor(model: Model, plan: Plan, steps: number): (progress: number) => Conditions {
  const legs = legCosts(model, plan);
  const mean = legs.reduce((sum, leg) => sum + leg, 0) / legs.length || 1;
  const median = legs[legs.length >> 1] ?? 1;
  const share = Math.min(1, steps / model.problem.stops.length / AMPLE_STEPS);
  const first = mean * (model.hasWindows ? FIRST_HEAT_WITH_WINDOWS : FIRST_HEAT);
  const last = Math.min(first, (median * LAST_HEAT) / share ** WARMER_POWER);
  return (progress) => ({
    heat: first ** (1 - progress) * last ** progress,
    laxity: LAXITY * share * Math.max(0, 1 - progress / STRICT_FROM),
  });
}

/** What a plan's legs cost, least first, without those that are free. */
function legCosts(model: Model, { routes }: Plan): Float64Array {
  const { stops, vehicles, travels } = model.problem;
  const costs: number[] = [];
  for (const route of routes) {
    const vehicle = vehicles[route.vehicle];
    const { metric, rate, extraRate } = model.pricingOf(vehicle);
    const { time, distance = time } = travels[vehicle.travel];
    const places = route.visits.map((visit) => (visit < 0 ? reloadAt(visit) : stops[visit].place));
    let from = vehicle.start;
    for (const to of [...places, vehicle.end]) {
      const cost = rate * between(metric, from, to) + vehicle.rates.duty * between(time, from, to);
      costs.push(extraRate > 0 ? cost + extraRate * between(distance, from, to) : cost);
      from = to;
    }
  }
  return Float64Array.from(costs.filter((cost) => cost > 0)).sort();
}
