import {
  distanceOf,
  greatestBelow,
  matrixOf,
  sizeOf,
  transposed,
  type Weights,
} from "@karakuri/places/weights";
import type { Budget, Steps } from "@karakuri/runtime";
import type { Task } from "../task.ts";
import {
  type CandidateSource,
  type Candidates,
  candidatesByCost,
  candidatesByPosition,
  candidateWidth,
  chooseCandidates,
} from "./candidates.ts";
import type { KdTree } from "./kd-tree.ts";
import { localize } from "./localize.ts";
import { arrival, departure, type Nodes, nodeDistance, nodesOf } from "./nodes.ts";

/** Gains below this share of the greatest cost are rounding noise, and could be "found" for ever. */
const NOISE = 1e-13;
const WORK_PER_CANDIDATE = 15;

/** A task as the search sees it: nodes with candidate edges, in shared memory. */
export interface GraphData extends Omit<Nodes, "distance">, Candidates {
  tolerance: number;
}

export interface Graph extends GraphData, Nodes {}

/** Gives plain data, perhaps from another thread, its distance function. */
export function openGraph(data: GraphData): Graph {
  return { ...data, distance: nodeDistance(data.task) };
}

/** Returns the graph, and for each of its cities the task's number for it. */
export function* buildGraph(given: Task, budget: Budget): Steps<{ data: GraphData; cities: Int32Array }> {
  const { task, cities, tree } = localize(given);
  const { size, fixed, distance } = nodesOf(task);
  const width = candidateWidth(budget.seconds / size, tree !== undefined);
  const candidates = yield* chooseCandidates(size, width, distance, candidateSource(task, tree, width));
  budget.spend(WORK_PER_CANDIDATE * size * width);
  const tolerance = NOISE * costScale(task.costs);
  return { data: { size, task, fixed, tolerance, ...candidates }, cities };
}

function candidateSource(task: Task, tree: KdTree | undefined, width: number): CandidateSource {
  const real = sizeOf(task.costs) * (task.directed ? 2 : 1);
  const source = tree ? candidatesByPosition(tree, width) : matrixSource(task);
  if (!task.open) return source;
  return (node, add) => {
    if (node >= real) return;
    // Any city may turn out to be an end of the path.
    add(task.directed ? real + (~node & 1) : real);
    source(node, add);
  };
}

function matrixSource({ costs, directed }: Task): CandidateSource {
  const size = sizeOf(costs);
  const matrix = matrixOf(costs);
  const outward = candidatesByCost(matrix, size);
  if (!directed) return outward;
  const inward = candidatesByCost(transposed(matrix, size), size);
  return (node, add) => {
    const city = node >> 1;
    if (node === departure(city)) outward(city, (other) => add(arrival(other)));
    else inward(city, (other) => add(departure(other)));
  };
}

/** The greatest cost, or for positions at least half of it. */
function costScale(costs: Weights): number {
  if (costs.metric === "matrix") return greatestBelow(costs.matrix, Infinity);
  const distance = distanceOf(costs);
  let greatest = 0;
  for (let to = 0; to < sizeOf(costs); to++) greatest = Math.max(greatest, distance(0, to));
  return greatest;
}
