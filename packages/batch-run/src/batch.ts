import { join } from "node:path";
import { host } from "@karakuri/cli/host";
import type { Job } from "@karakuri/core/records/job";
import { runLocally } from "./local-runner.ts";
import { otherNames, planTasks } from "./plan.ts";
import { runOnHosts } from "./remote-runner.ts";
import type { Ending, Order, Runner } from "./runner.ts";
import { checkSyntax, scriptFor } from "./script.ts";
import { ResultStore } from "./store.ts";
import { failedJob, type Pending, survey } from "./survey.ts";
import { judge } from "./verdict.ts";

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
  /** Runs every file again, and replaces files that this batch did not write. */
  force?: boolean;
  /** Exit statuses that are answers and not failures, as 1 is from grep. */
  allowStatus?: number[];
  /** A file that the caller will write. It is refused if it is an input or a result. */
  report?: string;
  /** Where to run the jobs, as GNU parallel's `--sshlogin` takes them. */
  hosts?: string;
  onProgress?: (finished: number, total: number) => void;
  onWarning?: (message: string) => void;
}

async function conclude(
  task: Pending & Order,
  ending: Ending,
  store: ResultStore,
  options: BatchOptions,
): Promise<Job> {
  const { status, isFailure, allowed } = judge(ending, options.allowStatus ?? []);
  const facts = { status, seconds: Math.round(ending.seconds * 1000) / 1000 };
  const stderr = ending.stderr.trimEnd() || undefined;
  const job = { type: "job", name: task.input } as const;
  if (isFailure) return { ...job, outcome: ending.timedOut ? "timeout" : "failed", ...facts, stderr };

  // The old result is looked at again, since the user may have edited it in the meantime.
  const old = options.force ? undefined : await store.receiptOf(task);
  const { isFresh, hash } = task.recipe;
  if (!isFresh) options.onWarning?.(`${task.input} changed while its job ran, so a rerun will do it again`);
  await store.keep(task, task.output, { ...facts, allowed, recipe: isFresh ? hash : "" }, old?.result);
  return { ...job, outcome: "done", ...facts, output: store.pathOf(task), stderr };
}

function startRunner(orders: Order[], pipeline: string, options: BatchOptions): Runner {
  const settings = {
    script: scriptFor(pipeline, options.allowStatus ?? []),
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
  const { out, report, force = false, allowStatus: allowedStatuses = [] } = options;
  const extension = options.ext ?? DEFAULT_EXTENSION;
  const tasks = await planTasks({ folder, out, report, globs, extension });
  const store = new ResultStore(out);
  let runner: Runner | undefined;
  const cleanUp = (): void => {
    runner?.stop();
    store.close();
  };
  const cancelCleanUp = host.onExit(cleanUp);
  try {
    for (const stale of otherNames(tasks, extension).filter((task) => store.holdsResultOf(task))) {
      options.onWarning?.(
        `${store.pathOf(stale)} is an old result of ${stale.input}, which now has another name`,
      );
    }
    const entries = await survey(tasks, { pipeline, store, force, allowedStatuses });
    const pending = entries
      .filter((entry) => "recipe" in entry)
      .map((task, i) => ({
        ...task,
        output: join(store.scratch, `job-${i}`),
        onStart: () => task.recipe.refresh(),
      }));
    runner = startRunner(pending, pipeline, options);
    let finished = entries.length - pending.length;
    options.onProgress?.(finished, entries.length);
    // Results are kept as their jobs end, whatever the order, so that a kill loses only the ones under way.
    const jobs = runner.endings.map((ending, i) =>
      ending
        .then((ended) => conclude(pending[i], ended, store, options))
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
