import { Budget, defineWorker, type SharedBudget } from "@karakuri/runtime";
import type { Maze } from "./maze.ts";
import { Lane } from "./search/lane.ts";
import type { Route } from "./search/route.ts";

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
  /** Runs a lane until the budget ends, and reports each better route on the way. */
  search(job: Job, notify: (route: Route) => void): Finding {
    const budget = new Budget(job.budget);
    const lane = new Lane(job.maze, budget, job.thread);
    while (!lane.converged && !budget.exhausted) {
      const { score } = lane;
      lane.step();
      if (lane.score > score) notify(lane.bestSoFar());
    }
    return { route: lane.bestSoFar(), converged: lane.converged };
  },
}));
