import type { Stopped } from "@karakuri/core";
import type { Play } from "@karakuri/core/records/play";
import { Budget, breathe, type SearchOptions, withWorkers } from "@karakuri/runtime";
import { type Maze, unreachableDots } from "./maze.ts";
import { replay } from "./replay.ts";
import { better, NO_ROUTE, type Route } from "./search/route.ts";
import { ThreadSearch, WORK_PER_SECOND } from "./search/thread-search.ts";
import worker, { type Finding } from "./worker.ts";

/** Small maps are proved in less time than this, and so never start a worker. */
const SOLO_SECONDS = 0.15;

interface Answer {
  route: Route;
  bound: number;
  stopped: Stopped;
}

/**
 * Finds the highest-scoring route it can: one that clears the map in the fewest steps or, failing that, eats
 * the most dots. The record's `stopped` is `optimal` when no route scores more.
 */
export async function solve(maze: Maze, options: SearchOptions = {}): Promise<Play> {
  const { route, bound, stopped }: Answer =
    unreachableDots(maze).length < maze.dots.length
      ? await search(maze, options)
      : { route: NO_ROUTE, bound: 0, stopped: "optimal" };
  const { maxSteps, maze: rows, actors, ...result } = replay(maze, route.moves);
  if (result.score !== route.score)
    throw new Error(`${route.moves} scores ${result.score}, not ${route.score}`);
  return { ...result, bound, stopped, maxSteps, maze: rows, actors };
}

async function search(maze: Maze, options: SearchOptions): Promise<Answer> {
  const budget = Budget.start(options, WORK_PER_SECOND);
  const threadSearch = new ThreadSearch(maze, budget, 0);
  const report = progressReporter(options);
  const advanceWhile = async (condition: () => boolean): Promise<void> => {
    while (!threadSearch.proved && !threadSearch.converged && condition()) {
      threadSearch.step();
      report(threadSearch.score);
      await breathe();
    }
  };
  const receive = (route: Route): void => {
    report(route.score);
    // When a route arrives is a matter of chance, so a repeatable search must not act on it.
    if (!budget.repeatable) threadSearch.accept(route);
  };

  await advanceWhile(() => !budget.exhausted && budget.elapsed < SOLO_SECONDS);
  const helpers = threadSearch.proved || budget.exhausted ? 0 : budget.threads - 1;
  return withWorkers(worker, async (workers) => {
    const findings = workers.runEach(
      helpers,
      "search",
      (i) => ({ maze, budget: budget.shared, thread: i + 1 }),
      receive,
    );
    await advanceWhile(() => (threadSearch.hasAnswer ? !budget.exhausted : !budget.interrupted));
    return conclude(threadSearch, threadSearch.proved ? [] : await findings, budget);
  });
}

function conclude(threadSearch: ThreadSearch, findings: Finding[], budget: Budget): Answer {
  const route = findings.map((finding) => finding.route).reduce(better, threadSearch.bestSoFar());
  if (route.score >= threadSearch.bound) return { route, bound: route.score, stopped: "optimal" };
  const converged = threadSearch.converged && findings.every((finding) => finding.converged);
  return { route, bound: threadSearch.bound, stopped: converged ? "converged" : budget.stopped };
}

function progressReporter({ onProgress }: SearchOptions): (score: number) => void {
  let best = 0;
  return (score) => {
    if (score > best) onProgress?.(`score ${score}`);
    best = Math.max(best, score);
  };
}
