import { counted } from "@karakuri/core";
import { jobSchema } from "@karakuri/core/records/job";
import { asTable } from "../drawing/table.ts";
import { lenient, type RecordOf } from "../lenient.ts";
import { defineView, type Table } from "../view.ts";

const schema = lenient(jobSchema, ["outcome"]);
type Job = RecordOf<typeof schema>;

/** A status of 1 is an answer. */
const outcomeOf = ({ outcome, status }: Job): string =>
  outcome ?? (status === 0 || status === 1 ? "done" : "failed");
const hasFailed = (job: Job): boolean => ["failed", "timeout"].includes(outcomeOf(job));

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
      cells: [
        job.name,
        outcomeOf(job),
        `${job.status}`,
        job.seconds.toFixed(2),
        job.output ?? job.stderr ?? "",
      ],
      alert: hasFailed(job),
    })),
  };
}

export const jobView = defineView({
  schema,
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
