import { Budget, type SharedBudget, serveTasks } from "@karakuri/runtime";
import { PhaseSearch, type SearchJob, type SearchResult } from "./phases/search.ts";

const tasks = {
  search(job: SearchJob & { budget: SharedBudget }, onBetter: (rms: number) => void): SearchResult {
    return new PhaseSearch(job, new Budget(job.budget), onBetter).run();
  },
};

export type PhaseTasks = typeof tasks;

serveTasks(tasks);
