import type { Tour } from "@karakuri/core/records/tour";
import { Budget, type SearchOptions, timeLimitOf } from "@karakuri/runtime";
import { type Costs, cityCount } from "./distance.ts";
import { evolve } from "./engine/evolve.ts";
import { MOST_EXACT_CITIES, solveExactly } from "./engine/held-karp.ts";
import { WORK_PER_SECOND } from "./engine/round.ts";
import { type Edge, type Solution, type Task, taskSize } from "./engine/task.ts";
import { describeCost } from "./formats/text.ts";
import { measureOrder } from "./measure.ts";
import type { Problem } from "./problem.ts";
import { checkReachable, withPenalties } from "./routes.ts";
import { groupBySpot } from "./spots.ts";
import { requiredEdges, resolveTerms, type Terms, type TourOptions } from "./terms.ts";

/** Measuring and printing a long tour take time too, which the search leaves for them. */
const CLOSING_SECONDS_PER_PLACE = 1.5e-6;
const SECONDS_PER_GEODESIC = 3e-6;

type Search = (task: Task) => Promise<Solution>;

/**
 * Finds a short tour: the shortest, for up to 16 places, or 15 on an open path.
 *
 * @throws InputError if an option names no place.
 * @throws NoTourError if fixed edges or missing routes leave no tour.
 */
export async function solveTour(problem: Problem, options: TourOptions & SearchOptions = {}): Promise<Tour> {
  const terms = resolveTerms(problem, options);
  checkReachable(problem, terms.open);
  const budget = startBudget(options, problem.costs);
  const onBest = (length: number): void => options.onProgress?.(describeCost(length, problem.unit));
  const search: Search = async (task) =>
    taskSize(task) <= MOST_EXACT_CITIES
      ? { order: solveExactly(task), stopped: "optimal" }
      : evolve({ ...task, costs: quickCosts(task.costs) }, budget, onBest);
  const { order, stopped } = await solvePlaces(problem.costs, terms, search);
  return measureOrder(problem, terms, orient(order, terms), stopped);
}

function startBudget(options: SearchOptions, costs: Costs): Budget {
  const closing = CLOSING_SECONDS_PER_PLACE + (costs.metric === "geodesic" ? SECONDS_PER_GEODESIC : 0);
  const timeLimit = Math.max(0, timeLimitOf(options) - cityCount(costs) * closing);
  return Budget.start({ ...options, timeLimit }, WORK_PER_SECOND);
}

function quickCosts(costs: Costs): Costs {
  return costs.metric === "geodesic" ? { ...costs, metric: "lambert" } : costs;
}

async function solvePlaces(costs: Costs, terms: Terms, search: Search): Promise<Solution> {
  const count = cityCount(costs);
  const required = requiredEdges(terms, count);
  if (costs.metric === "matrix") {
    return solvePath({ ...costs, matrix: withPenalties(costs.matrix, count) }, terms, required, search);
  }
  if (count <= MOST_EXACT_CITIES) return solvePath(costs, terms, required, search);
  const { coordinates, spotOf, expand } = groupBySpot(costs.coordinates, new Set(required.flat()));
  const spots = { ...costs, coordinates };
  const spot = (place: number): number => spotOf[place] ?? cityCount(spots);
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
  costs: Costs,
  { directed, open }: Terms,
  fixed: Edge[],
  search: Search,
): Promise<Solution> {
  const { order, stopped } = await search({ costs, directed, open, fixed });
  return { order: open ? rotate(order, cityCount(costs)).subarray(1) : order, stopped };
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
