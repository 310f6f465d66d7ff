import { type Budget, breathe, withWorkers } from "@karakuri/runtime";
import { matricesOf } from "../engine/encode.ts";
import type { Engine, Outcome, Stint } from "../engine/engine.ts";
import worker from "../worker.ts";

export const MOST_THREADS = 16;
const STOPS_PER_THREAD = 50;
/** For all the threads' copies together. */
const MOST_MATRIX_BYTES = 1e9;

export interface Threads {
  count: number;
  /** Deals stints to the threads in turn, and charges the budget with their work. */
  run(stints: Stint[], budget: Budget): Promise<Outcome[]>;
}

/** Lends as many threads as a problem repays, each with an engine that is ready to search. The caller's is one. */
export function withThreads<Result>(
  engine: Engine,
  budget: Budget,
  use: (threads: Threads) => Promise<Result>,
): Promise<Result> {
  const { problem, needsDurations } = engine.model;
  const bytes = matricesOf(engine.model).reduce((sum, matrix) => sum + matrix.byteLength, 0);
  const useful = Math.min(
    Math.ceil(problem.stops.length / STOPS_PER_THREAD),
    Math.floor(MOST_MATRIX_BYTES / bytes),
  );
  const count = Math.max(1, Math.min(budget.threads, MOST_THREADS, useful));

  return withWorkers(worker, async (workers) => {
    async function run(stints: Stint[], part: Budget): Promise<Outcome[]> {
      const elsewhere = stints.map((stint, i) => i % count > 0 && workers.run((i % count) - 1, "run", stint));
      const outcomes: Outcome[] = [];
      for (let i = 0; i < stints.length; i += count) {
        outcomes[i] = engine.run(stints[i], budget);
        await breathe();
      }
      for (const [i, outcome] of elsewhere.entries()) if (outcome) outcomes[i] = await outcome;
      for (const { work } of outcomes) part.spend(work / count);
      return outcomes;
    }

    // A worker's first stint waits for its opening, and reports any failure of it.
    void workers.runEach(count - 1, "open", (i) => ({
      problem,
      needsDurations,
      budget: budget.shared,
      thread: i + 1,
    }));
    await engine.prepareSearch(budget.seed, 0);
    return use({ count, run });
  });
}
