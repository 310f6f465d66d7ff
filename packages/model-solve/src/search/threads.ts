import { type Budget, type SearchOptions, withWorkers } from "@karakuri/runtime";
import worker from "../worker.ts";
import { cheapestRoute, type Leg } from "./routes.ts";
import type { Findings, Improvement } from "./search.ts";

/** Threads are limited so that together they stay within this much memory. */
const MEMORY_BYTES = 1.4e9;
const THREAD_BYTES = 40e6;
const THREAD_BYTES_PER_VOXEL = 42;

/** Runs a `Search` on each thread, and reports the energy of the best route as it falls. */
export async function searchInThreads(
  legs: Leg[],
  budget: Budget,
  onProgress: SearchOptions["onProgress"],
): Promise<Findings[]> {
  const threadBytes = THREAD_BYTES + THREAD_BYTES_PER_VOXEL * legs[0].whole.cells.length;
  const threads = Math.max(1, Math.min(budget.threads, Math.floor(MEMORY_BYTES / threadBytes)));
  const energies: (number | undefined)[] = [];
  const report = ({ leg, energy }: Improvement): void => {
    energies[leg] = Math.min(energy, energies[leg] ?? Infinity);
    const route = cheapestRoute(legs, (index) => energies[index]);
    if (route) onProgress?.(`energy ${route.energy.toLocaleString("en")}`);
  };
  return withWorkers(worker, (workers) =>
    workers.runEach(
      threads,
      "search",
      (thread) => ({ legs, budget: budget.shared, thread, threads }),
      report,
    ),
  );
}
