import { Budget, defineWorker, type SharedBudget } from "@karakuri/runtime";
import type { Problem } from "./problem.ts";
import { Annealer, type Outcome, type Stint } from "./search/annealer.ts";
import { Model } from "./search/model.ts";
import type { Neighbours } from "./search/neighbours.ts";

interface Opening {
  problem: Problem;
  needsDurations: boolean;
  neighbours: Neighbours;
  budget: SharedBudget;
  thread: number;
}

export default defineWorker(import.meta, () => {
  let annealer: Annealer;
  return {
    open({ problem, needsDurations, neighbours, budget, thread }: Opening): void {
      annealer = new Annealer(new Model(problem, needsDurations), neighbours, new Budget(budget), thread);
    },
    run: (stint: Stint): Outcome => annealer.run(stint),
  };
});
