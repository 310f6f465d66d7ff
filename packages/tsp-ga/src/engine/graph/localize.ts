import { AXES, unitVectors } from "@karakuri/places/weights";
import { sharedArray, toShared } from "@karakuri/runtime";
import { type Task, taskSize } from "../task.ts";
import { KdTree } from "./kd-tree.ts";

const ON_EARTH: string[] = ["GEO", "geodesic", "hubeny", "lambert"];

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
    costs.metric === "matrix"
      ? undefined
      : new KdTree(ON_EARTH.includes(costs.metric) ? unitVectors(costs.coordinates) : costs.coordinates);
  const cities = new Int32Array(taskSize(given)).map((_, city) => city);
  if (tree) cities.set(tree.order);
  return { task: renumber(given, cities), cities, tree };
}

function renumber(task: Task, cities: Int32Array): Task {
  const { costs } = task;
  if (costs.metric === "matrix") return { ...task, costs: { ...costs, matrix: toShared(costs.matrix) } };
  const coordinates = sharedArray(Float64Array, costs.coordinates.length);
  for (let i = 0; i < coordinates.length; i++) {
    coordinates[i] = costs.coordinates[AXES * cities[Math.floor(i / AXES)] + (i % AXES)];
  }
  const renamed = inverse(cities);
  return {
    ...task,
    costs: { ...costs, coordinates },
    fixed: task.fixed.map(([from, to]) => [renamed[from], renamed[to]]),
  };
}

/** Where each number stands in a permutation. */
export function inverse(permutation: Int32Array): Int32Array {
  const places = new Int32Array(permutation.length);
  for (let i = 0; i < permutation.length; i++) places[permutation[i]] = i;
  return places;
}
