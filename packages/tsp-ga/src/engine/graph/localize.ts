import { AXES, sizeOf } from "@karakuri/places/weights";
import { sharedArray, toShared } from "@karakuri/runtime";
import { type Edge, type Task, taskSize } from "../task.ts";
import { KdTree } from "./kd-tree.ts";
import { Points } from "./points.ts";

export interface Localized {
  task: Task;
  /** For each of its cities, the given task's number for it. */
  cities: Int32Array;
  /** Knows the cities by their new numbers. A matrix has none. */
  tree: KdTree | undefined;
}

/** Puts a task in shared memory, with its cities numbered so that near ones are near there too. */
export function localize(given: Task): Localized {
  const { costs } = given;
  const tree =
    costs.metric === "matrix" ? undefined : new KdTree(new Points(costs.metric, costs.coordinates));
  const cities = new Int32Array(taskSize(given)).map((_, city) => city);
  if (tree) cities.set(tree.order);
  return { task: renumber(given, cities), cities, tree };
}

function renumber(task: Task, cities: Int32Array): Task {
  const { costs } = task;
  if (costs.metric === "matrix") return { ...task, costs: { ...costs, matrix: toShared(costs.matrix) } };
  const coordinates = coordinatesOf(costs.coordinates, cities.subarray(0, sizeOf(costs)));
  return { ...task, costs: { ...costs, coordinates }, fixed: renumberEdges(task.fixed, cities) };
}

/** Edges of the given task, by their cities' new numbers. */
export function renumberEdges(edges: Edge[], cities: Int32Array): Edge[] {
  const renamed = inverse(cities);
  return edges.map(([from, to]) => [renamed[from], renamed[to]]);
}

/** The coordinates of some cities, in shared memory. */
export function coordinatesOf(all: Float64Array, cities: Int32Array): Float64Array {
  const some = sharedArray(Float64Array, AXES * cities.length);
  for (let i = 0; i < cities.length; i++) {
    for (let axis = 0; axis < AXES; axis++) some[AXES * i + axis] = all[AXES * cities[i] + axis];
  }
  return some;
}

/** Where each number stands in a permutation. */
export function inverse(permutation: Int32Array): Int32Array {
  const places = new Int32Array(permutation.length);
  for (let i = 0; i < permutation.length; i++) places[permutation[i]] = i;
  return places;
}
