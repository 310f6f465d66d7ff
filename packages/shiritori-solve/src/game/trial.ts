import type { Budget } from "@karakuri/runtime";
import type { Graph } from "../graph.ts";
import { type Numbers, ProofSearch } from "./proof-search.ts";

export const WORK_PER_SECOND = 30e6;

/** Each round gives every open link a slice of work, twice that of the round before. */
const FIRST_SLICE = 2000;
const LONGEST_SLICE = 2_000_000;

/** What is known of playing a link. The numbers are the opponent's, so a `lose` of 0 is a winning move. */
export interface Finding extends Numbers {
  link: number;
  /** The work that went into it. Of losing moves, the one that was hardest to refute is the best try. */
  work: number;
}

export interface Case {
  graph: Graph;
  findings: Finding[];
  /** Ends the trial at the first winning move. */
  oneIsEnough: boolean;
}

export const wins = (finding: Finding): boolean => finding.lose === 0;
const loses = (finding: Finding): boolean => finding.win === 0;
export const isOpen = (finding: Finding): boolean => !wins(finding) && !loses(finding);

export function isClosed({ findings, oneIsEnough }: Case): boolean {
  return !findings.some(isOpen) || (oneIsEnough && findings.some(wins));
}

/** Works on the open findings in turn, and updates them, until the case is closed or the work is spent. */
export function tryCase(trial: Case, budget: Budget, maxWork: number, onRound?: () => void): void {
  const search = new ProofSearch(trial.graph);
  for (let slice = FIRST_SLICE; !isClosed(trial); slice = Math.min(2 * slice, LONGEST_SLICE)) {
    for (const finding of trial.findings.filter(isOpen)) {
      const before = search.work;
      const { win, lose } = search.examine(finding.link, slice);
      Object.assign(finding, { win, lose, work: finding.work + search.work - before });
      budget.spend(search.work - before);
      if (budget.exhausted || search.work > maxWork || (trial.oneIsEnough && wins(finding))) return;
    }
    onRound?.();
  }
}
