import { sizeOf, type Weights } from "@karakuri/places/weights";
import { Budget, type SearchOptions } from "@karakuri/runtime";
import { evolve } from "./evolution/evolve.ts";
import { WORK_PER_SECOND } from "./evolution/run.ts";
import { MOST_EXACT_CITIES, solveExactly } from "./exact/dynamic-programming.ts";
import { withPenalties } from "./penalties.ts";
import { groupBySpot } from "./spots.ts";
import { type Edge, requiredEdges, type Solution, type Task, type Terms, taskSize } from "./task.ts";

export interface OrderOptions extends SearchOptions {
  /** Also find a length that no tour is below. */
  bound?: boolean;
}

type Search = (task: Task) => Promise<Solution>;

/** Finds a short order of the cities, from its start. In a matrix, Infinity means that there is no way. */
export async function searchOrder(
  costs: Weights,
  terms: Terms,
  options: OrderOptions,
  onBest: (length: number) => void,
): Promise<Solution> {
  const budget = Budget.start(options, WORK_PER_SECOND);
  const search: Search = async (task) =>
    taskSize(task) <= MOST_EXACT_CITIES
      ? { order: solveExactly(task), stopped: "optimal" }
      : evolve({ ...task, costs: quickCosts(task.costs) }, budget, onBest);
  const solution = await solvePlaces(costs, terms, search);
  return { ...solution, order: orient(solution.order, terms) };
}

function quickCosts(costs: Weights): Weights {
  return costs.metric === "geodesic" ? { ...costs, metric: "lambert" } : costs;
}

async function solvePlaces(costs: Weights, terms: Terms, search: Search): Promise<Solution> {
  const count = sizeOf(costs);
  const required = requiredEdges(terms, count);
  if (costs.metric === "matrix") {
    return solvePath({ ...costs, matrix: withPenalties(costs.matrix, count) }, terms, required, search);
  }
  if (count <= MOST_EXACT_CITIES) return solvePath(costs, terms, required, search);
  const { coordinates, spotOf, expand } = groupBySpot(costs.coordinates, new Set(required.flat()));
  const spots = { ...costs, coordinates };
  const spot = (place: number): number => spotOf[place] ?? sizeOf(spots);
  const edges = required.map(([from, to]): Edge => [spot(from), spot(to)]);
  const { order, stopped } = await solvePath(spots, terms, edges, search);
  // Under rounded distances or fixed edges, it may pay to come to a spot twice.
  const isProved = terms.fixed.length === 0 && (costs.metric === "geodesic" || costs.metric === "euclidean");
  const isMerged = order.length < count;
  return {
    order: expand(order),
    stopped: stopped === "optimal" && isMerged && !isProved ? "converged" : stopped,
  };
}

/** Solves a round trip, and cuts an open one at its extra city. */
async function solvePath(
  costs: Weights,
  { directed, open }: Terms,
  fixed: Edge[],
  search: Search,
): Promise<Solution> {
  const { order, stopped } = await search({ costs, directed, open, fixed });
  return { order: open ? rotate(order, sizeOf(costs)).subarray(1) : order, stopped };
}

function rotate(order: Int32Array, first: number): Int32Array {
  const shift = order.indexOf(first);
  return order.map((_, i) => order[(i + shift) % order.length]);
}

/** Begins where the user asked. If either direction would do, takes the one that has the lower id first. */
function orient(order: Int32Array, { directed, open, start, end }: Terms): Int32Array {
  const last = order.length - 1;
  if (!open) {
    const tour = rotate(order, start ?? 0);
    if (!directed && tour[1] > tour[last]) tour.subarray(1).reverse();
    return tour;
  }
  const isBackward =
    start !== undefined
      ? order[0] !== start
      : end !== undefined
        ? order[last] !== end
        : order[0] > order[last];
  return isBackward && !directed ? order.reverse() : order;
}
