import { Budget, type SharedBudget, serveTasks } from "@karakuri/runtime";
import type { Leg } from "./search/routes.ts";
import { type Findings, type Improvement, Search } from "./search/search.ts";

interface Assignment {
  legs: Leg[];
  budget: SharedBudget;
  thread: number;
  threads: number;
}

export const tasks = {
  search: (
    { legs, budget, thread, threads }: Assignment,
    notify: (improvement: Improvement) => void,
  ): Findings => new Search(legs, new Budget(budget), thread, threads, notify).run(),
};

serveTasks(tasks);
