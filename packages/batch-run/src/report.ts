import { type Formats, jsonFormat, textFormat } from "@karakuri/cli";
import { plural } from "@karakuri/core";
import type { Job } from "@karakuri/core/records/job";
import { csvLine } from "@karakuri/table";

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
  return `${name}: failed with status ${status}${stderr ? `: ${stderr.split("\n")[0]}` : ""}`;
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
