import type { Stopped } from "@karakuri/core";
import { type Budget, breathe } from "@karakuri/runtime";
import type { Paths } from "../grid/lattice.ts";
import { Layout, PARALLEL_COST } from "./layout.ts";
import { STEP } from "./path-search.ts";
import type { Request, Router } from "./router.ts";

/** Passes over the routes, in proportion to their number, so that a small problem is over at once. */
const LEAST_PASSES = 100;
const PASSES_PER_PAIR = 10;
/** On a large grid passes are slow, and they end with one that gains less than this share of the cost. */
const MIN_GUIDED_GAIN = 0.002;
/** A move may lose about this much at first, and nothing in the end. */
const FIRST_TEMPERATURE = 0.4 * STEP;
/** A moving route pays a random penalty, up to this, for the cells of others. */
const MAX_PENALTY = 1.5;
const MAX_EVICTED = 5;
/** An evicted route looks for a way that costs at most this much more than its old one. */
const MAX_DETOUR = 8 * STEP;
/** The work of laying and lifting a route, for each of its cells. */
const MOVE_WORK = 12;

export interface Shortened {
  paths: Paths;
  cost: number;
  stopped: Stopped;
}

/**
 * Lowers the cost of an answer, and fits in missing routes where it can, by annealing. A move gives one pair
 * the route that it would like, and finds new ways for the few that lay there.
 */
export class Shortening {
  private readonly router: Router;
  private readonly budget: Budget;
  private readonly layout: Layout;
  /** The pairs that can have a route. */
  private readonly pairs: Int32Array;
  /** For each pair, a cost that its route cannot beat. */
  private readonly leastCosts: number[];

  constructor(router: Router, budget: Budget, paths: Paths, pairs: Int32Array) {
    this.router = router;
    this.budget = budget;
    this.pairs = pairs;
    this.leastCosts = paths.map((path, pair) => this.costAlone(pair, path));
    this.layout = new Layout(router, paths);
  }

  async run(report: (best: string) => void): Promise<Shortened> {
    const { layout, budget, pairs, router } = this;
    const leastCost = pairs.reduce((sum, pair) => sum + this.leastCosts[pair], 0);
    const maxPasses = LEAST_PASSES + PASSES_PER_PAIR * pairs.length;
    const start = budget.elapsed;
    let best = { paths: [...layout.paths], cost: layout.cost, routes: layout.routes };
    for (let pass = 0, isSettled = false; ; pass++) {
      report(`${best.routes} of ${best.paths.length} routes, cost ${Math.round(best.cost / STEP)}`);
      if (best.routes === pairs.length && best.cost === leastCost) return { ...best, stopped: "optimal" };
      if (budget.exhausted) return { ...best, stopped: budget.stopped };
      if (isSettled) return { ...best, stopped: "converged" };
      const progress = Math.max(pass / maxPasses, (budget.elapsed - start) / (budget.seconds - start));
      await this.makePass(router.isGuided ? 0 : FIRST_TEMPERATURE * (1 - progress));
      const gain = layout.routes > best.routes ? Infinity : best.cost - layout.cost;
      if (gain > 0) best = { paths: [...layout.paths], cost: layout.cost, routes: layout.routes };
      isSettled = router.isGuided ? gain < MIN_GUIDED_GAIN * best.cost : pass >= maxPasses;
    }
  }

  /** The cost of a pair's route with the grid to itself, or a lower bound. Nothing may be laid yet. */
  private costAlone(pair: number, path: Int32Array | undefined): number {
    const { router } = this;
    const least = router.leastCost(pair);
    if (!path || router.costOf(path) === least || router.isGuided) return least;
    // A maze's route came from an exact search.
    if (router.netlist.from.length === 1 && router.bend === 0) return router.costOf(path);
    const alone = this.budget.exhausted ? undefined : router.route(pair);
    return alone instanceof Int32Array ? router.costOf(alone) : least;
  }

  private async makePass(temperature: number): Promise<void> {
    const { layout, budget, pairs, router } = this;
    router.random.shuffle(pairs);
    for (const pair of pairs) {
      const path = layout.paths[pair];
      budget.spend((path?.length ?? 1) * MOVE_WORK);
      if (path && router.costOf(path) + layout.parallelCost(pair, path) === this.leastCosts[pair]) continue;
      if (budget.exhausted) return;
      this.move(pair, -temperature * Math.log(1 - router.random.float()));
      await breathe();
    }
  }

  /** Tries a move, and undoes it if it loses a route or costs more than `tolerance`. */
  private move(pair: number, tolerance: number): void {
    const { layout, router } = this;
    const { cost, routes } = layout;
    const old = layout.paths[pair];
    const parallel = router.netlist.paysParallel ? router.random.below(PARALLEL_COST + 1) : 0;
    const saved = new Map([[pair, old]]);
    layout.set(pair, undefined);
    const preferred = this.preferredRoute(pair, old, parallel);
    const evicted = preferred ? layout.inTheWayOf(preferred) : [];
    if (preferred && evicted.length <= MAX_EVICTED) {
      router.random.shuffle(evicted);
      for (const other of evicted) {
        saved.set(other, layout.paths[other]);
        layout.set(other, undefined);
      }
      layout.set(pair, preferred);
      let lost = 0;
      for (const other of evicted) {
        // Any detour is worth making for a route that was missing.
        const path = this.find(other, old ? this.near(saved.get(other), parallel) : { widening: 1 });
        layout.set(other, path);
        if (!path && ++lost > (old ? 0 : 1)) break;
      }
    }
    if (layout.routes > routes || (layout.routes === routes && layout.cost <= cost + tolerance)) return;
    for (const moved of saved.keys()) layout.set(moved, undefined);
    for (const [moved, path] of saved) layout.set(moved, path);
  }

  /** The route that a pair would take if others gave way for a small payment. */
  private preferredRoute(
    pair: number,
    old: Int32Array | undefined,
    parallel: number,
  ): Int32Array | undefined {
    const { random, isGuided } = this.router;
    const penalty = random.float() * MAX_PENALTY;
    if (!old) return this.find(pair, { widening: 1 }) ?? this.find(pair, { penalty });
    return this.find(pair, { ...this.near(old, parallel), penalty: isGuided ? Infinity : penalty });
  }

  /** Asks for a route not much dearer than an old one. */
  private near(old: Int32Array | undefined, parallel: number): Request {
    const limit = old && this.router.costOf(old) + MAX_DETOUR + parallel * old.length;
    return { limit, parallel, along: old, widening: 1 };
  }

  private find(pair: number, request: Request): Int32Array | undefined {
    const path = this.router.route(pair, request);
    return path instanceof Int32Array ? path : undefined;
  }
}
