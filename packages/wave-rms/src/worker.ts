import { Budget, defineWorker, type SharedBudget } from "@karakuri/runtime";
import { PhaseSearch, type SearchJob, type SearchResult } from "./phases/search.ts";

export default defineWorker(import.meta, () => ({
  search(job: SearchJob & { budget: SharedBudget }, onBetter: (rms: number) => void): SearchResult {
    return new PhaseSearch(job, new Budget(job.budget), onBetter).run();
  },
}));
