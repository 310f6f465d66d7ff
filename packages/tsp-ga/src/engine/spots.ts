import { AXES } from "@karakuri/places/weights";
import { NONE } from "./graph/links.ts";
import { coordinatesOf } from "./graph/localize.ts";
import type { Task } from "./task.ts";

/** Cities grouped by position. Searching each spot once keeps a block of flats from crowding out its neighbours. */
export interface Spots {
  task: Task;
  /** Whether its shortest tour is the given task's. Under rounded costs or fixed edges, it may pay to come back. */
  isExact: boolean;
  /** The given task's cities at a list of spots, in that order. */
  expand(spots: Int32Array): Int32Array;
}

const WORDS_PER_POINT = 2 * AXES;
const TRUE_METRICS: string[] = ["geodesic", "euclidean"];

/** Returns nothing if no two cities share a spot. The ends of fixed edges keep theirs to themselves. */
export function groupBySpot(task: Task): Spots | undefined {
  const { costs, open, fixed } = task;
  if (costs.metric === "matrix") return undefined;
  const points = costs.coordinates;
  const count = points.length / AXES;
  const apart = new Set(fixed.flat());
  const twinOf = twinFinder(points);
  // An open task's extra city has the last spot.
  const spotOf = new Int32Array(count + 1);
  let spots = 0;
  for (let city = 0; city <= count; city++) {
    const twin = city === count || apart.has(city) ? city : twinOf(city);
    spotOf[city] = twin === city ? spots++ : spotOf[twin];
  }
  if (spots === count + 1) return undefined;
  // The cities at a spot form a list, in the order of the input.
  const first = new Int32Array(spots).fill(NONE);
  const next = new Int32Array(count + 1);
  for (let city = count; city >= 0; city--) {
    next[city] = first[spotOf[city]];
    first[spotOf[city]] = city;
  }
  const coordinates = coordinatesOf(points, first.subarray(0, spots - 1));
  return {
    task: {
      ...task,
      costs: { ...costs, coordinates },
      fixed: fixed.map(([from, to]) => [spotOf[from], spotOf[to]]),
    },
    isExact: TRUE_METRICS.includes(costs.metric) && fixed.every((edge) => edge.includes(count)),
    expand: expander(first, next, count + (open ? 1 : 0)),
  };
}

function expander(first: Int32Array, next: Int32Array, count: number): Spots["expand"] {
  return (spots) => {
    const order = new Int32Array(count);
    let end = 0;
    for (const spot of spots)
      for (let city = first[spot]; city !== NONE; city = next[city]) order[end++] = city;
    return order;
  };
}

/** Gives, for a place, the first one asked about that has the same position. It hashes the coordinates' bits. */
function twinFinder(points: Float64Array): (place: number) => number {
  const words = new Int32Array(points.buffer, points.byteOffset, 2 * points.length);
  const table = new Int32Array(points.length).fill(NONE);
  const coincide = (a: number, b: number): boolean =>
    points[3 * a] === points[3 * b] &&
    points[3 * a + 1] === points[3 * b + 1] &&
    points[3 * a + 2] === points[3 * b + 2];
  return (place) => {
    let hash = 0;
    for (let i = 0; i < WORDS_PER_POINT; i++) {
      hash = Math.imul(hash ^ words[WORDS_PER_POINT * place + i], 0x9e3779b9);
      hash ^= hash >>> 15;
    }
    let slot = (hash >>> 1) % table.length;
    while (table[slot] !== NONE && !coincide(table[slot], place)) slot = (slot + 1) % table.length;
    if (table[slot] === NONE) table[slot] = place;
    return table[slot];
  };
}
