import { Budget, type SearchOptions, type Workers } from "@karakuri/runtime";
import type worker from "../worker.ts";
import type { Returned } from "../worker.ts";
import { WORK_PER_SECOND } from "./work.ts";

type Tasks = ReturnType<typeof worker.createTasks>;
type JobOf<Name extends keyof Tasks> = Parameters<Tasks[Name]>[0]["job"];
type NoteOf<Name extends keyof Tasks> = Parameters<Parameters<Tasks[Name]>[1]>[0];
type ResultOf<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>["result"];

/** What the stages of one search share: the clock, the workers and the progress bar. */
export class Search {
  readonly budget: Budget;
  readonly report: (best: string) => void;
  private readonly workers: Workers<Tasks>;

  /** @param closingSeconds The part of the time limit to leave for what follows the search. */
  constructor(options: SearchOptions, workers: Workers<Tasks>, closingSeconds: number) {
    this.budget = Budget.start(options, WORK_PER_SECOND);
    this.budget.reserve(closingSeconds);
    this.workers = workers;
    this.report = options.onProgress ?? ((): void => {});
  }

  /** Runs each job on a thread of its own. The first one's notes are heard, and its work is counted. */
  async onWorkers<Name extends keyof Tasks>(
    task: Name,
    jobs: JobOf<Name>[],
    onNote: (note: NoteOf<Name>) => void,
  ): Promise<ResultOf<Name>[]> {
    const { shared, elapsed } = this.budget;
    const replies = (await Promise.all(
      jobs.map((job, thread) =>
        this.workers.run(thread, task, { job, shared, elapsed } as never, thread === 0 ? onNote : undefined),
      ),
    )) as Returned<ResultOf<Name>>[];
    this.budget.spend((replies[0].elapsed - elapsed) * WORK_PER_SECOND);
    return replies.map(({ result }) => result);
  }
}
