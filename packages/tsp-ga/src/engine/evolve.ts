import type { Stopped } from "@karakuri/core";
import { Budget, Random } from "@karakuri/runtime";
import { Crew } from "./crew.ts";
import { buildGraph, cityOrder, linkDirectedTour } from "./graph.ts";
import { CHAMPION, createPopulation } from "./population.ts";
import { Round, type Setting, WORK_PER_SECOND } from "./round.ts";
import { createWorkshop } from "./shifts.ts";
import { inBetterDirection, type Solution, symmetrized, type Task } from "./task.ts";

const FIRST_MEMBERS = 34;
/** Each round's population is this many times the last, up to one that is convincing. */
const GROWTH = 3;
const CONVINCING_MEMBERS = 300;
const MOST_MEMBERS = 900;
/** Few cities need at most this many members each; many need one for this many. */
const MEMBERS_PER_CITY = 2;
const CITIES_PER_MEMBER = 15;
/** Where convincing populations keep ending worse than the best tour, this many of them settle it. */
const MOST_FAILURES = 3;
/** Bounds members times cities, and with it the memory. */
const MOST_STORED_CITIES = 12e6;
/** The stream of random numbers for pairing. Tickets, which number the others, start at 0. */
const PAIRING_STREAM = -1;

/** A directed search gives this share of its time, and at most this many members, to a symmetric sketch. */
const SKETCH_SHARE = 0.25;
const SKETCH_MEMBERS = 100;

/** Runs ever larger populations, until one confirms the best tour or the budget ends. */
export async function evolve(
  task: Task,
  budget: Budget,
  onBest: (length: number) => void,
  mostMembers: number = MOST_MEMBERS,
): Promise<Solution> {
  const guide = task.directed ? await sketch(task, budget) : undefined;
  const { data: graph, cities } = buildGraph(task);
  const { size } = graph;
  const population = createPopulation(size, Math.min(mostMembers, convincingMembers(size)) + 1);
  const { tours, lengths } = population;
  lengths[CHAMPION] = Infinity;
  if (guide) linkDirectedTour(tours[CHAMPION], guide);
  const crew = new Crew(createWorkshop(graph, population, budget), budget);
  try {
    const random = new Random(budget.seed, PAIRING_STREAM);
    const report = (length: number): void => onBest(Math.min(length, lengths[CHAMPION]));
    const stopped = await runRounds(
      { size, population, crew, budget, random, onBest: report },
      graph.tolerance,
    );
    return { order: cityOrder(graph, tours[CHAMPION]).map((city) => cities[city]), stopped };
  } finally {
    await crew.close();
  }
}

/**
 * Driving times are nearly the same both ways, and a symmetric search is far the stronger. So this solves the
 * mean of the two ways, and returns that tour in its better direction.
 */
async function sketch(task: Task, budget: Budget): Promise<Int32Array> {
  const { timeLimit, effortSeconds } = budget.shared;
  const part = new Budget({
    ...budget.shared,
    timeLimit: budget.repeatable ? timeLimit : budget.elapsed + budget.remaining * SKETCH_SHARE,
    effortSeconds: effortSeconds && effortSeconds * SKETCH_SHARE,
  });
  const { order } = await evolve(symmetrized(task), part, () => {}, SKETCH_MEMBERS);
  budget.spend(part.elapsed * WORK_PER_SECOND);
  return inBetterDirection(task, order);
}

/** A tour is final once a population of this size arrives at the same length by itself. */
function convincingMembers(size: number): number {
  const needed = Math.max(CONVINCING_MEMBERS, size / CITIES_PER_MEMBER);
  return Math.floor(Math.min(needed, MEMBERS_PER_CITY * size, MOST_STORED_CITIES / size));
}

async function runRounds(setting: Setting, tolerance: number): Promise<Stopped> {
  const { size, population, budget } = setting;
  const convincing = population.tours.length - 1;
  for (let wanted = Math.min(FIRST_MEMBERS, convincing), largest = 0, failures = 0; ; ) {
    const next = Math.min(convincing, wanted * GROWTH);
    const before = population.lengths[CHAMPION];
    const round = new Round(setting);
    await round.run(wanted, next);
    if (budget.exhausted) return budget.stopped;
    const improved = before - population.lengths[CHAMPION] > size * tolerance;
    failures = improved ? 0 : failures + (round.founded >= convincing ? 1 : 0);
    const agrees = round.founded >= convincing && round.ownBest - before <= size * tolerance;
    if (!improved && (agrees || failures === MOST_FAILURES)) return "converged";
    // What time is left would not pay for a population that could add anything.
    if (round.founded * GROWTH < largest && budget.remaining * GROWTH < budget.elapsed) return "time";
    largest = Math.max(largest, round.founded);
    wanted = next;
  }
}
