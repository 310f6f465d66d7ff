import { type Job, jobSchema } from "@karakuri/core/records/job";
import { asTable, type Table } from "../drawing/table.ts";
import { counted } from "../drawing/text.ts";
import { defineView } from "../view.ts";

const hasFailed = ({ outcome }: Job): boolean => outcome === "failed" || outcome === "timeout";

function tableOf(jobs: Job[]): Table {
  return {
    columns: [
      { heading: "File" },
      { heading: "Outcome" },
      { heading: "Status", numeric: true },
      { heading: "Seconds", numeric: true },
      { heading: "Result or message" },
    ],
    // Failures lead, since a picture may not have room for every row.
    rows: [...jobs.filter(hasFailed), ...jobs.filter((job) => !hasFailed(job))].map((job) => ({
      cells: [job.name, job.outcome, `${job.status}`, job.seconds.toFixed(2), job.output ?? job.stderr ?? ""],
      alert: hasFailed(job),
    })),
  };
}

export const jobView = defineView({
  schema: jobSchema,
  gathers: true,
  prepare: (jobs) => jobs,
  caption: (jobs) => ({
    title: counted(jobs.length, "job"),
    facts: [
      ["failed", jobs.filter(hasFailed).length],
      ["seconds in all", jobs.reduce((sum, { seconds }) => sum + seconds, 0)],
    ],
  }),
  ...asTable(tableOf),
});
