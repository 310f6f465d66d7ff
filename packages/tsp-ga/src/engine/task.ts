import type { Stopped } from "@karakuri/core";
import {
  type Distance,
  distanceOf,
  matrixOf,
  sizeOf,
  transposed,
  type Weights,
} from "@karakuri/places/weights";

export type Edge = [from: number, to: number];

/** What is asked of a tour, by index. Some tour meets these terms. */
export interface Terms {
  directed: boolean;
  open: boolean;
  start: number | undefined;
  end: number | undefined;
  fixed: Edge[];
}

/** What the engine solves: always a round trip. Costs are finite, not negative, and 0 on a matrix's diagonal. */
export interface Task {
  costs: Weights;
  /** Whether the way back may cost something else. Only a matrix can be directed. */
  directed: boolean;
  /** Adds one last city that costs nothing to reach or leave. Cutting the tour there gives an open path. */
  open: boolean;
  /** Edges that the tour must have. They form paths, or else one whole tour. */
  fixed: Edge[];
}

/** A task whose costs come from positions. */
export type PointTask = Task & { costs: Exclude<Weights, { metric: "matrix" }> };

export interface Solution {
  /** Every city once, from anywhere in the tour. */
  order: Int32Array;
  stopped: Stopped;
  /** A length that no tour is below. An `optimal` order is a better one itself. */
  bound?: number;
}

/** The fixed edges, and those that tie an open path's ends to the extra city that closes it. */
export function requiredEdges({ open, start, end, fixed }: Terms, extraCity: number): Edge[] {
  const edges = [...fixed];
  if (open && start !== undefined) edges.push([extraCity, start]);
  if (open && end !== undefined) edges.push([end, extraCity]);
  return edges;
}

export function taskSize({ costs, open }: Task): number {
  return sizeOf(costs) + (open ? 1 : 0);
}

export function taskDistance({ costs, open }: Task): Distance {
  const distance = distanceOf(costs);
  const nowhere = sizeOf(costs);
  return open ? (from, to) => (from === nowhere || to === nowhere ? 0 : distance(from, to)) : distance;
}

export function orderLength(task: Task, order: Int32Array): number {
  const distance = taskDistance(task);
  return order.reduce((sum, city, i) => sum + distance(city, order[(i + 1) % order.length]), 0);
}

/** The task with a far quicker stand-in for the geodesic. */
export function withQuickCosts(task: Task): Task {
  const { costs } = task;
  return costs.metric === "geodesic" ? { ...task, costs: { ...costs, metric: "lambert" } } : task;
}

/** The task with each cost the mean of its two directions. */
export function symmetrized(task: Task): Task {
  const size = sizeOf(task.costs);
  const outward = matrixOf(task.costs);
  const matrix = transposed(outward, size);
  for (let i = 0; i < matrix.length; i++) matrix[i] = (matrix[i] + outward[i]) / 2;
  return { ...task, directed: false, costs: { metric: "matrix", matrix, size } };
}

/** The order or its reverse: whichever follows more of the fixed edges, or else costs less. */
export function inBetterDirection(task: Task, order: Int32Array): Int32Array {
  const distance = taskDistance(task);
  const next = new Int32Array(order.length);
  for (const [i, city] of order.entries()) next[city] = order[(i + 1) % order.length];
  const agreement = task.fixed.reduce((sum, [from, to]) => sum + (next[from] === to ? 1 : -1), 0);
  const saving = next.reduce((sum, to, from) => sum + distance(to, from) - distance(from, to), 0);
  return (agreement || saving) >= 0 ? order : order.toReversed();
}
