import type { Routing } from "@karakuri/core/records/routing";
import { finish } from "@karakuri/runtime";
import type { Point } from "@karakuri/voxel";
import { type RuleOptions, showPair, Violation } from "../problem/problem.ts";
import { checkHarness, type Lines } from "./check/check.ts";
import { distance } from "./geometry/vector.ts";
import { type Harness, HarnessRules } from "./harness.ts";
import { harnessRecord } from "./record.ts";

/** Judges anyone's centre lines, which may come in any order and run either way. */
export function judgeHarness(harness: Harness, submitted: Point[][], options: RuleOptions): Routing {
  const rules = new HarnessRules(harness, options);
  const bound = harness.cables.length;
  try {
    const lines = matchLines(harness, rules, submitted);
    finish(checkHarness(harness, rules, lines));
    const missing = rules.all ? lines.indexOf(undefined) : -1;
    if (missing >= 0)
      throw new Violation(`${showPair("cables", missing + 1, harness.cables[missing].name)} is missing`);
    return finish(harnessRecord(harness, rules, lines, { bound, valid: true }));
  } catch (error) {
    if (!(error instanceof Violation)) throw error;
    return finish(harnessRecord(harness, rules, [], { bound, valid: false, fault: error.message }));
  }
}

function matchLines({ cables }: Harness, { hair }: HarnessRules, submitted: Point[][]): Lines {
  const lines: Lines = cables.map(() => undefined);
  const cableOf = (line: Point[]): number =>
    cables.findIndex(
      ({ from, to }, i) =>
        !lines[i] && distance(from.at, line[0]) < hair && distance(to.at, line[line.length - 1]) < hair,
    );
  for (const [i, points] of submitted.entries()) {
    const line = [points, points.toReversed()].find((tried) => tried.length > 1 && cableOf(tried) >= 0);
    if (!line) throw new Violation(`route ${i + 1} joins the terminals of no cable that lacks a route`);
    lines[cableOf(line)] = line;
  }
  return lines;
}
