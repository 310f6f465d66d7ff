import { MAX_CELLS } from "./matrix.ts";

/** The index of one matrix, or the product of two parts. */
export type Order = number | [Order, Order];

/**
 * The bracketing with the fewest multiplications, by dynamic programming, among those whose partial products
 * are within the size limit. Matrix i is `sides[i]` by `sides[i + 1]`.
 */
export function cheapestOrder(sides: number[]): { order: Order; multiplications: number } {
  const count = sides.length - 1;
  // best[i][j] is for matrices i to j.
  const best = Array.from({ length: count }, (_, i) =>
    Array.from({ length: count }, (_, j) => ({ order: i as Order, multiplications: i === j ? 0 : Infinity })),
  );
  for (let length = 2; length <= count; length++) {
    for (let i = 0, j = length - 1; j < count; i++, j++) {
      const cells = sides[i] * sides[j + 1];
      // Downwards, so that a tie goes to multiplying from left to right.
      for (let k = j - 1; k >= i && cells <= MAX_CELLS; k--) {
        const [left, right] = [best[i][k], best[k + 1][j]];
        const multiplications = left.multiplications + right.multiplications + cells * sides[k + 1];
        if (multiplications < best[i][j].multiplications)
          best[i][j] = { order: [left.order, right.order], multiplications };
      }
    }
  }
  return best[0][count - 1];
}
