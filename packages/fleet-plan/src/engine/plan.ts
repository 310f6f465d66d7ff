import type { Balance, Route } from "../problem.ts";

export interface CostedRoute extends Route {
  cost: number;
  /** Its part of what is being balanced. */
  share: number;
}

/** Routes that keep every limit, and the requests left over: all of a problem, or a region of it. */
export interface Plan {
  routes: CostedRoute[];
  unserved: number[];
}

/** Shares above `floor`, and again those above `cap`, cost `price` a unit. */
export interface ShareLimit {
  balance: Balance;
  floor: number;
  cap: number;
  price: number;
}

export function costOf({ routes }: Plan): number {
  return routes.reduce((sum, route) => sum + route.cost, 0);
}

export function joined(plans: Plan[]): Plan {
  return { routes: plans.flatMap((plan) => plan.routes), unserved: plans.flatMap((plan) => plan.unserved) };
}
