import type { Distance } from "@karakuri/places/weights";
import type { Budget, Steps } from "@karakuri/runtime";
import { NONE } from "../graph/links.ts";
import { type Task, taskDistance, taskSize } from "../task.ts";

const WORK_PER_ARC = 1;
/** Subtours this small on average are mostly there and back, which patch slowly and badly. */
const LEAST_MEAN_SUBTOUR = 3;

/** The cheapest way to give each city a successor, subtours allowed. No tour costs less. */
export interface Assignment {
  next: Int32Array;
  /** The dual price of arriving at each city. Less these, each city's successor is its cheapest. */
  prices: Float64Array;
}

/** The costs of a directed task, with Infinity for staying put and for leaving a fixed edge's start another way. */
function arcCosts(task: Task): Distance {
  const distance = taskDistance(task);
  const fixedNext = new Int32Array(taskSize(task)).fill(NONE);
  for (const [from, to] of task.fixed) fixedNext[from] = to;
  return (from, to) =>
    from === to || (fixedNext[from] !== NONE && fixedNext[from] !== to) ? Infinity : distance(from, to);
}

/** Solves the assignment problem by shortest augmenting paths (Jonker and Volgenant, 1987), if there is time. */
export function* solveAssignment(task: Task, budget: Budget): Steps<Assignment | undefined> {
  const size = taskSize(task);
  const cost = arcCosts(task);
  const next = new Int32Array(size).fill(NONE);
  const previous = new Int32Array(size).fill(NONE);
  const prices = new Float64Array(size);
  const reach = new Float64Array(size);
  const via = new Int32Array(size);
  // Dijkstra's algorithm has settled the cities from `open` on.
  const cities = next.map((_, city) => city);

  /** Offers the arcs out of a city, and returns the place of the nearest open one: of equals, one not yet taken. */
  function relax(from: number, base: number, open: number): number {
    let nearest = 0;
    let least = Infinity;
    for (let i = 0; i < open; i++) {
      const to = cities[i];
      const total = base + cost(from, to) - prices[to];
      if (total < reach[to]) {
        reach[to] = total;
        via[to] = from;
      }
      if (reach[to] > least || (reach[to] === least && previous[to] !== NONE)) continue;
      least = reach[to];
      nearest = i;
    }
    budget.spend(open * WORK_PER_ARC);
    return nearest;
  }

  for (let start = 0; start < size; start++) {
    if (budget.exhausted) return undefined;
    reach.fill(Infinity);
    let open = size;
    let end = NONE;
    for (let from = start; from !== NONE; from = previous[end]) {
      const nearest = relax(from, end === NONE ? 0 : reach[end] - cost(from, end) + prices[end], open);
      end = cities[nearest];
      cities[nearest] = cities[--open];
      cities[open] = end;
    }
    for (const city of cities.subarray(open)) prices[city] += reach[city] - reach[end];
    while (end !== NONE) {
      const from = via[end];
      previous[end] = from;
      [next[from], end] = [end, next[from]];
    }
    yield start / size;
  }
  return { next, prices };
}

/** A length that no tour is below, whatever the prices and their rounding. */
export function assignmentBound(task: Task, prices: Float64Array): number {
  const cost = arcCosts(task);
  let bound = 0;
  let magnitude = 0;
  for (let from = 0; from < prices.length; from++) {
    let least = Infinity;
    for (let to = 0; to < prices.length; to++) least = Math.min(least, cost(from, to) - prices[to]);
    bound += least + prices[from];
    magnitude += Math.abs(least) + Math.abs(prices[from]);
  }
  return bound - 4 * prices.length * Number.EPSILON * magnitude;
}

/** Karp's patching joins the subtours, smallest first, by exchanging two successors; unless they are too many. */
export function patchedOrder(task: Task, successors: Int32Array): Int32Array | undefined {
  const cost = arcCosts(task);
  const next = successors.slice();
  const subtourOf = (start: number): number[] => {
    const subtour = [start];
    for (let city = next[start]; city !== start; city = next[city]) subtour.push(city);
    return subtour;
  };
  const labels = new Int32Array(next.length).fill(NONE);
  const subtours: number[][] = [];
  const label = (subtour: number[]): void => {
    for (const city of subtour) labels[city] = subtour[0];
    subtours.push(subtour);
  };
  for (let city = 0; city < next.length; city++) if (labels[city] === NONE) label(subtourOf(city));
  if (subtours.length * LEAST_MEAN_SUBTOUR > next.length) return undefined;
  while (subtours.length > 1) {
    const smallest = subtours.sort((a, b) => b.length - a.length).pop() as number[];
    let [bestA, bestB, least] = [NONE, NONE, Infinity];
    for (const a of smallest) {
      for (let b = 0; b < next.length; b++) {
        if (labels[b] === labels[a]) continue;
        const change = cost(a, next[b]) + cost(b, next[a]) - cost(a, next[a]) - cost(b, next[b]);
        if (change < least) [bestA, bestB, least] = [a, b, change];
      }
    }
    [next[bestA], next[bestB]] = [next[bestB], next[bestA]];
    subtours.splice(
      subtours.findIndex(([first]) => first === labels[bestB]),
      1,
    );
    label(subtourOf(bestA));
  }
  return Int32Array.from(subtours[0]);
}
