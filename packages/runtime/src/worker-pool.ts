import { parentPort, Worker } from "node:worker_threads";

/** What a worker can do. A task gets one argument, and may send notes (of progress, say) before it returns. */
export type Tasks = Record<string, (argument: never, notify: never) => unknown>;

type Argument<Task> = Task extends (argument: infer A, notify: never) => unknown ? A : never;
type Note<Task> = Task extends (argument: never, notify: (note: infer N) => void) => unknown ? N : never;
type Result<Task> = Task extends (argument: never, notify: never) => infer R ? Awaited<R> : never;

interface Request {
  id: number;
  task: string;
  argument: unknown;
}

interface Reply {
  id: number;
  kind: "note" | "result" | "error";
  value: unknown;
}

interface Call {
  resolve: (value: never) => void;
  reject: (error: unknown) => void;
  onNote: ((note: never) => void) | undefined;
}

/** The whole of a `worker.ts`: answers a `WorkerPool`. Module variables keep their values between tasks. */
export function serveTasks(tasks: Tasks): void {
  const port = parentPort;
  port?.on("message", async ({ id, task, argument }: Request): Promise<void> => {
    const reply = (kind: Reply["kind"], value: unknown): void => port.postMessage({ id, kind, value });
    const notify = (note: unknown): void => reply("note", note);
    try {
      reply("result", await tasks[task](argument as never, notify as never));
    } catch (error) {
      reply("error", error);
    }
  });
}

/** Worker threads that each run one script. A thread starts with its first task; close the pool in a `finally`. */
export class WorkerPool<T extends Tasks> {
  readonly size: number;
  private readonly script: URL;
  private readonly workers = new Map<number, Worker>();
  private readonly calls = new Map<number, Call>();
  private nextId = 0;
  private failure: unknown;

  /** @param script The built worker: `import.meta.resolve("#dist/worker.js")`. */
  constructor(script: string, size: number) {
    this.script = new URL(script);
    this.size = size;
  }

  /** Runs a task on the thread numbered `thread`, from 0. Arrays on a `SharedArrayBuffer` are not copied. */
  run<Name extends keyof T & string>(
    thread: number,
    task: Name,
    argument: Argument<T[Name]>,
    onNote?: (note: Note<T[Name]>) => void,
  ): Promise<Result<T[Name]>> {
    if (this.failure) return Promise.reject(this.failure);
    return new Promise((resolve, reject) => {
      const id = this.nextId++;
      this.calls.set(id, { resolve, reject, onNote });
      this.worker(thread).postMessage({ id, task, argument } satisfies Request);
    });
  }

  /** Runs a task on every thread, and gives the results in the threads' order. */
  runAll<Name extends keyof T & string>(
    task: Name,
    argumentFor: (thread: number) => Argument<T[Name]>,
    onNote?: (note: Note<T[Name]>) => void,
  ): Promise<Result<T[Name]>[]> {
    return Promise.all(
      Array.from({ length: this.size }, (_, thread) => this.run(thread, task, argumentFor(thread), onNote)),
    );
  }

  /** Ends the threads, busy or not. Tasks that are still running never settle. */
  async close(): Promise<void> {
    this.calls.clear();
    await Promise.all([...this.workers.values()].map((worker) => worker.terminate()));
    this.workers.clear();
  }

  private worker(thread: number): Worker {
    let worker = this.workers.get(thread);
    if (!worker) {
      // A library's caller may have flags, such as --input-type, that a worker would reject.
      worker = new Worker(this.script, { execArgv: [] });
      worker.on("message", (reply: Reply) => this.receive(reply));
      worker.on("error", (error) => this.fail(error));
      this.workers.set(thread, worker);
    }
    return worker;
  }

  private receive({ id, kind, value }: Reply): void {
    const call = this.calls.get(id);
    if (!call) return;
    if (kind === "note") {
      call.onNote?.(value as never);
      return;
    }
    this.calls.delete(id);
    if (kind === "result") call.resolve(value as never);
    else call.reject(value);
  }

  private fail(error: unknown): void {
    this.failure = error;
    for (const call of this.calls.values()) call.reject(error);
    this.calls.clear();
  }
}
