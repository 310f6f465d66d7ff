import { Budget, defineWorker, type SharedBudget } from "@karakuri/runtime";
import type { Maze } from "./maze.ts";
import type { Route } from "./search/route.ts";
import { ThreadSearch } from "./search/thread-search.ts";

interface Job {
  maze: Maze;
  budget: SharedBudget;
  thread: number;
}

export interface Finding {
  route: Route;
  converged: boolean;
}

export default defineWorker(import.meta, () => ({
  /** Runs a thread's search until the budget ends, and reports each better route on the way. */
  search(job: Job, notify: (route: Route) => void): Finding {
    const budget = new Budget(job.budget);
    const threadSearch = new ThreadSearch(job.maze, budget, job.thread);
    while (!threadSearch.converged && !budget.exhausted) {
      const { score } = threadSearch;
      threadSearch.step();
      if (threadSearch.score > score) notify(threadSearch.bestSoFar());
    }
    return { route: threadSearch.bestSoFar(), converged: threadSearch.converged };
  },
}));
