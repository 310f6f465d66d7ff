import type { Routing } from "@karakuri/core/records/routing";
import { traceLines } from "../answers/numberlink-answer.ts";
import type { Submission } from "../answers/submission.ts";
import { makeInstance } from "../pack/instance.ts";
import { type Problem, type RuleOptions, rulesOf, Violation } from "../problem/problem.ts";
import { type Answer, checkComplete, checkRoutes, matchRoutes } from "./check.ts";
import { prepare } from "./prepare.ts";
import { toRecord } from "./record.ts";

export function judgeGrid(problem: Problem, submission: Submission, options: RuleOptions): Routing {
  const rules = rulesOf(problem, options);
  const { netlist, clashes } = prepare(problem, rules);
  const bound = makeInstance(netlist.lattice, netlist).volumeBound + clashes;
  let answer: Answer;
  try {
    answer =
      "routes" in submission ? matchRoutes(problem, submission.routes) : traceLines(problem, submission);
    checkRoutes(problem, rules, answer);
    if (rules.all) checkComplete(problem, answer);
  } catch (error) {
    if (!(error instanceof Violation)) throw error;
    return toRecord(problem, [], { bound, valid: false, fault: error.message });
  }
  return toRecord(problem, answer, { bound, valid: true });
}
