import type { Stopped } from "@karakuri/core";
import { countRoutes, type Paths, pointOf } from "../lattice.ts";
import type { Search } from "../search.ts";
import { WORK_PER_SECOND } from "../work.ts";
import { makeExchangeMemory } from "./exchange.ts";
import { fillGreedily, withoutOverlaps } from "./greedy.ts";
import type { Instance } from "./instance.ts";
import { LagrangianBound } from "./lagrangian.ts";
import { Negotiation, type NegotiationJob } from "./negotiation.ts";
import { chooseSettings, routeWorth } from "./settings.ts";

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
/** A pair longer than this many times the worth of a route never gets in. */
const MAX_CANDIDATE_WORTH = 1.45;
/** A negotiation's rounds grow with the square of its pairs, so that a small one is over at once. */
const LEAST_ROUNDS = 200;
const ROUNDS_PER_SQUARED_PAIR = 0.06;
/** Negotiations are repeated with these factors on the prize, until each in turn has brought nothing. */
const PRIZE_FACTORS = [1, 1.5, 0.8, 3];
/** Threads meet after every round, so each needs enough pairs, and each holds a copy of the grid. */
const PAIRS_PER_THREAD = 400;
const MAX_THREADS = 8;
const MAX_CELLS_OF_ALL_THREADS = 20_000_000;
const MIN_THREADED_SECONDS = 1.5;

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

  const end = timeAt(1 - FILL_SHARE) - FILL_SHARE_OF_GREEDY * greedySeconds;
  const leastSeconds = (MIN_WORK_PER_CELL * instance.lattice.openCells) / WORK_PER_SECOND;
  let paths = greedy;
  let idleRuns = 0;
  for (let run = 0; countRoutes(paths) < bound && idleRuns < PRIZE_FACTORS.length; run++) {
    if (budget.exhausted || end - budget.elapsed < leastSeconds) {
      if (run === 0) await fillGreedily(instance, paths, budget, until);
      break;
    }
    const worth = routeWorth(instance, greedy) * PRIZE_FACTORS[run % PRIZE_FACTORS.length];
    const found = withoutOverlaps(instance, await negotiate(instance, search, paths, worth, end, run));
    await fillGreedily(instance, found, budget, until);
    idleRuns = countRoutes(found) > countRoutes(paths) ? 0 : idleRuns + 1;
    if (idleRuns === 0) paths = found;
  }
  const isConverged = idleRuns === PRIZE_FACTORS.length && !budget.interrupted;
  const stopped = countRoutes(paths) === bound ? "optimal" : isConverged ? "converged" : budget.stopped;
  return { paths, bound, stopped };
}

/** Runs one negotiation from the answer `start`, on as many threads as repay it. */
async function negotiate(
  instance: Instance,
  search: Search,
  start: Paths,
  worth: number,
  until: number,
  run: number,
): Promise<Paths> {
  const { budget } = search;
  const candidates = instance.order.filter(
    (pair) => instance.leastCells[pair] <= MAX_CANDIDATE_WORTH * worth,
  );
  const seconds = until - budget.elapsed;
  const cells = instance.lattice.walls.length;
  const useful = Math.min(
    candidates.length / PAIRS_PER_THREAD,
    MAX_CELLS_OF_ALL_THREADS / cells,
    MAX_THREADS,
  );
  const threads =
    seconds < MIN_THREADED_SECONDS ? 1 : Math.max(1, Math.min(budget.threads, Math.floor(useful)));
  const common = {
    instance,
    settings: chooseSettings(instance, worth, seconds * threads * WORK_PER_SECOND),
    until,
    maxRounds: LEAST_ROUNDS + ROUNDS_PER_SQUARED_PAIR * candidates.length * candidates.length,
    memory: makeExchangeMemory(threads, cells),
  };
  const jobs = splitInSpace(instance, candidates, threads).map(
    (pairs, thread): NegotiationJob => ({
      ...common,
      pairs,
      paths: Array.from(pairs, (pair) => start[pair]),
      thread,
      stream: run * MAX_THREADS + thread,
    }),
  );
  const startScore = countRoutes(start);
  const onScore = (score: number): void => search.report(`${Math.max(score, startScore)} routes`);
  const results =
    threads === 1
      ? [await new Negotiation(jobs[0], budget).run(onScore)]
      : await search.onWorkers("negotiate", jobs, onScore);

  const paths: Paths = start.map(() => undefined);
  for (const [thread, { pairs }] of jobs.entries()) {
    for (const [slot, pair] of pairs.entries()) paths[pair] = results[thread][slot];
  }
  return paths;
}

/** Deals pairs into slabs across the grid's longest side, so that threads seldom want the same cells. */
function splitInSpace({ lattice, from, to }: Instance, pairs: Int32Array, parts: number): Int32Array[] {
  const axis = lattice.size.indexOf(Math.max(...lattice.size));
  const middles = new Int32Array(from.length);
  for (const pair of pairs)
    middles[pair] = pointOf(lattice, from[pair])[axis] + pointOf(lattice, to[pair])[axis];
  const sorted = pairs.toSorted((a, b) => middles[a] - middles[b] || a - b);
  const cut = (part: number): number => Math.round((part * pairs.length) / parts);
  return Array.from({ length: parts }, (_, part) => sorted.slice(cut(part), cut(part + 1)));
}
