import { type Formats, jsonFormat, textFormat } from "@karakuri/cli";
import { plural } from "@karakuri/core";
import type { Job } from "@karakuri/core/records/job";
import { csvLine } from "@karakuri/table";
import { opensFileItself } from "./script.ts";

const CSV_COLUMNS = ["name", "outcome", "status", "seconds", "output", "stderr"] as const;

function describeJob({ name, outcome, status, output }: Job): string {
  return `${outcome.padEnd(10)}${name}${output ? ` → ${output}` : ""}${status === 0 ? "" : ` (status ${status})`}`;
}

export const jobFormats: Formats<Job> = {
  json: jsonFormat(),
  text: textFormat(describeJob),
  csv: {
    extensions: [".csv"],
    render: (job, { index }) =>
      (index === 0 ? csvLine(CSV_COLUMNS) : "") + csvLine(CSV_COLUMNS.map((key) => job[key])),
  },
};

export function describeFailure({ name, outcome, status, seconds, stderr }: Job): string {
  if (outcome === "timeout") return `${name}: stopped after ${Math.round(seconds)} s; --timeout allows more`;
  // A program that dies says why last, after its banner or its stack.
  return `${name}: failed with status ${status}${stderr ? `: ${stderr.split("\n").at(-1)}` : ""}`;
}

/** Likely causes of a failure that lie in the pipeline, not in the file. */
export function hintsFor({ status, seconds, stderr }: Job, pipeline: string): string[] {
  const wasNotRun = seconds === 0;
  if (wasNotRun) return [];
  if (pipeline.includes("{}")) return ['{} is not replaced; the file is on stdin, and its path is "$FILE"'];
  return [
    ...(opensFileItself(pipeline)
      ? ['a first stage that names $FILE has no stdin; if it needs both, add < "$FILE"']
      : []),
    ...(status === 1 && !stderr ? ["if status 1 is an answer, as from grep, give --allow-status 1"] : []),
  ];
}

/** `12 files: 9 done, 2 unchanged, 1 failed`. */
export function summarize(outcomes: Job["outcome"][]): string {
  const words = { done: "done", unchanged: "unchanged", failed: "failed", timeout: "timed out" };
  const counts = Object.entries(words)
    .map(([outcome, word]) => ({ word, count: outcomes.filter((found) => found === outcome).length }))
    .filter(({ count }) => count > 0)
    .map(({ word, count }) => `${count} ${word}`);
  return `${outcomes.length} ${plural(outcomes.length, "file")}: ${counts.join(", ")}`;
}
