import type { Stopped } from "@karakuri/core";
import type { Dig } from "@karakuri/core/records/dig";
import { Budget, breathe, type SearchOptions, withWorkers } from "@karakuri/runtime";
import { type Grid, makePuzzle, type Puzzle, type Rules } from "./puzzle.ts";
import { score } from "./score.ts";
import { economised, isBetter, type Plan } from "./search/excavation.ts";
import { buildModel, type Model } from "./search/model.ts";
import { isProvable, type Report, ThreadSearch } from "./search/thread-search.ts";
import worker from "./worker.ts";

const WORK_PER_SECOND = 100e6;
/** Rounds double from the first to the longest. Other threads join at the longest, so small walls start none. */
const FIRST_ROUND_WORK = 50_000;
const LONGEST_ROUND_WORK = 8_000_000;
/** The share of the main thread that goes to the proof, once the other threads can do the looking. */
const PROOF_SHARE = 0.85;
/** The search has converged when it has found nothing better for this share of its allowance. */
const PATIENCE = 0.5;

/** Runs rounds on every thread, and shares the best plan between them after each. */
async function search(
  puzzle: Puzzle,
  model: Model,
  options: SearchOptions,
): Promise<{ plan: Plan; stopped: Stopped }> {
  const budget = Budget.start(options, WORK_PER_SECOND);
  const threadSearch = new ThreadSearch(model, budget.seed, 0);
  const seeksProof = isProvable(model);
  let plan = threadSearch.best;
  let improvedAt = 0;
  return withWorkers(worker, async (workers) => {
    for (let work = FIRST_ROUND_WORK; ; work = Math.min(2 * work, LONGEST_ROUND_WORK)) {
      const hasHelp = work === LONGEST_ROUND_WORK && budget.threads > 1;
      const proofWork = seeksProof ? work * (hasHelp ? PROOF_SHARE : 0.5) : 0;
      const job = { puzzle, seed: budget.seed, round: { best: plan, searchWork: work, proofWork: 0 } };
      const others = hasHelp
        ? workers.runEach(budget.threads - 1, "work", (i) => ({ ...job, thread: i + 1 }))
        : [];
      const own = threadSearch.work({ best: plan, searchWork: work - proofWork, proofWork });
      if (own.isProved) return { plan: own.best, stopped: "optimal" };
      budget.spend(work);
      for (const { best } of [own, ...(await others)] satisfies Report[]) {
        if (!isBetter(best, plan)) continue;
        plan = best;
        improvedAt = budget.fraction;
      }
      options.onProgress?.(`cost ${plan.cost}, ${plan.moves.length} hits, ${plan.misses} missed`);
      await breathe();
      if (budget.exhausted) return { plan, stopped: budget.stopped };
      if (budget.fraction - improvedAt > PATIENCE) return { plan, stopped: "converged" };
    }
  });
}

/**
 * Plans the hits that find the most placements of the items within the budget, at the least cost or in the
 * fewest hits. `stopped` is `optimal` only when an exhaustive search has shown that no plan is better.
 *
 * @param wall Depths from 0 to 9, as rows from the top.
 * @throws InputError if the wall or the rules are faulty.
 */
export async function planDig(wall: Grid, options: Rules & SearchOptions = {}): Promise<Dig> {
  const puzzle = makePuzzle(wall, options);
  const model = buildModel(puzzle);
  const { plan: best, stopped } = await search(puzzle, model, options);
  const plan = puzzle.goal === "hits" ? economised(model, best) : best;
  const hits = plan.moves.map((id) => model.moves[id].hit).sort((a, b) => a.y - b.y || a.x - b.x);
  const { cost, found, total, after } = score(puzzle, hits);
  const gained = found - score(puzzle, []).found;
  if (cost !== plan.cost || cost > model.budget || gained !== model.targets.length - plan.misses)
    throw new Error("the plan does not do what the search claimed");
  const { goal, budget, reveal, tools, items, expose } = puzzle;
  return {
    type: "dig",
    goal,
    budget,
    cost,
    found,
    total,
    stopped,
    hits,
    wall,
    after,
    reveal,
    tools,
    items,
    expose,
  };
}
