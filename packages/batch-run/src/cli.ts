import { defineTool, option } from "@karakuri/cli";
import { InputError } from "@karakuri/core";
import type { Job } from "@karakuri/core/records/job";
import { DEFAULT_EXTENSION, DEFAULT_TIMEOUT_SECONDS, runBatch } from "./batch.ts";
import { describeFailure, hintsFor, jobFormats, summarize } from "./report.ts";

const MAX_TIMEOUT_SECONDS = 1_000_000;

export default defineTool({
  name: "batch-run",
  summary: "Run a pipeline over every file in a folder.",
  examples: [
    ["batch-run 'tsp-ga --format gpx' rounds --out routes --ext gpx", "Plan a round for each file"],
    [
      "batch-run 'model-solve | trace-encode' models --glob '**/*.mdl' --out traces --ext nbt",
      "Solve a tree of models",
    ],
  ],
  operands: "'PIPELINE' DIR --out DIR",
  notes:
    'The pipeline is run by bash, and what it prints is the result. The file is on stdin, unless the first stage names it as "$FILE". A rerun does only what is missing or changed.',
  outlivesReader: true,
  options: {
    out: option.text("The folder for the results", { placeholder: "DIR" }),
    glob: option.repeated(
      option.text("Which files to take; ** enters subfolders (default: *)", { placeholder: "PATTERN" }),
    ),
    ext: option.text("The results' extension", { placeholder: "EXT", default: DEFAULT_EXTENSION }),
    jobs: option.integer("Files at once (default: one for each core)", { short: "j", min: 1, max: 4096 }),
    timeout: option.number("Seconds for each file, or 0 for no limit", {
      placeholder: "SECONDS",
      min: 0,
      max: MAX_TIMEOUT_SECONDS,
      default: DEFAULT_TIMEOUT_SECONDS,
    }),
    force: option.flag("Run every file again, and replace files that this batch did not write"),
    allowStatus: option.repeated(
      option.integer("Take this exit status for an answer, as 1 is from grep", { min: 1, max: 255 }),
    ),
    hosts: option.text("Run on these hosts, through GNU parallel and ssh", { placeholder: "HOST,HOST" }),
  },
  formats: jobFormats,
  async *interactive(operands, options, run) {
    const { out } = options;
    if (operands.length !== 2 || !out)
      throw new InputError("expected 'PIPELINE' DIR --out DIR, with the pipeline in quotes");
    const onProgress = (finished: number, total: number): void =>
      run.progress(finished / total, `${finished} of ${total} files`);
    const hints = new Set<string>();
    const outcomes: Job["outcome"][] = [];
    const [pipeline, folder] = operands;
    const onWarning = (message: string): void => run.warn(message);
    for await (const job of runBatch(pipeline, folder, {
      ...options,
      out,
      report: run.output,
      onProgress,
      onWarning,
    })) {
      outcomes.push(job.outcome);
      if (job.output === undefined) {
        run.answerFailed(describeFailure(job));
        for (const hint of hintsFor(job, pipeline)) hints.add(hint);
      } else for (const line of job.stderr?.split("\n") ?? []) run.warn(line);
      if (job.status !== 0) run.answerNo();
      yield job;
    }
    // Flushes the jobs, so that the summary follows them where stdout and stderr share a file.
    await run.print("");
    for (const hint of hints) run.warn(hint);
    run.warn(summarize(outcomes));
  },
});
