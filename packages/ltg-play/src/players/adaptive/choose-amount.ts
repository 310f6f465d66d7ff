import type { SlotsView } from "@karakuri/ltg";
import { cheapest, rangeSums } from "../survey.ts";
import { AMOUNTS, SHOT_MOVES, stretchesOf, worthsOf, ZOMBIE_REACH } from "./zombie-effect.ts";

/** Rebuilding the loop for another amount. */
const RELOAD_MOVES = 42;

/** The most worth a move that a few shots with this amount can give, after `setupMoves`. */
function yieldOf(enemy: SlotsView, amount: number, setupMoves: number): number {
  const worthOf = rangeSums(worthsOf(enemy, amount));
  const shots: number[] = [];
  for (const { from, to } of stretchesOf(enemy, amount)) {
    for (let start = from; start < to; start += ZOMBIE_REACH)
      shots.push(worthOf(start, Math.min(start + ZOMBIE_REACH, to)));
  }
  const totalOf = rangeSums(shots.sort((a, b) => b - a));
  return Math.max(0, ...shots.map((_, i) => totalOf(0, i + 1) / (setupMoves + (i + 1) * SHOT_MOVES)));
}

/** The amount that does most harm for its moves. `loaded` is the one in the loop now. */
export function chooseAmount(enemy: SlotsView, loaded: number | undefined): number {
  return cheapest(AMOUNTS, (amount) => -yieldOf(enemy, amount, amount === loaded ? 0 : RELOAD_MOVES));
}
