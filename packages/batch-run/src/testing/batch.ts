import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runTool, workFolder } from "../../../../test/support/run.ts";

type Outcome = Awaited<ReturnType<typeof runTool>>;

interface Batch {
  cwd: string;
  run(pipeline: string, ...args: string[]): Promise<Outcome>;
  read(path: string): string;
  results(): string[];
}

/** A work folder with these files in `in/`, and a way to run a batch from there to `out/`. */
export function batchIn(files: Record<string, string>): Batch {
  const cwd = workFolder(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`in/${name}`, text])),
  );
  return {
    cwd,
    run: (pipeline, ...args) => runTool("batch-run", [pipeline, "in", "--out", "out", ...args], { cwd }),
    read: (path) => readFileSync(join(cwd, path), "utf8"),
    results: () => readdirSync(join(cwd, "out")).filter((name) => name !== ".batch-run"),
  };
}

export function outcomes(result: Outcome): string[] {
  return result.records().map((job) => job.outcome);
}
