import { type Budget, breathe, finishInTurns, type Workers } from "@karakuri/runtime";
import type worker from "../../worker.ts";
import { type Batch, JobQueue, type SearchState } from "./job-queue.ts";

/** With fewer cities than this to each thread, a worker costs more to start than it saves. */
const NODES_PER_THREAD = 120;
const WAIT_MILLISECONDS = 20;

/** The main thread and its workers. Batches begin at once, and workers join in as they finish starting. */
export class Scheduler {
  readonly threads: number;
  private readonly queue: JobQueue;
  private failure: unknown;

  constructor(state: SearchState, budget: Budget, workers: Workers<ReturnType<typeof worker.createTasks>>) {
    const repaid = Math.floor(state.graph.size / NODES_PER_THREAD);
    this.threads = Math.max(1, Math.min(budget.threads, repaid, state.population.tours.length - 1));
    workers
      .runEach(this.threads - 1, "serve", () => state)
      .catch((error: unknown) => {
        this.failure = error;
      });
    this.queue = new JobQueue(state);
  }

  async run(batch: Batch): Promise<void> {
    this.queue.submit(batch);
    while ((await finishInTurns(this.queue.runNext())) || !this.queue.awaitEnd(WAIT_MILLISECONDS)) {
      await breathe();
      if (this.failure) throw this.failure;
    }
  }
}
