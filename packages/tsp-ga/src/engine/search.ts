import { type Budget, finishInTurns } from "@karakuri/runtime";
import { evolve } from "./evolution/evolve.ts";
import { assignmentBound, patchedOrder, solveAssignment } from "./exact/assignment.ts";
import { MOST_EXACT_CITIES, solveExactly } from "./exact/dynamic-programming.ts";
import { Precision } from "./exact/precision.ts";
import { searchByRegions, suitsRegions } from "./regions/decompose.ts";
import {
  type Edge,
  inBetterDirection,
  orderLength,
  type Solution,
  symmetrized,
  type Task,
  taskSize,
  withQuickCosts,
} from "./task.ts";

/** The most of its time that a directed search gives to each of its two starts. */
const ASSIGNMENT_SHARE = 0.15;
const SYMMETRIC_SHARE = 0.25;
const SYMMETRIC_MEMBERS = 100;

/** Finds a short tour by the method that suits the task. */
export async function search(
  task: Task,
  budget: Budget,
  onBest: (length: number) => void,
): Promise<Solution> {
  if (taskSize(task) <= MOST_EXACT_CITIES) return { order: solveExactly(task), stopped: "optimal" };
  if (task.directed) return searchDirected(task, budget, onBest);
  const quick = withQuickCosts(task);
  return suitsRegions(quick, budget)
    ? searchByRegions(quick, budget, onBest)
    : evolve(quick, budget, { onBest });
}

/**
 * Directed costs allow few moves, so the start matters. Driving times are nearly the same both ways, and suit the
 * tour of the mean costs. Where the two ways have little in common, the patched assignment is close to the
 * shortest, and with many ties it often is the shortest.
 */
async function searchDirected(
  task: Task,
  budget: Budget,
  onBest: (length: number) => void,
): Promise<Solution> {
  const assignment = await finishInTurns(solveAssignment(task, budget.part(ASSIGNMENT_SHARE)));
  const bound = assignment ? assignmentBound(task, assignment.prices) : 0;
  const precision = new Precision(task.costs);
  const isProved = (length: number): boolean => bound >= precision.provingBound(length);
  const patched = assignment && patchedOrder(task, assignment.next);
  if (patched && isProved(orderLength(task, patched))) return { order: patched, stopped: "optimal" };
  const mean = await evolve(symmetrized(task), budget.part(SYMMETRIC_SHARE), {
    mostMembers: SYMMETRIC_MEMBERS,
  });
  const turned = inBetterDirection(task, mean.order);
  const start = patched && orderLength(task, patched) < orderLength(task, turned) ? patched : turned;
  const rest = budget.part(1);
  const { order, stopped } = await evolve(task, rest, {
    guide: Array.from(start, (city, i): Edge => [city, start[(i + 1) % start.length]]),
    onBest(length: number): void {
      onBest(length);
      if (isProved(length)) rest.finish();
    },
  });
  return { order, stopped: isProved(orderLength(task, order)) ? "optimal" : stopped, bound };
}
