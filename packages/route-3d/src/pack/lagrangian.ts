import { type Budget, breathe } from "@karakuri/runtime";
import type { Instance } from "./instance.ts";
import { BLOCKED, PathFinder } from "./path-finder.ts";
import { interpolate } from "./settings.ts";

/** Whole costs of a cell at the average price: fine enough to move prices by, coarse enough for a bucket queue. */
const AVERAGE_COST = 256;
/** In a crowded grid no price falls below this share of the average, which gives A* its estimate. */
const CROWDED_FLOOR = 0.4;
const FIRST_STEP = 0.15;
const LAST_STEP = 0.003;
/** The weight of earlier rounds in the direction of a step. */
const MOMENTUM = 0.7;
const MAX_ROUNDS = 600;
/** Every so many rounds all pairs are priced. In between, only those that came within this factor of the prize. */
const FULL_ROUND_EVERY = 20;
const NEAR_MISS = 1.06;

/**
 * An upper bound on the score. Put any price on each cell: an answer's routes pay at most the sum of the
 * prices, so it has no more routes than that sum plus each pair's profit, 1 less its cheapest path, where
 * that is positive. Subgradient steps lower this towards the optimum of the multicommodity flow LP.
 */
export class LagrangianBound {
  private readonly instance: Instance;
  private readonly budget: Budget;
  private readonly finder: PathFinder;
  private readonly prize: number;
  private readonly floor: number;
  private readonly prices: Float32Array;
  private readonly directions: Float32Array;
  private readonly loads: Int32Array;

  constructor(instance: Instance, budget: Budget) {
    const { lattice, leastCells, order, volumeBound, demand } = instance;
    const cells = lattice.walls.length;
    const isCrowded = demand > 1;
    this.instance = instance;
    this.budget = budget;
    this.finder = new PathFinder(lattice, 0);
    this.prize = Math.min(leastCells[order[volumeBound - 1]] * AVERAGE_COST, BLOCKED >> 1);
    this.floor = isCrowded ? Math.round(CROWDED_FLOOR * AVERAGE_COST) : 0;
    this.prices = new Float32Array(cells).fill(isCrowded ? AVERAGE_COST : 0);
    this.directions = new Float32Array(cells);
    this.loads = new Int32Array(cells);
    this.finder.setOpenCells(this.prices[0]);
  }

  /** Lowers the bound until the second `until` on the budget's clock, or until it meets `score`. */
  async run(until: number, score: number): Promise<number> {
    const { budget, instance } = this;
    const start = budget.elapsed;
    let bound = instance.volumeBound;
    let near: Int32Array = instance.order;
    let fullRoundSeconds = 0;
    for (let round = 0; bound > score; round++) {
      const began = budget.elapsed;
      const planned = until - start - 2 * fullRoundSeconds;
      const progress = Math.max(round / MAX_ROUNDS, planned > 0 ? (began - start) / planned : 1);
      const isFull = progress >= 1 || round % FULL_ROUND_EVERY === 0;
      const priced = await this.pricePairs(isFull ? instance.order : near, isFull ? NEAR_MISS : 1, until);
      if (!priced) break;
      if (isFull) {
        bound = Math.min(bound, Math.floor((priced.profit + this.sumOfPrices()) / this.prize));
        near = priced.near;
        fullRoundSeconds = budget.elapsed - began;
      }
      if (progress >= 1) break;
      this.step(interpolate(FIRST_STEP, LAST_STEP, progress) * AVERAGE_COST);
    }
    return bound;
  }

  /** Gives each pair its cheapest path and loads the profitable ones, unless time runs out first. */
  private async pricePairs(
    pairs: Int32Array,
    reach: number,
    until: number,
  ): Promise<{ profit: number; near: Int32Array } | undefined> {
    const { finder, budget, prize, loads } = this;
    const { from, to } = this.instance;
    const near: number[] = [];
    let profit = 0;
    loads.fill(0);
    for (const pair of pairs) {
      const cost = finder.find(from[pair], to[pair], Math.ceil(prize * reach), this.floor, BLOCKED);
      budget.spend(finder.takeWork());
      if (budget.exhausted || budget.elapsed > until) return undefined;
      await breathe();
      if (cost >= 0) near.push(pair);
      if (cost < 0 || cost >= prize) continue;
      profit += prize - cost;
      for (let i = 0; i < finder.length; i++) loads[finder.path[i]]++;
    }
    return { profit, near: Int32Array.from(near) };
  }

  private sumOfPrices(): number {
    return this.finder.costs.reduce((sum, cost) => sum + (cost === BLOCKED ? 0 : cost), 0);
  }

  private step(size: number): void {
    const { prices, directions, loads, floor, prize } = this;
    const { walls } = this.instance.lattice;
    for (let cell = 0; cell < walls.length; cell++) {
      if (walls[cell] !== 0) continue;
      directions[cell] = MOMENTUM * directions[cell] + (1 - MOMENTUM) * (loads[cell] - 1);
      prices[cell] = Math.min(Math.max(prices[cell] + size * directions[cell], floor), prize);
      this.finder.costs[cell] = Math.round(prices[cell]);
    }
  }
}
