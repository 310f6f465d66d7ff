import { Budget, type SharedBudget, serveTasks } from "@karakuri/runtime";
import type { Leg } from "./search/routes.ts";
import { type Findings, type Improvement, searchLegs } from "./search/search.ts";

interface Assignment {
  legs: Leg[];
  budget: SharedBudget;
  thread: number;
  threads: number;
}

export const tasks = {
  search: (assignment: Assignment, notify: (improvement: Improvement) => void): Findings =>
    searchLegs(assignment.legs, new Budget(assignment.budget), assignment, notify),
};

serveTasks(tasks);
