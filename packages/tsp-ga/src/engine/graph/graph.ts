import {
  AXES,
  type Distance,
  distanceOf,
  greatestBelow,
  matrixOf,
  sizeOf,
  transposed,
  unitVectors,
  type Weights,
} from "@karakuri/places/weights";
import { sharedArray, toShared } from "@karakuri/runtime";
import { type Task, taskDistance, taskSize } from "../task.ts";
import {
  type CandidateSource,
  type Candidates,
  candidatesByCost,
  candidatesByPosition,
  candidateWidth,
  chooseCandidates,
} from "./candidates.ts";
import { KdTree } from "./kd-tree.ts";
import { type Links, link, NONE, traverse } from "./links.ts";

/** Gains below this share of the greatest cost are rounding noise, and could be "found" for ever. */
const NOISE = 1e-13;
const ON_EARTH: string[] = ["GEO", "geodesic", "hubeny", "lambert"];

/**
 * A task as the search sees it: symmetric, with candidate edges, and in shared memory. A directed task becomes
 * symmetric as each city is split into an arrival and a departure, joined by a fixed edge (Jonker and Volgenant).
 */
export interface GraphData extends Candidates {
  size: number;
  /** Its cities are numbered so that near ones are near in memory. */
  task: Task;
  /** The edges that every tour must have. */
  fixed: Links;
  tolerance: number;
}

export interface Graph extends GraphData {
  distance: Distance;
}

const arrival = (city: number): number => 2 * city;
const departure = (city: number): number => 2 * city + 1;

/** Gives plain data, perhaps from another thread, its distance function. */
export function openGraph(data: GraphData): Graph {
  return { ...data, distance: nodeDistance(data.task) };
}

/** Returns the graph, and for each of its cities the task's number for it. */
export function buildGraph(given: Task): { data: GraphData; cities: Int32Array } {
  const { costs } = given;
  const tree =
    costs.metric === "matrix"
      ? undefined
      : new KdTree(ON_EARTH.includes(costs.metric) ? unitVectors(costs.coordinates) : costs.coordinates);
  const cities = new Int32Array(taskSize(given)).map((_, city) => city);
  if (tree) cities.set(tree.order);
  const task = renumber(given, cities);
  const size = task.directed ? 2 * cities.length : cities.length;
  const width = candidateWidth(size, tree !== undefined);
  const candidates = chooseCandidates(size, width, nodeDistance(task), candidateSource(task, tree, width));
  const tolerance = NOISE * costScale(task.costs);
  return { data: { size, task, fixed: fixedLinks(task, size), tolerance, ...candidates }, cities };
}

/** The graph's cities in the order of a tour, and in its direction. */
export function cityOrder({ size, task }: GraphData, links: Links): Int32Array {
  const order = new Int32Array(size);
  traverse(links, 0, order, new Int32Array(size));
  if (!task.directed) return order;
  if (order[1] !== departure(0)) order.reverse();
  return order.filter((node) => node % 2 === 0).map((node) => node / 2);
}

/** Writes a directed graph's tour that visits its cities in the given order. */
export function linkDirectedTour(links: Links, order: Int32Array): void {
  links.fill(NONE);
  for (const [i, city] of order.entries()) {
    link(links, arrival(city), departure(city));
    link(links, departure(city), arrival(order[(i + 1) % order.length]));
  }
}

function nodeDistance(task: Task): Distance {
  const distance = taskDistance(task);
  if (!task.directed) return distance;
  return (a, b) => {
    if (((a ^ b) & 1) === 0) return Infinity;
    return (a & 1) === 1 ? distance(a >> 1, b >> 1) : distance(b >> 1, a >> 1);
  };
}

function renumber(task: Task, cities: Int32Array): Task {
  const { costs } = task;
  if (costs.metric === "matrix") return { ...task, costs: { ...costs, matrix: toShared(costs.matrix) } };
  const coordinates = sharedArray(Float64Array, costs.coordinates.length);
  for (let i = 0; i < coordinates.length; i++) {
    coordinates[i] = costs.coordinates[AXES * cities[Math.floor(i / AXES)] + (i % AXES)];
  }
  const renamed = new Int32Array(cities.length);
  for (let city = 0; city < cities.length; city++) renamed[cities[city]] = city;
  return {
    ...task,
    costs: { ...costs, coordinates },
    fixed: task.fixed.map(([from, to]) => [renamed[from], renamed[to]]),
  };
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

function fixedLinks(task: Task, size: number): Links {
  const links = sharedArray(Int32Array, 2 * size).fill(NONE);
  if (task.directed) for (let city = 0; city < size / 2; city++) link(links, arrival(city), departure(city));
  for (const [from, to] of task.fixed) {
    if (task.directed) link(links, departure(from), arrival(to));
    else link(links, from, to);
  }
  return links;
}

/** The greatest cost, or for positions at least half of it. */
function costScale(costs: Weights): number {
  if (costs.metric === "matrix") return greatestBelow(costs.matrix, Infinity);
  const distance = distanceOf(costs);
  let greatest = 0;
  for (let to = 0; to < sizeOf(costs); to++) greatest = Math.max(greatest, distance(0, to));
  return greatest;
}
