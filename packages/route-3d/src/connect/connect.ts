import type { Budget } from "@karakuri/runtime";
import { countRoutes, type Paths } from "../lattice.ts";
import type { Search } from "../search.ts";
import { isLarge, Router, type Wiring } from "./router.ts";
import { type Shortened, Shortening } from "./shorten.ts";
import { untangle } from "./untangle.ts";

/** The share of the time that may go on getting every pair connected. */
const UNTANGLE_SHARE = 0.75;
/** With fewer pairs a small grid is done before workers could start. */
const MIN_THREADED_PAIRS = 30;
const MAX_THREADS = 8;

export interface ConnectJob {
  wiring: Wiring;
  /** An answer to improve, in place of a search from nothing. */
  start?: Paths;
  /** Whether to return as soon as some pair proves hopeless, leaving the time to the caller. */
  allOrNothing?: boolean;
  stream?: number;
}

export interface Connection extends Shortened {
  /** The pairs that have no route even with the grid to themselves. */
  shutIn: number[];
}

/** Connects every pair that it can, at the least cost that it can, on this thread. */
export async function connect(
  { wiring, start, allOrNothing, stream = 0 }: ConnectJob,
  budget: Budget,
  report: (best: string) => void,
): Promise<Connection> {
  const router = new Router(wiring, budget, stream);
  const until = budget.elapsed + UNTANGLE_SHARE * budget.remaining;
  const { paths, shutIn, isCutShort } = start
    ? { paths: start, shutIn: [], isCutShort: false }
    : await untangle(router, budget, until, report);
  if (allOrNothing && countRoutes(paths) < paths.length) {
    return { paths, shutIn, cost: 0, stopped: isCutShort ? budget.stopped : "converged" };
  }
  const hopeless = new Set(shutIn);
  const pairs = wiring.from.map((_, pair) => pair).filter((pair) => !hopeless.has(pair));
  const shortened = await new Shortening(router, budget, paths, pairs).run(report);
  const wantedTime = isCutShort && countRoutes(shortened.paths) < pairs.length;
  return { ...shortened, shutIn, stopped: wantedTime ? budget.stopped : shortened.stopped };
}

/**
 * Runs `connect` where it fits best. Many pairs get every thread, each with its own random choices. A large
 * grid gets one worker: it takes much memory, and one search there is too long to keep Ctrl-C waiting.
 */
export async function connectBest(job: ConnectJob, search: Search): Promise<Connection> {
  const { budget, report } = search;
  const isLargeGrid = isLarge(job.wiring);
  const isThreaded = !isLargeGrid && job.wiring.from.length >= MIN_THREADED_PAIRS;
  const threads = isThreaded ? Math.min(budget.threads, MAX_THREADS) : 1;
  if (threads === 1 && !isLargeGrid) return connect(job, budget, report);
  const jobs = Array.from({ length: threads }, (_, stream) => ({ ...job, stream }));
  const results = await search.onWorkers("connect", jobs, report);
  return results.sort((a, b) => countRoutes(b.paths) - countRoutes(a.paths) || a.cost - b.cost)[0];
}
