import { join } from "node:path";
import { InputError } from "@karakuri/core";
import type { Job } from "@karakuri/core/records/job";
import type { Task } from "./plan.ts";
import { Recipe } from "./recipe.ts";
import type { Receipt, ResultStore } from "./store.ts";
import { FAILURE_STATUS } from "./verdict.ts";

/** A task that has to be run. */
export interface Pending extends Task {
  recipe: Recipe;
}

interface Batch {
  pipeline: string;
  store: ResultStore;
  force: boolean;
  allowedStatuses: number[];
}

interface Finding extends Pending {
  receipt: Receipt | undefined;
}

/** The job for a task that a bad file or failed I/O has stopped. Any other error is thrown. */
export function failedJob({ input }: Task, error: unknown): Job {
  const isExpected = error instanceof InputError || (error instanceof Error && "errno" in error);
  if (!isExpected) throw error;
  // Node turns the bytes that it cannot decode into this character, and then finds no such file.
  const isMisnamed = input.includes("\ufffd") && (error as NodeJS.ErrnoException).code === "ENOENT";
  const reason = error instanceof InputError ? error.describe() : error.message;
  const stderr = isMisnamed ? "its name is not UTF-8; rename it, say with convmv" : reason;
  return { type: "job", name: input, outcome: "failed", status: FAILURE_STATUS, seconds: 0, stderr };
}

async function inspect(task: Task, { pipeline, store, force }: Batch): Promise<Finding | Job> {
  try {
    const recipe = new Recipe(pipeline, task.input);
    await recipe.refresh();
    return { ...task, recipe, receipt: force ? undefined : await store.receiptOf(task) };
  } catch (error) {
    return failedJob(task, error);
  }
}

function isSameRecipe({ receipt, recipe }: Finding): boolean {
  return receipt?.recipe === recipe.hash;
}

/** @param isRerun Whether this batch has written here before. A receipt that names no input is then its own. */
function triage(finding: Finding, isRerun: boolean, { store, allowedStatuses }: Batch): Job | Pending {
  const { receipt, input } = finding;
  if (!receipt) return finding;
  const isOwn = receipt.input === undefined ? isRerun : receipt.input === store.inputOf(finding);
  if (!isSameRecipe(finding)) {
    if (isOwn) return finding;
    const reason = receipt.input
      ? `is the result of ${join(store.out, receipt.input)}`
      : "may be another file's result";
    return failedJob(finding, store.refusal(finding, reason));
  }
  if (receipt.input !== store.inputOf(finding)) store.writeReceipt(finding, receipt);
  if (!receipt.allowed.every((status) => allowedStatuses.includes(status))) return finding;
  const { status, seconds } = receipt;
  return { type: "job", name: input, outcome: "unchanged", status, seconds, output: store.pathOf(finding) };
}

/** Each task as a finished job, or as pending work. */
export async function survey(tasks: Task[], batch: Batch): Promise<(Job | Pending)[]> {
  const findings: (Finding | Job)[] = [];
  for (const task of tasks) findings.push(await inspect(task, batch));
  const isRerun = findings.some((finding) => "recipe" in finding && isSameRecipe(finding));
  return findings.map((finding) => ("recipe" in finding ? triage(finding, isRerun, batch) : finding));
}
