import { defineTool, option } from "@karakuri/cli";
import { InputError } from "@karakuri/core";
import type { Job } from "@karakuri/core/records/job";
import { DEFAULT_EXTENSION, DEFAULT_TIMEOUT_SECONDS, runBatch } from "./batch.ts";
import { describeFailure, jobFormats, summarize } from "./report.ts";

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
    "The pipeline is run by bash, with the file on stdin and its path in $FILE; what it prints is the result. A rerun does only what is missing or changed.",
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
    force: option.flag("Run every file again, and replace files that no batch wrote"),
    hosts: option.text("Run on these hosts, through GNU parallel and ssh", { placeholder: "HOST,HOST" }),
  },
  formats: jobFormats,
  async *interactive(operands, options, run) {
    const { out } = options;
    if (operands.length !== 2 || !out)
      throw new InputError("expected 'PIPELINE' DIR --out DIR, with the pipeline in quotes");
    const onProgress = (finished: number, total: number): void =>
      run.progress(finished / total, `${finished} of ${total} files`);
    const outcomes: Job["outcome"][] = [];
    for await (const job of runBatch(operands[0], operands[1], { ...options, out, onProgress })) {
      outcomes.push(job.outcome);
      if (job.output === undefined) run.answerFailed(describeFailure(job));
      else for (const line of job.stderr?.split("\n") ?? []) run.warn(line);
      if (job.status === 1) run.answerNo();
      yield job;
    }
    // Flushes the jobs, so that the summary follows them where stdout and stderr share a file.
    await run.print("");
    run.warn(summarize(outcomes));
  },
});
