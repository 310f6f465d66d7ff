import type { Distance } from "@karakuri/places/weights";
import { Budget, type Steps } from "@karakuri/runtime";
import { HeldKarp } from "./bound/held-karp.ts";
import { BranchAndBound } from "./exact/branch-and-bound.ts";
import { Precision } from "./exact/precision.ts";
import { inverse, localize } from "./graph/localize.ts";
import { cityOrder, type Nodes, nodeDistance, nodesOf, tourLinks } from "./graph/nodes.ts";
import { type Solution, type Task, taskSize, withQuickCosts } from "./task.ts";

/** A proof is tried for this much work. Among more cities it seldom comes. */
const PROOF_SECONDS = 1;
const MOST_PROVED_CITIES = 200;

/** What a close bound takes, and the least and the most of the time that is kept for it. */
const BOUND_SECONDS_PER_POINT = 40e-6;
const BOUND_SECONDS_PER_MATRIX_CELL = 0.4e-6;
const LEAST_BOUND_SHARE = 0.15;
const MOST_BOUND_SHARE = 0.5;

/** Up to here Lambert's formula is within 2 parts in a million of the geodesic; beyond, within the flattening. */
const SHORT_METRES = 1e7;
const SHORT_SHARE = 1 - 1e-5;
const LONG_SHARE = 1 - 1 / 290;
const ROUNDING_METRES = 1e-6;

export function boundShare(task: Task, { remaining }: Budget): number {
  const size = taskSize(task);
  const seconds =
    size * (task.costs.metric === "matrix" ? size * BOUND_SECONDS_PER_MATRIX_CELL : BOUND_SECONDS_PER_POINT);
  return Math.max(LEAST_BOUND_SHARE, Math.min(MOST_BOUND_SHARE, seconds / remaining));
}

/** Tries to prove a search's tour the shortest, or to find the one that is. With `wantsBound`, bounds any other. */
export function* certify(given: Task, found: Solution, budget: Budget, wantsBound: boolean): Steps<Solution> {
  const triesProof = found.stopped === "converged" && taskSize(given) <= MOST_PROVED_CITIES;
  if (found.stopped === "optimal" || budget.interrupted || !(triesProof || wantsBound)) return found;
  const { task, cities, tree } = localize(given);
  const renamed = inverse(cities);
  const nodes = nodesOf(task);
  const precision = new Precision(task.costs);
  let tour = tourLinks(
    task,
    found.order.map((city) => renamed[city]),
  );

  const heldKarp = new HeldKarp({ ...nodes, distance: boundingDistance(nodes) }, tree, tour, budget);
  yield* heldKarp.raise();
  const bound = precision.tighten(Math.max(heldKarp.bound, found.bound ?? 0));
  let isProved = task.costs.metric !== "geodesic" && bound >= precision.provingBound(heldKarp.length);
  if (triesProof && !isProved && !budget.exhausted) {
    const search = new BranchAndBound(nodes, tour, heldKarp.createAscent(), precision, proofBudget(budget));
    isProved = yield* search.prove(heldKarp.penalties);
    tour = search.tour;
  }
  const order = cityOrder(task, tour).map((city) => cities[city]);
  return { order, stopped: isProved ? "optimal" : found.stopped, bound };
}

/** Counted in work even under a time limit, so that the same list is proved on any machine. */
function proofBudget({ shared, repeatable, remaining }: Budget): Budget {
  return new Budget({ ...shared, effortSeconds: Math.min(PROOF_SECONDS, repeatable ? remaining : Infinity) });
}

/** The costs themselves, or in place of the slow geodesic something quick that is never more. */
function boundingDistance({ task, distance }: Nodes): Distance {
  if (task.costs.metric !== "geodesic") return distance;
  const lambert = nodeDistance(withQuickCosts(task));
  return (a, b) => {
    const metres = lambert(a, b);
    return Math.max(0, metres * (metres < SHORT_METRES ? SHORT_SHARE : LONG_SHARE) - ROUNDING_METRES);
  };
}
