import type { Model } from "../engine/model.ts";
import { costOf, type Plan, type ShareLimit } from "../engine/plan.ts";
import type { Balance } from "../problem.ts";

/** A hundredth off the largest share is worth this many hundredths of the cost. */
const BALANCE_WEIGHT = 10;
/** The search is asked for this much of the best plan's largest share. */
const SHARE_ASKED = 0.98;

export interface Objective {
  /** Whether fewer vehicles come before a lower cost. */
  fewestVehicles?: boolean;
  balance?: Balance;
}

function largestShare({ routes }: Plan): number {
  return routes.reduce((largest, route) => Math.max(largest, route.share), 0);
}

export function isBetter(model: Model, { fewestVehicles, balance }: Objective, a: Plan, b: Plan): boolean {
  const moreLoss = model.lossOf(a.unserved) - model.lossOf(b.unserved);
  if (moreLoss !== 0) return moreLoss < 0;
  const moreRoutes = a.routes.length - b.routes.length;
  if (moreRoutes !== 0 && balance) return moreRoutes > 0;
  if (moreRoutes !== 0 && fewestVehicles) return moreRoutes < 0;
  const unevenness = balance ? (largestShare(a) / largestShare(b) || 1) ** BALANCE_WEIGHT : 1;
  const moreCost = costOf(a) * unevenness - costOf(b);
  return Math.abs(moreCost) > 1e-9 * costOf(b) ? moreCost < 0 : moreRoutes < 0;
}

/** Charges routes for more than an even share, and again for coming near the best plan's largest. */
export function shareLimitFor({ balance }: Objective, best: Plan): ShareLimit | undefined {
  if (!balance) return undefined;
  const count = Math.max(1, best.routes.length);
  const largest = largestShare(best);
  const mean = best.routes.reduce((sum, route) => sum + route.share, 0) / count;
  // Two charges, on any number of routes, stand in for the weight of the one largest share.
  const price = (BALANCE_WEIGHT * costOf(best)) / (largest || 1) / (2 * Math.sqrt(count));
  if (balance === "stops") return { balance, floor: Math.floor(mean), cap: Math.ceil(mean), price };
  return { balance, floor: mean, cap: Math.max(mean, SHARE_ASKED * largest), price };
}
