import { Budget, defineWorker, type SharedBudget } from "@karakuri/runtime";
import type { Leg } from "./search/routes.ts";
import { type Findings, type Improvement, Search } from "./search/search.ts";

interface Assignment {
  legs: Leg[];
  budget: SharedBudget;
  thread: number;
  threads: number;
}

export default defineWorker(import.meta, () => ({
  search: (
    { legs, budget, thread, threads }: Assignment,
    notify: (improvement: Improvement) => void,
  ): Findings => new Search(legs, new Budget(budget), thread, threads, notify).run(),
}));
