import { Budget, defineWorker, type SharedBudget } from "@karakuri/runtime";
import { Engine, type Outcome, type Stint } from "./engine/engine.ts";
import { Model } from "./engine/model.ts";
import type { Problem } from "./problem.ts";

interface Opening {
  problem: Problem;
  needsDurations: boolean;
  budget: SharedBudget;
  thread: number;
}

export default defineWorker(import.meta, () => {
  let engine: Engine;
  let budget: Budget;
  let ready: Promise<void>;
  return {
    open(opening: Opening): Promise<void> {
      engine = new Engine(new Model(opening.problem, opening.needsDurations));
      budget = new Budget(opening.budget);
      ready = engine.prepareSearch(budget.seed, opening.thread);
      return ready;
    },
    async run(stint: Stint): Promise<Outcome> {
      await ready;
      return engine.run(stint, budget);
    },
  };
});
