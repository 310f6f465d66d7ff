import type { Stopped } from "@karakuri/core";
import { countRoutes, type Paths } from "../grid/lattice.ts";
import type { Search } from "../grid/search.ts";
import { WORK_PER_SECOND, WRITING_SECONDS_PER_CELL } from "../grid/work.ts";
import { fillGreedily, withoutOverlaps } from "./greedy.ts";
import type { Instance } from "./instance.ts";
import { LagrangianBound } from "./lagrangian.ts";
import { negotiate } from "./parallel.ts";
import { routeWorth } from "./settings.ts";

/** The greedy start's long searches end at this share of the time: later where they may well connect everything. */
const CROWDED_GREEDY_SHARE = 0.05;
const ROOMY_GREEDY_SHARE = 0.6;
const ROOMY_DEMAND = 0.25;
/** With less work than this for each cell, a negotiation cannot overtake the greedy start. */
const MIN_WORK_PER_CELL = 40;
/** The time kept back for the last fill: this share of the whole, and this share of the greedy start's. */
const FILL_SHARE = 0.01;
const FILL_SHARE_OF_GREEDY = 0.5;
const BOUND_SHARE = 0.6;
/** Negotiations are repeated with these factors on the prize, until each in turn has brought nothing. */
const PRIZE_FACTORS = [1, 1.15, 0.85, 1, 1.5, 1.05, 1, 3];

export interface Packing {
  paths: Paths;
  bound: number;
  stopped: Stopped;
}

/**
 * Connects as many pairs as it can.
 *
 * @param until The second on the budget's clock at which to stop.
 * @param tightenBound Whether to spend part of the time on the Lagrangian bound.
 */
export async function pack(
  instance: Instance,
  search: Search,
  until: number,
  tightenBound: boolean,
): Promise<Packing> {
  const { budget } = search;
  const start = budget.elapsed;
  const timeAt = (share: number): number => start + share * (until - start);
  const greedy: Paths = Array.from(instance.from, () => undefined);
  const greedyShare = instance.demand < ROOMY_DEMAND ? ROOMY_GREEDY_SHARE : CROWDED_GREEDY_SHARE;
  await fillGreedily(instance, greedy, budget, timeAt(greedyShare));
  const greedySeconds = budget.elapsed - start;
  search.report(`${countRoutes(greedy)} routes`);

  let bound = instance.volumeBound;
  if (tightenBound && countRoutes(greedy) < bound) {
    bound = await new LagrangianBound(instance, budget).run(timeAt(BOUND_SHARE), countRoutes(greedy));
  }

  const writingSeconds =
    WRITING_SECONDS_PER_CELL * greedy.reduce((cells, path) => cells + (path?.length ?? 0), 0);
  const end = timeAt(1 - FILL_SHARE) - FILL_SHARE_OF_GREEDY * greedySeconds - writingSeconds;
  const leastSeconds = (MIN_WORK_PER_CELL * instance.lattice.openCells) / WORK_PER_SECOND;
  let paths = greedy;
  let idleRuns = 0;
  for (let run = 0; countRoutes(paths) < bound && idleRuns < PRIZE_FACTORS.length; run++) {
    if (budget.exhausted || end - budget.elapsed < leastSeconds) {
      if (run === 0 && budget.remaining > writingSeconds) await fillGreedily(instance, paths, budget, until);
      break;
    }
    const worth = routeWorth(instance, greedy) * PRIZE_FACTORS[run % PRIZE_FACTORS.length];
    idleRuns++;
    for (const conflicting of await negotiate(instance, search, { start: paths, worth, until: end, run })) {
      const found = withoutOverlaps(instance, conflicting);
      await fillGreedily(instance, found, budget, until);
      if (countRoutes(found) > countRoutes(paths)) [paths, idleRuns] = [found, 0];
    }
  }
  const isConverged = idleRuns === PRIZE_FACTORS.length && !budget.interrupted;
  const stopped = countRoutes(paths) === bound ? "optimal" : isConverged ? "converged" : budget.stopped;
  return { paths, bound, stopped };
}
