import { type Budget, WorkerPool } from "@karakuri/runtime";
import type { tasks } from "../../worker.ts";
import { type Batch, JobQueue, type SearchState } from "./job-queue.ts";

/** With fewer cities than this to each thread, a worker costs more to start than it saves. */
const NODES_PER_THREAD = 120;
const WAIT_MILLISECONDS = 20;

/** The main thread and its workers. Batches begin at once, and workers join in as they finish starting. */
export class Scheduler {
  readonly threads: number;
  private readonly budget: Budget;
  private readonly queue: JobQueue;
  private readonly pool: WorkerPool<typeof tasks> | undefined;
  private failure: unknown;

  constructor(state: SearchState, budget: Budget) {
    const repaid = Math.floor(state.graph.size / NODES_PER_THREAD);
    this.threads = Math.max(1, Math.min(budget.threads, repaid, state.population.tours.length - 1));
    this.budget = budget;
    if (this.threads > 1)
      this.pool = new WorkerPool(import.meta.resolve("#dist/worker.js"), this.threads - 1);
    this.pool
      ?.runAll("serve", () => state)
      .catch((error: unknown) => {
        this.failure = error;
      });
    this.queue = new JobQueue(state);
  }

  async run(batch: Batch): Promise<void> {
    this.queue.submit(batch);
    while (this.queue.runNext() || !this.queue.awaitEnd(WAIT_MILLISECONDS)) {
      await this.budget.breathe();
      if (this.failure) throw this.failure;
    }
  }

  async close(): Promise<void> {
    await this.pool?.close();
  }
}
