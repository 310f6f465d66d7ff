import { Budget, defineWorker, type SharedBudget } from "@karakuri/runtime";
import { type Case, type Finding, isOpen, tryCase, wins } from "./game/trial.ts";

export default defineWorker(import.meta, () => ({
  /** Tries this thread's share of the moves, and tells how many of them are still open as it goes. */
  try({ trial, shared }: { trial: Case; shared: SharedBudget }, notify: (open: number) => void): Finding[] {
    const budget = new Budget(shared);
    tryCase(trial, budget, Infinity, () => notify(trial.findings.filter(isOpen).length));
    if (trial.oneIsEnough && trial.findings.some(wins) && !budget.repeatable) budget.finish();
    return trial.findings;
  },
}));
