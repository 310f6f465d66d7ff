import { InputError } from "@karakuri/core";
import { platform } from "#platform";
import type { Thread } from "./platform/platform.ts";

/** What a worker can do. A task gets one argument, and may send notes (of progress, say) before it returns. */
export type Tasks = Record<string, (argument: never, notify: never) => unknown>;

type Argument<Task> = Task extends (argument: infer A, notify: never) => unknown ? A : never;
type Note<Task> = Task extends (argument: never, notify: (note: infer N) => void) => unknown ? N : never;
type Result<Task> = Task extends (argument: never, notify: never) => infer R ? Awaited<R> : never;

export interface WorkerScript<T extends Tasks> {
  meta: ImportMeta;
  name: string;
  createTasks(): T;
}

export interface Request {
  id: number;
  task: string;
  argument: unknown;
}

export interface Reply {
  id: number;
  /** A refusal is an `InputError`. */
  kind: "note" | "result" | "refusal" | "error";
  value: unknown;
}

/** Threads that each run one script. They are numbered from 0, and each starts with its first task. */
export interface Workers<T extends Tasks> {
  /** Runs a task on one thread. Its argument is copied, but for arrays from `sharedArray`. */
  run<Name extends keyof T & string>(
    thread: number,
    task: Name,
    argument: Argument<T[Name]>,
    onNote?: (note: Note<T[Name]>) => void,
  ): Promise<Result<T[Name]>>;
  /** Runs a task on each of `count` threads, and gives the results in the threads' order. */
  runEach<Name extends keyof T & string>(
    count: number,
    task: Name,
    argumentFor: (thread: number) => Argument<T[Name]>,
    onNote?: (note: Note<T[Name]>, thread: number) => void,
  ): Promise<Result<T[Name]>[]>;
}

type Listener = (note: unknown) => void;

interface Runner {
  run(thread: number, task: string, argument: unknown, onNote: Listener): Promise<unknown>;
  stop(): Promise<unknown>;
}

/**
 * The default export of `src/worker.ts` or `src/NAME-worker.ts`.
 *
 * @param createTasks Called once on each thread, so its variables last from one task to the next.
 * @param name The file's name, without `.ts`.
 */
export function defineWorker<T extends Tasks>(
  meta: ImportMeta,
  createTasks: () => T,
  name = "worker",
): WorkerScript<T> {
  return { meta, name, createTasks };
}

/** How many threads to use: those wanted, by default every core, but one where workers cannot be found. */
export function threadsFor(wanted: number | undefined): number {
  return platform.threadsFor(wanted);
}

/**
 * Lends threads to `use`, and stops them when it ends, busy or not. A task's error fails its call; a thread's
 * death fails the whole. Where there can be no threads, as in a browser, tasks run on the caller's.
 */
export async function withWorkers<T extends Tasks, Outcome>(
  script: WorkerScript<T>,
  use: (workers: Workers<T>) => Promise<Outcome>,
): Promise<Outcome> {
  let fail: (error: unknown) => void = () => {};
  const failure = new Promise<never>((_, reject) => {
    fail = reject;
  });
  let runner: Runner | undefined;
  const run = (
    thread: number,
    task: string,
    argument: unknown,
    onNote: Listener = () => {},
  ): Promise<never> => {
    runner ??= threadRunner(script, fail) ?? localRunner(script);
    return handled(runner.run(thread, task, argument, onNote) as Promise<never>);
  };
  const runEach: Workers<T>["runEach"] = (count, task, argumentFor, onNote) => {
    const runOne = (_: unknown, thread: number): Promise<never> =>
      run(thread, task, argumentFor(thread), (note) => onNote?.(note as never, thread));
    return handled(Promise.all(Array.from({ length: count }, runOne)));
  };
  try {
    return await Promise.race([failure, use({ run, runEach } as Workers<T>)]);
  } finally {
    await runner?.stop();
  }
}

/** A caller may do its own share before it awaits a task. A failure in between must not end the process. */
function handled<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {});
  return promise;
}

function threadRunner({ meta, name }: WorkerScript<Tasks>, onFailure: Listener): Runner | undefined {
  const start = platform.threadStarter(meta, `${name}.js`);
  if (!start) return undefined;
  const threads = new Map<number, Thread>();
  const calls = new Map<number, Record<Reply["kind"], Listener>>();
  let nextId = 0;

  function onMessage(message: unknown): void {
    const { id, kind, value } = message as Reply;
    calls.get(id)?.[kind](value);
    if (kind !== "note") calls.delete(id);
  }

  return {
    run: (number, task, argument, note) =>
      new Promise((result, error) => {
        const thread = threads.get(number) ?? start({ onMessage, onFailure });
        threads.set(number, thread);
        const refusal = (value: unknown): void => {
          const { message, place } = value as InputError;
          error(new InputError(message, place));
        };
        calls.set(nextId, { note, result, refusal, error });
        thread.post({ id: nextId++, task, argument } satisfies Request);
      }),
    stop() {
      calls.clear();
      return Promise.all([...threads.values()].map((thread) => thread.stop()));
    },
  };
}

function localRunner({ createTasks }: WorkerScript<Tasks>): Runner {
  const tasksOf: Tasks[] = [];
  return {
    async run(thread, task, argument, onNote) {
      tasksOf[thread] ??= createTasks();
      return tasksOf[thread][task](argument as never, onNote as never);
    },
    stop: async () => {},
  };
}
