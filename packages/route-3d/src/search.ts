import { Budget, type SearchOptions, type SharedBudget, WorkerPool } from "@karakuri/runtime";
import { WORK_PER_SECOND } from "./work.ts";
import type { tasks } from "./worker.ts";

/** A job for a worker, with the clock to carry on from. */
export interface Posted<Job> {
  job: Job;
  shared: SharedBudget;
  elapsed: number;
}

export interface Returned<Result> {
  result: Result;
  elapsed: number;
}

type Tasks = typeof tasks;
type JobOf<Name extends keyof Tasks> = Parameters<Tasks[Name]>[0]["job"];
type NoteOf<Name extends keyof Tasks> = Parameters<Parameters<Tasks[Name]>[1]>[0];
type ResultOf<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>["result"];

/** A worker's budget. Under `effort` its clock starts where the main thread's stands. */
export function joinBudget({ shared, elapsed }: Posted<unknown>): Budget {
  const budget = new Budget(shared);
  budget.spend(elapsed * WORK_PER_SECOND);
  return budget;
}

/** What the stages of one search share: the clock, the workers and the progress bar. */
export class Search {
  readonly budget: Budget;
  readonly report: (best: string) => void;
  private pool: WorkerPool<Tasks> | undefined;

  /** @param closingSeconds The part of the time limit to leave for what follows the search. */
  constructor(options: SearchOptions, closingSeconds = 0) {
    const { shared } = Budget.start(options, WORK_PER_SECOND);
    this.budget = new Budget({ ...shared, timeLimit: Math.max(0, shared.timeLimit - closingSeconds) });
    this.report = options.onProgress ?? ((): void => {});
  }

  /** Runs each job on a thread of its own. The first one's notes are heard, and its work is counted. */
  async onWorkers<Name extends keyof Tasks>(
    task: Name,
    jobs: JobOf<Name>[],
    onNote: (note: NoteOf<Name>) => void,
  ): Promise<ResultOf<Name>[]> {
    const { shared, elapsed, threads } = this.budget;
    this.pool ??= new WorkerPool<Tasks>(import.meta.resolve("#dist/worker.js"), threads);
    const { pool } = this;
    const replies = (await Promise.all(
      jobs.map((job, thread) =>
        pool.run(thread, task, { job, shared, elapsed } as never, thread === 0 ? onNote : undefined),
      ),
    )) as Returned<ResultOf<Name>>[];
    this.budget.spend((replies[0].elapsed - elapsed) * WORK_PER_SECOND);
    return replies.map(({ result }) => result);
  }

  async close(): Promise<void> {
    await this.pool?.close();
  }
}
