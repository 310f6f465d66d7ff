import { sizeOf, type Weights } from "@karakuri/places/weights";
import { Budget, finishInTurns, type SearchOptions } from "@karakuri/runtime";
import { boundShare, certify } from "./certify.ts";
import { WORK_PER_SECOND } from "./evolution/run.ts";
import { MOST_EXACT_CITIES } from "./exact/dynamic-programming.ts";
import { withPenalties } from "./penalties.ts";
import { search } from "./search.ts";
import { groupBySpot } from "./spots.ts";
import { requiredEdges, type Solution, type Task, type Terms, taskSize } from "./task.ts";

export interface OrderOptions extends SearchOptions {
  /** Also find a length that no tour is below. */
  bound?: boolean;
}

/** Finds a short order of the cities, from its start. In a matrix, Infinity means that there is no way. */
export async function searchOrder(
  costs: Weights,
  terms: Terms,
  options: OrderOptions,
  onBest: (length: number) => void,
): Promise<Solution> {
  const count = sizeOf(costs);
  const { directed, open } = terms;
  const finite = costs.metric === "matrix" ? { ...costs, matrix: withPenalties(costs.matrix, count) } : costs;
  const task = { costs: finite, directed, open, fixed: requiredEdges(terms, count) };
  const wantsBound = options.bound === true;
  const { order, stopped, bound } = await solve(
    task,
    Budget.start(options, WORK_PER_SECOND),
    wantsBound,
    onBest,
  );
  return {
    order: orient(open ? rotate(order, count).subarray(1) : order, terms),
    stopped,
    bound: wantsBound ? (bound ?? 0) : undefined,
  };
}

async function solve(
  task: Task,
  budget: Budget,
  wantsBound: boolean,
  onBest: (length: number) => void,
): Promise<Solution> {
  const spots = taskSize(task) > MOST_EXACT_CITIES ? groupBySpot(task) : undefined;
  if (spots?.isExact) {
    const solution = await solve(spots.task, budget, wantsBound, onBest);
    return { ...solution, order: spots.expand(solution.order) };
  }
  const found = await search(
    spots?.task ?? task,
    wantsBound ? budget.part(1 - boundShare(task, budget)) : budget,
    onBest,
  );
  if (spots) {
    found.order = spots.expand(found.order);
    if (found.stopped === "optimal") found.stopped = "converged";
  }
  return finishInTurns(certify(task, found, budget, wantsBound));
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
