import type { Distance } from "@karakuri/places/weights";
import { sharedArray } from "@karakuri/runtime";
import { type Edge, type Task, taskDistance, taskSize } from "../task.ts";
import { emptyLinks, type Links, link, NONE, traverse } from "./links.ts";

/**
 * A task in symmetric form. Its nodes are its cities; or, if it is directed, an arrival and a departure for each,
 * joined by a fixed edge (Jonker and Volgenant).
 */
export interface Nodes {
  size: number;
  task: Task;
  /** The edges that every tour must have. */
  fixed: Links;
  /** Infinity between two arrivals or two departures. */
  distance: Distance;
}

export const arrival = (city: number): number => 2 * city;
export const departure = (city: number): number => 2 * city + 1;

const nodeCount = (task: Task): number => taskSize(task) * (task.directed ? 2 : 1);

export function nodesOf(task: Task): Nodes {
  return { size: nodeCount(task), task, fixed: linksOf(task, task.fixed), distance: nodeDistance(task) };
}

export function nodeDistance(task: Task): Distance {
  const distance = taskDistance(task);
  if (!task.directed) return distance;
  return (a, b) => {
    if (((a ^ b) & 1) === 0) return Infinity;
    return (a & 1) === 1 ? distance(a >> 1, b >> 1) : distance(b >> 1, a >> 1);
  };
}

/** The cities in the order of a tour of the nodes, and in its direction. */
export function cityOrder({ directed }: Task, links: Links): Int32Array {
  const order = new Int32Array(links.length / 2);
  traverse(links, 0, order, new Int32Array(order.length));
  if (!directed) return order;
  if (order[1] !== departure(0)) order.reverse();
  return order.filter((node) => node % 2 === 0).map((node) => node / 2);
}

/** The tour of the nodes that visits the cities in the given order. */
export function tourLinks({ directed }: Task, order: Int32Array): Links {
  const links = emptyLinks(order.length * (directed ? 2 : 1));
  for (let i = 0; i < order.length; i++) {
    const [city, next] = [order[i], order[(i + 1) % order.length]];
    if (directed) link(links, arrival(city), departure(city));
    link(links, directed ? departure(city) : city, directed ? arrival(next) : next);
  }
  return links;
}

export function tourLength(distance: Distance, links: Links): number {
  let length = 0;
  for (let i = 0; i < links.length; i++) if (i >> 1 < links[i]) length += distance(i >> 1, links[i]);
  return length;
}

/** Edges between cities as links between nodes, in shared memory. */
export function linksOf(task: Task, edges: Edge[]): Links {
  const size = nodeCount(task);
  const links = sharedArray(Int32Array, 2 * size).fill(NONE);
  if (task.directed) for (let city = 0; city < size / 2; city++) link(links, arrival(city), departure(city));
  for (const [from, to] of edges) {
    if (task.directed) link(links, departure(from), arrival(to));
    else link(links, from, to);
  }
  return links;
}
