import { Budget, type SharedBudget } from "@karakuri/runtime";
import { evolve } from "../evolution/evolve.ts";
import type { PointTask } from "../task.ts";

/** One thread's share of the regions. It can be posted to a worker. */
export interface RegionJob {
  regions: PointTask["costs"][];
  budget: SharedBudget;
}

/** Finds a round trip of each region in turn, on this thread alone. */
export async function solveRegions({ regions, budget: shared }: RegionJob): Promise<Int32Array[]> {
  const budget = new Budget({ ...shared, threads: 1 });
  const orders = [];
  for (const costs of regions) {
    const part = budget.part(1 / (regions.length - orders.length));
    orders.push((await evolve({ costs, directed: false, open: false, fixed: [] }, part, {})).order);
  }
  return orders;
}
