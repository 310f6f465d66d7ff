import { join } from "node:path";
import { host } from "@karakuri/cli";
import { InputError } from "@karakuri/core";
import type { Job } from "@karakuri/core/records/job";
import { runLocally } from "./local-runner.ts";
import { planTasks, type Task } from "./plan.ts";
import { runOnHosts } from "./remote-runner.ts";
import type { Ending, Order, Runner } from "./runner.ts";
import { checkSyntax, FAILURE_STATUS, scriptFor, statusOf } from "./script.ts";
import { ResultStore, recipeOf } from "./store.ts";

export const DEFAULT_TIMEOUT_SECONDS = 600;
export const DEFAULT_EXTENSION = "out";

export interface BatchOptions {
  /** The folder for the results. */
  out: string;
  /** Which files of the folder to take. The default is all but hidden ones and those in subfolders. */
  glob?: string[];
  /** The results' extension. */
  ext?: string;
  /** Files at once. The default is one for each core. */
  jobs?: number;
  /** Seconds for each file, or 0 for no limit. */
  timeout?: number;
  /** Runs every file again, and replaces files that no batch wrote. */
  force?: boolean;
  /** Where to run the jobs, as GNU parallel's `--sshlogin` takes them. */
  hosts?: string;
  onProgress?: (finished: number, total: number) => void;
}

/** A task that has to be run. */
interface Pending extends Task, Order {
  recipe: string;
}

function failedJob({ input }: Task, error: unknown): Job {
  const isExpected = error instanceof InputError || (error instanceof Error && "errno" in error);
  if (!isExpected) throw error;
  const stderr = error instanceof InputError ? error.describe() : error.message;
  return { type: "job", name: input, outcome: "failed", status: FAILURE_STATUS, seconds: 0, stderr };
}

/** The job, if the task needs no run. */
async function triage(task: Task, recipe: string, store: ResultStore): Promise<Job | undefined> {
  const output = store.pathOf(task);
  if (store.isForeign(task))
    throw new InputError("was not written by batch-run; --force replaces it", { source: output });
  const receipt = await store.findCurrent(task, recipe);
  return (
    receipt && {
      type: "job",
      name: task.input,
      outcome: "unchanged",
      status: receipt.status,
      seconds: receipt.seconds,
      output,
    }
  );
}

async function conclude(task: Pending, ending: Ending, store: ResultStore): Promise<Job> {
  const facts = { status: statusOf(ending), seconds: Math.round(ending.seconds * 1000) / 1000 };
  const stderr = ending.stderr.trimEnd() || undefined;
  if (facts.status >= FAILURE_STATUS) {
    return {
      type: "job",
      name: task.input,
      outcome: ending.timedOut ? "timeout" : "failed",
      ...facts,
      stderr,
    };
  }
  await store.keep(task, task.output, { recipe: task.recipe, ...facts });
  return { type: "job", name: task.input, outcome: "done", ...facts, output: store.pathOf(task), stderr };
}

/** Each task as a finished job, or as pending work. */
async function survey(
  tasks: Task[],
  pipeline: string,
  store: ResultStore,
  force: boolean,
): Promise<(Job | Pending)[]> {
  const entries: (Job | Pending)[] = [];
  for (const task of tasks) {
    try {
      const recipe = await recipeOf(pipeline, task);
      const job = force ? undefined : await triage(task, recipe, store);
      entries.push(job ?? { ...task, recipe, output: join(store.scratch, `job-${entries.length}`) });
    } catch (error) {
      entries.push(failedJob(task, error));
    }
  }
  return entries;
}

function startRunner(orders: Order[], pipeline: string, options: BatchOptions): Runner {
  const settings = {
    script: scriptFor(pipeline),
    timeout: options.timeout ?? DEFAULT_TIMEOUT_SECONDS,
    jobs: options.jobs,
  };
  return options.hosts && orders.length > 0
    ? runOnHosts(orders, settings, options.hosts)
    : runLocally(orders, settings);
}

/**
 * Runs a bash pipeline on each file of a folder, and keeps what it prints as that file's result. Files whose
 * result still holds are skipped. Yields a job for every file, in order of name.
 */
export async function* runBatch(
  pipeline: string,
  folder: string,
  options: BatchOptions,
): AsyncGenerator<Job> {
  checkSyntax(pipeline);
  const globs = options.glob?.length ? options.glob : ["*"];
  const tasks = await planTasks({
    folder,
    out: options.out,
    globs,
    extension: options.ext ?? DEFAULT_EXTENSION,
  });
  const store = new ResultStore(options.out);
  let runner: Runner | undefined;
  const cleanUp = (): void => {
    runner?.stop();
    store.close();
  };
  const cancelCleanUp = host.onExit(cleanUp);
  try {
    const entries = await survey(tasks, pipeline, store, options.force ?? false);
    const pending = entries.filter((entry) => "recipe" in entry);
    runner = startRunner(pending, pipeline, options);
    let finished = entries.length - pending.length;
    options.onProgress?.(finished, entries.length);
    // Results are kept as their jobs end, whatever the order, so that a kill loses only the ones under way.
    const jobs = runner.endings.map((ending, i) =>
      ending
        .then((ended) => conclude(pending[i], ended, store))
        .catch((error) => failedJob(pending[i], error))
        .finally(() => options.onProgress?.(++finished, entries.length)),
    );
    let next = 0;
    for (const entry of entries) yield "recipe" in entry ? await jobs[next++] : entry;
  } finally {
    cancelCleanUp();
    cleanUp();
  }
}
