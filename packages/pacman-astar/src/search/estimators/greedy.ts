import { hasBit } from "../state/bits.ts";
import type { Board } from "../state/board.ts";
import type { Estimator } from "./estimator.ts";
import type { NearbyDots } from "./nearby-dots.ts";

/**
 * Looks no further than the mean distance to the nearest few dots. That is cheap, and it suits a map where
 * time or the enemies leave no hope of eating everything.
 */
export class Greedy implements Estimator {
  readonly maxPlanLength = 1;
  work = 0;
  private readonly board: Board;
  private readonly nearby: NearbyDots;
  private readonly horizon: number;

  /** @param horizon How many dots to look at. */
  constructor(board: Board, nearby: NearbyDots, horizon: number) {
    this.board = board;
    this.nearby = nearby;
    this.horizon = horizon;
  }

  start(plan: Uint16Array, cell: number, dots: Int32Array): number {
    plan[0] = 1;
    return this.step(plan, cell, cell, false, dots);
  }

  step(_plan: Uint16Array, _from: number, to: number, _ate: boolean, dots: Int32Array): number {
    const candidates = this.nearby.around(to);
    let total = 0;
    let found = 0;
    let i = 0;
    for (; i < candidates.length && found < this.horizon; i++) {
      if (!hasBit(dots, candidates[i])) continue;
      total += this.board.distance(to, candidates[i]);
      found++;
    }
    this.work += i >> 3;
    return Math.round(total / this.horizon);
  }
}
