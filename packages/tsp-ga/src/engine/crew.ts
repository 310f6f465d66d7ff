import { type Budget, WorkerPool } from "@karakuri/runtime";
import type { tasks } from "../worker.ts";
import { Hand, type Shift, type Workshop } from "./shifts.ts";

/** With fewer cities than this to each thread, a worker costs more to start than it saves. */
const NODES_PER_THREAD = 120;
const WAIT_MILLISECONDS = 20;

/** The main thread and its workers. Shifts begin at once, and workers join in as they finish starting. */
export class Crew {
  readonly threads: number;
  private readonly budget: Budget;
  private readonly hand: Hand;
  private readonly pool: WorkerPool<typeof tasks> | undefined;
  private failure: unknown;

  constructor(workshop: Workshop, budget: Budget) {
    const repaid = Math.floor(workshop.graph.size / NODES_PER_THREAD);
    this.threads = Math.max(1, Math.min(budget.threads, repaid, workshop.population.tours.length - 1));
    this.budget = budget;
    if (this.threads > 1)
      this.pool = new WorkerPool(import.meta.resolve("#dist/worker.js"), this.threads - 1);
    this.pool
      ?.runAll("serve", () => workshop)
      .catch((error: unknown) => {
        this.failure = error;
      });
    this.hand = new Hand(workshop);
  }

  async run(shift: Shift): Promise<void> {
    this.hand.announce(shift);
    while (this.hand.takeTurn() || !this.hand.awaitEnd(WAIT_MILLISECONDS)) {
      await this.budget.breathe();
      if (this.failure) throw this.failure;
    }
  }

  async close(): Promise<void> {
    await this.pool?.close();
  }
}
