import type { Routing } from "@karakuri/core/records/routing";
import { type Answer, checkComplete, checkRoutes, matchRoutes, Violation } from "./check.ts";
import { traceLines } from "./formats/numberlink-answer.ts";
import type { Submission } from "./formats/submission.ts";
import { makeInstance } from "./pack/instance.ts";
import { prepare } from "./prepare.ts";
import { type Problem, type RuleOptions, rulesOf } from "./problem.ts";
import { toRecord } from "./record.ts";

/** Judges anyone's answer. An invalid one scores 0, and the record's `fault` is the first rule that it breaks. */
export function judgeRouting(problem: Problem, submission: Submission, options: RuleOptions = {}): Routing {
  const rules = rulesOf(problem, options);
  const { wiring, clashes } = prepare(problem, rules);
  const bound = makeInstance(wiring.lattice, wiring).volumeBound + clashes;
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
