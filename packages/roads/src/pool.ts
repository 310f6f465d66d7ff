import { breathe, withWorkers } from "@karakuri/runtime";
import script from "./roads-worker.ts";
import { createTasks, type RoadTasks } from "./tasks.ts";

type Job<Name extends keyof RoadTasks> = Parameters<RoadTasks[Name]>[0];
type Result<Name extends keyof RoadTasks> = ReturnType<RoadTasks[Name]>;
type Run = (thread: number, task: keyof RoadTasks, job: never) => Promise<unknown>;

/** Shares tasks among threads, or does them on the caller's if there is to be only one. */
class Pool {
  private readonly threads: number;
  private readonly run: Run;

  constructor(threads: number, run: Run) {
    this.threads = threads;
    this.run = run;
  }

  async onEveryThread<Name extends keyof RoadTasks>(task: Name, job: Job<Name>): Promise<void> {
    await Promise.all(
      Array.from({ length: this.threads }, (_, thread) => this.run(thread, task, job as never)),
    );
  }

  /** Gives each job to the next free thread. Results come in any order. */
  async forEach<Name extends keyof RoadTasks>(
    task: Name,
    jobs: Job<Name>[],
    onResult: (result: Result<Name>, index: number, fractionDone: number) => void,
  ): Promise<void> {
    let next = 0;
    let done = 0;
    const work = async (_: unknown, lane: number): Promise<void> => {
      while (next < jobs.length) {
        const index = next++;
        const result = await this.run(lane % this.threads, task, jobs[index] as never);
        onResult(result as Result<Name>, index, ++done / jobs.length);
      }
    };
    // With two jobs in hand, a worker never waits for the next.
    await Promise.all(Array.from({ length: this.threads > 1 ? 2 * this.threads : 1 }, work));
  }
}

export function withPool<Outcome>(threads: number, use: (pool: Pool) => Promise<Outcome>): Promise<Outcome> {
  if (threads > 1) return withWorkers(script, (workers) => use(new Pool(threads, workers.run)));
  const tasks = createTasks();
  return use(new Pool(1, (_, task, job) => breathe().then(() => tasks[task](job))));
}
