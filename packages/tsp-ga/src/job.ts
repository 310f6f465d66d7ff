import type { Run } from "@karakuri/cli";
import type { Input } from "@karakuri/core";
import { degreesOf } from "@karakuri/places";
import { CostSource, readNetworks } from "@karakuri/places/cli";
import { timeLimitOf } from "@karakuri/runtime";
import { readTour } from "./formats/read-tour.ts";
import { alongStreets, type LazyTour } from "./itinerary.ts";
import { evaluateTour } from "./measure.ts";
import type { Options } from "./options.ts";
import { NoTourError, type Problem } from "./problem.ts";
import { searchTour } from "./solve.ts";
import { resolveTerms } from "./terms.ts";

const MAP_FORMATS = ["geojson", "gpx", "kml"];

/** How much longer than JSON a format takes to write, which must come out of the time limit. */
const EXTRA_SECONDS_PER_STOP: Record<string, number> = {
  csv: 4e-6,
  geojson: 2.5e-6,
  gpx: 2e-6,
  kml: 6e-6,
  text: 1e-6,
};

/** What all the inputs of a run share. */
interface Shared {
  source: CostSource;
  tourText: string | undefined;
}

export async function prepareJob(options: Options): Promise<Shared> {
  return {
    source: await CostSource.open(options),
    tourText: await options.evaluate?.read((input) => input.text()),
  };
}

/** Does what the command line asks for one input. */
export async function* runJob(
  input: Input,
  options: Options,
  run: Run,
  shared: Shared,
): AsyncGenerator<LazyTour> {
  const needsDegrees = options.map !== undefined || options.osrm !== undefined;
  const problems = readNetworks(input, {
    ...options,
    needsDegrees,
    onWarning: (message) => run.warn(message),
  });
  const plan = (given: Problem): Promise<LazyTour | undefined> =>
    planTour({ ...given, name: given.name ?? input.name }, options, run, shared);
  for await (const tour of run.forEach(problems, plan)) if (tour) yield tour;
}

async function planTour(
  given: Problem,
  options: Options,
  run: Run,
  { source, tourText = "" }: Shared,
): Promise<LazyTour | undefined> {
  if (MAP_FORMATS.includes(run.format)) degreesOf(given.places, `the ${run.format} format`);
  try {
    // A mistyped name should not cost the user a whole table of driving times.
    if (source.isSlow) resolveTerms(given, options);
    const ids = await options.evaluate?.read(() => readTour(tourText, given));
    const problem = { ...given, costs: await source.costsFor(given, run) };
    const found = ids ? evaluateTour(problem, ids, options) : await search(problem, options, run, source);
    const { type, ...tour } = await alongStreets(found, problem.costs);
    return { type, name: given.name, ...tour };
  } catch (error) {
    if (!(error instanceof NoTourError)) throw error;
    run.answerNo(error.message);
    return undefined;
  }
}

function search(problem: Problem, options: Options, run: Run, source: CostSource): Promise<LazyTour> {
  const { start, end, open, fixed, bound } = options;
  const budget = run.search();
  if (source.isSlow) budget.startedAt = undefined;
  const writingSeconds = problem.places.count * (EXTRA_SECONDS_PER_STOP[run.format] ?? 0);
  const timeLimit = Math.max(0, timeLimitOf(budget) - writingSeconds);
  return searchTour(problem, { start, end, open, fixed, bound, ...budget, timeLimit });
}
