import type { Stopped } from "@karakuri/core";
import { type Budget, Random } from "@karakuri/runtime";
import { Crew } from "./crew.ts";
import { buildGraph, cityOrder } from "./graph.ts";
import { createPopulation } from "./population.ts";
import { CHAMPION, GROWTH, Round, type Setting } from "./round.ts";
import { createWorkshop } from "./shifts.ts";
import type { Solution, Task } from "./task.ts";

const FIRST_MEMBERS = 34;
/** A tour is final once a population this large, or as large as the cities are many, fails to better it. */
const CONVINCING_MEMBERS = 300;
const MOST_MEMBERS = 900;
/** Bounds members times cities, and with it the memory. */
const MOST_STORED_CITIES = 12e6;
/** The stream of random numbers for pairing. Tickets, which number the others, start at 0. */
const PAIRING_STREAM = -1;

/** Runs ever larger populations, until one confirms the best tour or the budget ends. */
export async function evolve(
  task: Task,
  budget: Budget,
  onBest: (length: number) => void,
): Promise<Solution> {
  const { data: graph, cities } = buildGraph(task);
  const { size } = graph;
  const capacity = Math.min(MOST_MEMBERS, Math.floor(MOST_STORED_CITIES / size));
  const population = createPopulation(size, capacity + 1);
  const { lengths } = population;
  lengths[CHAMPION] = Infinity;
  const crew = new Crew(createWorkshop(graph, population, budget), budget);
  try {
    const random = new Random(budget.seed, PAIRING_STREAM);
    const report = (length: number): void => onBest(Math.min(length, lengths[CHAMPION]));
    const stopped = await runRounds(
      { size, population, crew, budget, random, onBest: report },
      graph.tolerance,
    );
    return { order: cityOrder(graph, population.tours[CHAMPION]).map((city) => cities[city]), stopped };
  } finally {
    await crew.close();
  }
}

async function runRounds(setting: Setting, tolerance: number): Promise<Stopped> {
  const { size, population, budget } = setting;
  const convincing = Math.min(CONVINCING_MEMBERS, size);
  for (let wanted = FIRST_MEMBERS; ; wanted = Math.min(MOST_MEMBERS, wanted * GROWTH)) {
    const before = population.lengths[CHAMPION];
    const round = new Round(setting);
    await round.run(wanted);
    if (budget.exhausted) return budget.stopped;
    const improved = before - population.lengths[CHAMPION] > size * tolerance;
    if (!improved && round.founded >= convincing) return "converged";
  }
}
