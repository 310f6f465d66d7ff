import type { Stopped } from "@karakuri/core";
import { type Costs, cityCount, type Distance, distanceOf } from "../distance.ts";

export type Edge = [from: number, to: number];

/** What the engine solves: always a round trip. Costs are finite, not negative, and 0 on a matrix's diagonal. */
export interface Task {
  costs: Costs;
  /** Whether the way back may cost something else. Only a matrix can be directed. */
  directed: boolean;
  /** Adds one last city that costs nothing to reach or leave. Cutting the tour there gives an open path. */
  open: boolean;
  /** Edges that the tour must have. They form paths, or else one whole tour. */
  fixed: Edge[];
}

export interface Solution {
  /** Every city once, from anywhere in the tour. */
  order: Int32Array;
  stopped: Stopped;
}

export function taskSize({ costs, open }: Task): number {
  return cityCount(costs) + (open ? 1 : 0);
}

export function taskDistance({ costs, open }: Task): Distance {
  const distance = distanceOf(costs);
  const nowhere = cityCount(costs);
  return open ? (from, to) => (from === nowhere || to === nowhere ? 0 : distance(from, to)) : distance;
}
