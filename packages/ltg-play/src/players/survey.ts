import { SLOT_COUNT } from "@karakuri/ltg";

export const ALL_SLOTS: readonly number[] = Array.from({ length: SLOT_COUNT }, (_, slot) => slot);

/** The first of the items that cost least. There must be one. */
export function cheapest<Item>(items: readonly Item[], costOf: (item: Item) => number): Item {
  let best = items[0];
  let bestCost = Infinity;
  for (const item of items) {
    const cost = costOf(item);
    if (cost < bestCost) [best, bestCost] = [item, cost];
  }
  return best;
}

/** Adds up weights from one index up to, but not including, another. */
export type RangeSum = (from: number, to: number) => number;

export function rangeSums(weights: readonly number[]): RangeSum {
  const sums = [0];
  for (const [index, weight] of weights.entries()) sums.push(sums[index] + weight);
  return (from, to) => sums[Math.min(to, weights.length)] - sums[from];
}
