import type { OptionValues, Run } from "@karakuri/cli";
import { type Input, InputError } from "@karakuri/core";
import type { Tour } from "@karakuri/core/records/tour";
import { timeLimitOf } from "@karakuri/runtime";
import { splitLine } from "@karakuri/table";
import type { options as declared } from "./cli.ts";
import { withDistance, withMatrix } from "./costs.ts";
import { cityCount } from "./distance.ts";
import { toMatrixCsv } from "./formats/matrix.ts";
import { readInput } from "./formats/read-input.ts";
import { readTour } from "./formats/read-tour.ts";
import { evaluateTour } from "./measure.ts";
import { tableService, withDrivingTimes } from "./osrm.ts";
import { degreesOf, NoTourError, type Problem } from "./problem.ts";
import { solveTour } from "./solve.ts";
import { resolveTerms } from "./terms.ts";

type Options = OptionValues<typeof declared>;

/** How much longer than JSON a format takes to write, which must come out of the time limit. */
const EXTRA_SECONDS_PER_STOP: Record<string, number> = { csv: 4e-6, geojson: 2.5e-6, gpx: 2e-6, text: 1e-6 };

/** What all the inputs of a run share. */
interface Shared {
  matrix: Problem | undefined;
  tourText: string | undefined;
  hasSavedMatrix: boolean;
}

export function parsePair(text: string): [string, string] {
  const [first, second, ...rest] = splitLine(text, ",");
  if (first && second && rest.length === 0) return [first, second];
  throw new InputError('expected two places, as in Mill,Quay or "Smith, Ltd",7');
}

export async function prepareJob(options: Options): Promise<Shared> {
  const sources = (["distance", "osrm", "matrix"] as const).filter((name) => options[name] !== undefined);
  if (sources.length > 1)
    throw new InputError(`--${sources[0]} and --${sources[1]} both set the costs; give one`);
  // Checked here, since the message for a bad option repeats its value, which may hold a password.
  if (options.osrm !== undefined) tableService(options.osrm);
  const { delimiter, decimal } = options;
  const readMatrix = (input: Input): Promise<Problem> =>
    readInput(input, { inputFormat: "matrix", delimiter, decimal });
  return {
    matrix: await options.matrix?.read(readMatrix),
    tourText: await options.evaluate?.read((input) => input.text()),
    hasSavedMatrix: false,
  };
}

/** Does what the command line asks for one input. */
export async function* runJob(
  input: Input,
  options: Options,
  run: Run,
  shared: Shared,
): AsyncGenerator<Tour> {
  if (shared.hasSavedMatrix)
    throw new InputError("--save-matrix keeps the costs of one input; give only one");
  const places = await readInput(input, { ...options, onWarning: (message) => run.warn(message) });
  if (run.format === "gpx" || run.format === "geojson") degreesOf(places, `the ${run.format} format`);
  try {
    // A mistyped name should not cost the user a whole table of driving times.
    if (options.osrm) resolveTerms(places, options);
    const ids = await options.evaluate?.read(() => readTour(shared.tourText ?? "", places));
    const problem = await withCosts(places, options, run, shared);
    if (options.saveMatrix !== undefined) {
      await run.writeFile(options.saveMatrix, toMatrixCsv(problem));
      shared.hasSavedMatrix = true;
    }
    const { type, ...tour } = ids ? evaluateTour(problem, ids, options) : await search(problem, options, run);
    yield { type, name: input.name, ...tour };
  } catch (error) {
    if (!(error instanceof NoTourError)) throw error;
    run.answerNo(error.message);
  }
}

async function withCosts(places: Problem, options: Options, run: Run, { matrix }: Shared): Promise<Problem> {
  if (matrix) return withMatrix(places, matrix);
  if (options.distance) return withDistance(places, options.distance);
  if (!options.osrm) return places;
  return withDrivingTimes(places, options.osrm, {
    timeout: options.osrmTimeout,
    onProgress: (fraction) => run.progress(fraction, "driving times"),
    onWarning: (message) => run.warn(message),
  });
}

function search(problem: Problem, options: Options, run: Run): Promise<Tour> {
  const { start, end, open, fixed } = options;
  const budget = run.search();
  // The wait for a server is not the search's to pay for.
  if (options.osrm) budget.startedAt = undefined;
  const writingSeconds = cityCount(problem.costs) * (EXTRA_SECONDS_PER_STOP[run.format] ?? 0);
  const timeLimit = Math.max(0, timeLimitOf(budget) - writingSeconds);
  return solveTour(problem, { start, end, open, fixed, ...budget, timeLimit });
}
