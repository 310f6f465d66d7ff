import type { Value } from "@karakuri/ltg";

/** The number from which one move, `succ` or `dbl`, makes `n`, on the shortest way up from 0. */
export function numberBefore(n: number): number {
  return n % 2 === 1 ? n - 1 : n / 2;
}

/** Moves that make `n` in a clear slot. */
export function movesToNumber(n: number): number {
  return n === 0 ? 1 : 1 + movesToNumber(numberBefore(n));
}

/** Moves that make `n` in a slot that is in use: few if its field lies on the way, as 66 does to 132. */
export function movesBetween(field: Value, n: number): number {
  for (let step = n, moves = 0; ; step = numberBefore(step), moves++) {
    if (step === field) return moves;
    // Clear the slot, and begin with `zero`.
    if (step === 0) return moves + 2;
  }
}
