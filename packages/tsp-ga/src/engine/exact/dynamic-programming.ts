import { tabulate } from "@karakuri/places/weights";
import { type Task, taskDistance, taskSize } from "../task.ts";

/** Up to here the table of subsets takes a few milliseconds. */
export const MOST_EXACT_CITIES = 16;

/** A shortest tour, by dynamic programming over subsets (Held and Karp, 1962). */
export function solveExactly(task: Task): Int32Array {
  const size = taskSize(task);
  const cost = costsFavouringFixedEdges(task, size);
  // Paths leave from the last city. `best[set * others + city]` is the cheapest through `set` to its `city`.
  const others = size - 1;
  const best = new Float64Array(others << others);
  const previous = new Uint8Array(best.length);
  const arrive = (set: number, to: number, entry: number): void => {
    best[entry] = set === 0 ? cost[others * size + to] : Infinity;
    for (let rest = set; rest !== 0; rest &= rest - 1) {
      const from = 31 - Math.clz32(rest & -rest);
      const total = best[set * others + from] + cost[from * size + to];
      if (total >= best[entry]) continue;
      best[entry] = total;
      previous[entry] = from;
    }
  };
  const all = (1 << others) - 1;
  for (let set = 1; set <= all; set++) {
    for (let to = 0; to < others; to++) if (set & (1 << to)) arrive(set ^ (1 << to), to, set * others + to);
  }
  // The empty set's entries are unused, so the first can hold the way home.
  arrive(all, others, 0);
  const order = new Int32Array(size).fill(others);
  for (let i = others - 1, set = all, city = previous[0]; i >= 0; i--) {
    order[i] = city;
    city = previous[set * others + city];
    set ^= 1 << order[i];
  }
  return order;
}

/** Gives each fixed edge a bonus greater than any tour, so that the best tour has them all. */
function costsFavouringFixedEdges(task: Task, size: number): Float64Array {
  const cost = tabulate(taskDistance(task), size);
  const bonus = size * Math.max(...cost) || 1;
  for (const [from, to] of task.fixed) {
    cost[from * size + to] -= bonus;
    if (!task.directed) cost[to * size + from] -= bonus;
  }
  return cost;
}
