import { getHeapStatistics } from "node:v8";
import { InputError } from "@karakuri/core";
import type { Game } from "@karakuri/ltg";

/** The rest is the collector's room to work in. */
const USABLE_SHARE = 0.6;
/** These can keep about 10 MB. */
const MOVES_BETWEEN_CHECKS = 512;

/**
 * A move can add hundreds of parts to a term, so a match played to that end needs gigabytes. Returns a function to
 * call after each move, which stops the match with an error before Node would abort.
 */
export function guardMemory(game: Game): () => void {
  const { used_heap_size: used, heap_size_limit: limit } = getHeapStatistics();
  const allowance = USABLE_SHARE * (limit - used);
  return () => {
    if (game.movesPlayed % MOVES_BETWEEN_CHECKS !== 0) return;
    if (getHeapStatistics().used_heap_size - used <= allowance) return;
    const megabytes = Math.round(allowance / 2 ** 20);
    throw new InputError(
      `the terms outgrew ${megabytes} MB in turn ${game.turns}; allow more with NODE_OPTIONS=--max-old-space-size=MB`,
    );
  };
}
