import { InputError } from "@karakuri/core";
import type { Routing } from "@karakuri/core/records/routing";
import { type Slack, withSlack } from "./answers/cut-list.ts";
import type { Submission } from "./answers/submission.ts";
import { judgeGrid } from "./grid/judge.ts";
import { type GridOptions, solveGrid } from "./grid/solve.ts";
import type { Harness } from "./harness/harness.ts";
import { judgeHarness } from "./harness/judge.ts";
import { solveHarness } from "./harness/solve.ts";
import type { Problem } from "./problem/problem.ts";

export interface RouteOptions extends GridOptions {
  /** Gives each route a `cutLength`. */
  slack?: Slack;
}

/** Connects as many pairs as it can or, where all are required, connects them as cheaply as it can. */
export async function solveRouting(problem: Problem | Harness, options: RouteOptions = {}): Promise<Routing> {
  const routing = await (problem.kind === "harness"
    ? solveHarness(problem, options)
    : solveGrid(problem, options));
  return withSlack(routing, options.slack);
}

/** Judges anyone's answer. An invalid one scores 0, and the record's `fault` is the first rule that it breaks. */
export function judgeRouting(
  problem: Problem | Harness,
  submission: Submission,
  options: RouteOptions = {},
): Routing {
  if (problem.kind !== "harness") return withSlack(judgeGrid(problem, submission, options), options.slack);
  const lines = "routes" in submission ? submission.lines : undefined;
  if (!lines) throw new InputError("the answer is in cells; for these cables, expected a routing record");
  return withSlack(judgeHarness(problem, lines, options), options.slack);
}
