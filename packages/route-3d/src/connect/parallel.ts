import { countRoutes } from "../grid/lattice.ts";
import type { Search } from "../grid/search.ts";
import { type Connection, type ConnectJob, connect } from "./connect.ts";
import { isLarge } from "./router.ts";

/** With fewer pairs a small grid is done before workers could start. */
const MIN_THREADED_PAIRS = 30;
const MAX_THREADS = 8;

/**
 * Runs `connect` where it fits best. Many pairs get every thread, each with its own random choices. A large
 * grid gets one worker: it takes much memory, and one search there is too long to keep Ctrl-C waiting.
 */
export async function connectBest(job: ConnectJob, search: Search): Promise<Connection> {
  const { budget, report } = search;
  const isLargeGrid = isLarge(job.netlist);
  const isThreaded = !isLargeGrid && job.netlist.from.length >= MIN_THREADED_PAIRS;
  const threads = isThreaded ? Math.min(budget.threads, MAX_THREADS) : 1;
  if (threads === 1 && !isLargeGrid) return connect(job, budget, report);
  const jobs = Array.from({ length: threads }, (_, stream) => ({ ...job, stream }));
  const results = await search.onWorkers("connect", jobs, report);
  return results.sort((a, b) => countRoutes(b.paths) - countRoutes(a.paths) || a.cost - b.cost)[0];
}
