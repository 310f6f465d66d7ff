import type { Start } from "../engine/engine.ts";
import type { Model } from "../engine/model.ts";
import type { Plan } from "../engine/plan.ts";
import { between } from "../metric.ts";
import { reloadAt } from "../problem.ts";

/** In mean legs of the plan that a round starts from. */
const FIRST_HEAT = 2;
const FIRST_HEAT_WITH_WINDOWS = 3;
const LAST_HEAT = 0.02;
/** With fewer steps a stop than this, a round could not mend what full heat would melt, so it is cooler. */
const AMPLE_STEPS = 1000;
const FIRST_HEAT_POWER = 0.7;
const LAST_HEAT_POWER = 0.2;
/** A hot search may overload this share of its routes. That falls to none by `STRICT_FROM` of the round. */
const LAXITY = 0.2;
const STRICT_FROM = 0.7;

type Conditions = Pick<Start, "heat" | "laxity">;

/** The conditions at each point of a round, from 0 to 1. It cools geometrically. */
export function coolingFor(model: Model, plan: Plan, steps: number): (progress: number) => Conditions {
  const leg = meanLegCost(model, plan);
  const share = Math.min(1, steps / model.problem.stops.length / AMPLE_STEPS);
  const last = leg * LAST_HEAT * share ** LAST_HEAT_POWER;
  const first = Math.max(
    last,
    leg * (model.hasWindows ? FIRST_HEAT_WITH_WINDOWS : FIRST_HEAT) * share ** FIRST_HEAT_POWER,
  );
  return (progress) => ({
    heat: first * (last / first) ** progress,
    laxity: LAXITY * share * Math.max(0, 1 - progress / STRICT_FROM),
  });
}

/** What a plan's legs cost on average, leaving out what its vehicles cost just for being used. */
function meanLegCost(model: Model, { routes }: Plan): number {
  const { stops, vehicles, travels } = model.problem;
  let cost = 0;
  let legs = 0;
  for (const route of routes) {
    const vehicle = vehicles[route.vehicle];
    const { metric, rate, extraRate } = model.pricingOf(vehicle);
    const { time, distance = time } = travels[vehicle.travel];
    const places = route.visits.map((visit) => (visit < 0 ? reloadAt(visit) : stops[visit].place));
    let from = vehicle.start;
    for (const to of [...places, vehicle.end]) {
      cost += rate * between(metric, from, to) + vehicle.rates.duty * between(time, from, to);
      if (extraRate > 0) cost += extraRate * between(distance, from, to);
      from = to;
      legs++;
    }
  }
  return cost / legs || 1;
}
