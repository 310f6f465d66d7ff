import type { Stopped } from "@karakuri/core";
import { type Budget, finishInTurns, Random, withWorkers } from "@karakuri/runtime";
import worker from "../../worker.ts";
import { buildGraph } from "../graph/graph.ts";
import { renumberEdges } from "../graph/localize.ts";
import { cityOrder, linksOf } from "../graph/nodes.ts";
import type { Edge, Solution, Task } from "../task.ts";
import { createSearchState } from "./job-queue.ts";
import { createPopulation, INCUMBENT } from "./population.ts";
import { Run, type RunContext } from "./run.ts";
import { Scheduler } from "./scheduler.ts";

const FIRST_MEMBERS = 34;
/** Each run's population is this many times the last, up to the full size. */
const GROWTH = 3;
const FULL_MEMBERS = 300;
const MOST_MEMBERS = 900;
/** Few cities need at most this many members each; many need one for this many. */
const MEMBERS_PER_CITY = 2;
const CITIES_PER_MEMBER = 15;
/** Where full-sized populations keep ending worse than the best tour, this many of them settle it. */
const MOST_FAILURES = 3;
/** Bounds members times cities, and with it the memory. */
const MOST_STORED_CITIES = 12e6;
/** The stream of random numbers for pairing. Tickets, which number the others, start at 0. */
const PAIRING_STREAM = -1;

export interface EvolveOptions {
  onBest?: (length: number) => void;
  /** Good edges that form paths or a tour, of which the members take more or fewer. */
  guide?: Edge[];
  mostMembers?: number;
}

/** Runs ever larger populations, until one confirms the best tour or the budget ends. */
export async function evolve(
  task: Task,
  budget: Budget,
  { onBest, guide, mostMembers = MOST_MEMBERS }: EvolveOptions,
): Promise<Solution> {
  const { data: graph, cities } = await finishInTurns(buildGraph(task, budget));
  const { size } = graph;
  const population = createPopulation(
    size,
    Math.min(mostMembers, fullPopulation(size)) + 1,
    guide !== undefined,
  );
  const { tours, lengths } = population;
  lengths[INCUMBENT] = Infinity;
  if (guide) tours[INCUMBENT].set(linksOf(task, renumberEdges(guide, cities)));
  return withWorkers(worker, async (workers) => {
    const scheduler = new Scheduler(createSearchState(graph, population, budget), budget, workers);
    const random = new Random(budget.seed, PAIRING_STREAM);
    const report = (length: number): void => onBest?.(Math.min(length, lengths[INCUMBENT]));
    const stopped = await runPopulations(
      { size, population, scheduler, budget, random, onBest: report },
      graph.tolerance,
    );
    return { order: cityOrder(task, tours[INCUMBENT]).map((city) => cities[city]), stopped };
  });
}

/** A tour is final once a population of this size arrives at the same length by itself. */
function fullPopulation(size: number): number {
  const needed = Math.max(FULL_MEMBERS, size / CITIES_PER_MEMBER);
  return Math.floor(Math.min(needed, MEMBERS_PER_CITY * size, MOST_STORED_CITIES / size));
}

async function runPopulations(context: RunContext, tolerance: number): Promise<Stopped> {
  const { size, population, budget } = context;
  const full = population.tours.length - 1;
  for (let wanted = Math.min(FIRST_MEMBERS, full), largest = 0, failures = 0; ; ) {
    const next = Math.min(full, wanted * GROWTH);
    const before = population.lengths[INCUMBENT];
    const run = new Run(context);
    await run.evolve(wanted, next);
    if (budget.exhausted) return budget.stopped;
    const improved = before - population.lengths[INCUMBENT] > size * tolerance;
    failures = improved ? 0 : failures + (run.initialSize >= full ? 1 : 0);
    const agrees = run.initialSize >= full && run.ownBest - before <= size * tolerance;
    if (!improved && (agrees || failures === MOST_FAILURES)) return "converged";
    // What time is left would not pay for a population that could add anything.
    if (run.initialSize * GROWTH < largest && budget.remaining * GROWTH < budget.elapsed) return "time";
    largest = Math.max(largest, run.initialSize);
    wanted = next;
  }
}
