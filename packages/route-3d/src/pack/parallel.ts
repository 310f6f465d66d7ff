import { countRoutes, type Paths, pointOf } from "../grid/lattice.ts";
import type { Search } from "../grid/search.ts";
import { WORK_PER_SECOND } from "../grid/work.ts";
import { isDense, negotiateDense } from "./dense.ts";
import { makeExchangeMemory } from "./exchange.ts";
import type { Instance } from "./instance.ts";
import { Negotiation, type NegotiationJob } from "./negotiation.ts";
import { chooseSettings } from "./settings.ts";

/** A pair longer than this many times the worth of a route never gets in. */
const MAX_CANDIDATE_WORTH = 1.45;
/** A negotiation's rounds grow with the square of its pairs, so that a small one is over at once. */
const LEAST_ROUNDS = 200;
const ROUNDS_PER_SQUARED_PAIR = 0.06;
/** A dense negotiation visits fewer pairs in a round. */
const DENSE_ROUNDS_FACTOR = 10;
/** The threads of a group synchronise after every round, so each needs enough pairs. */
const PAIRS_PER_THREAD = 400;
/** With less than this a negotiation is over before workers would repay their start. */
const MIN_THREADED_PAIRS = 150;
const MIN_THREADED_SECONDS = 1;
/** Each thread holds a copy of the grid. */
const MAX_CELLS_OF_ALL_THREADS = 20_000_000;
const MAX_THREADS = 8;

export interface Attempt {
  /** The answer to start from. */
  start: Paths;
  /** See `routeWorth`. */
  worth: number;
  /** The second on the budget's clock at which to stop. */
  until: number;
  /** Counts the attempts, so that each makes other random choices. */
  run: number;
}

/**
 * Negotiates on as many threads as repay it. Many pairs are shared out in one group; with fewer, several groups
 * try their luck side by side. Returns each group's routes, which may overlap.
 */
export async function negotiate(instance: Instance, search: Search, attempt: Attempt): Promise<Paths[]> {
  const { start, worth, until, run } = attempt;
  const { budget } = search;
  const candidates = instance.order.filter(
    (pair) => instance.leastCells[pair] <= MAX_CANDIDATE_WORTH * worth,
  );
  const seconds = until - budget.elapsed;
  const cells = instance.lattice.walls.length;
  const isThreaded = seconds >= MIN_THREADED_SECONDS && candidates.length >= MIN_THREADED_PAIRS;
  const threads = isThreaded ? Math.min(budget.threads, MAX_THREADS, MAX_CELLS_OF_ALL_THREADS / cells) : 1;
  const maxRounds = LEAST_ROUNDS + ROUNDS_PER_SQUARED_PAIR * candidates.length * candidates.length;
  const startScore = countRoutes(start);
  const onScore = (score: number): void => search.report(`${Math.max(score, startScore)} routes`);
  if (isDense(instance, candidates, worth)) {
    // Its rounds are too short for threads to meet after each, so they try their luck side by side.
    const jobs = Array.from({ length: Math.max(1, Math.floor(threads)) }, (_, thread) => ({
      ...{ instance, pairs: candidates, worth, until, stream: run * MAX_THREADS + thread },
      maxRounds: DENSE_ROUNDS_FACTOR * maxRounds,
    }));
    return jobs.length === 1
      ? [await negotiateDense(jobs[0], budget, onScore)]
      : search.onWorkers("negotiateDense", jobs, onScore);
  }
  const groupSize = Math.max(1, Math.floor(Math.min(threads, candidates.length / PAIRS_PER_THREAD)));
  const groups = Math.max(1, Math.floor(threads / groupSize));

  const common = {
    instance,
    settings: chooseSettings(instance, worth, seconds * groupSize * WORK_PER_SECOND),
    until,
    maxRounds,
  };
  const slabs = splitInSpace(instance, candidates, groupSize);
  const jobs = Array.from({ length: groups }, (_, group) => {
    const memory = makeExchangeMemory(groupSize, cells);
    return slabs.map((pairs, thread): NegotiationJob => {
      const stream = run * MAX_THREADS + group * groupSize + thread;
      return { ...common, pairs, paths: Array.from(pairs, (pair) => start[pair]), thread, stream, memory };
    });
  }).flat();

  const results =
    jobs.length === 1
      ? [await new Negotiation(jobs[0], budget).run(onScore)]
      : await search.onWorkers("negotiate", jobs, onScore);

  const answers = Array.from({ length: groups }, (): Paths => start.map(() => undefined));
  for (const [i, { pairs }] of jobs.entries()) {
    for (const [slot, pair] of pairs.entries()) answers[Math.floor(i / groupSize)][pair] = results[i][slot];
  }
  return answers;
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
