import type { Tour } from "@karakuri/core/records/tour";
import { timeLimitOf } from "@karakuri/runtime";
import { cityCount } from "./distance.ts";
import { type OrderOptions, searchOrder } from "./engine/index.ts";
import { describeCost } from "./formats/text.ts";
import { measureOrder } from "./measure.ts";
import type { Problem } from "./problem.ts";
import { checkReachable } from "./routes.ts";
import { resolveTerms, type TourOptions } from "./terms.ts";

/** Measuring and printing a long tour take time too, which the search leaves for them. */
const CLOSING_SECONDS_PER_PLACE = 1.5e-6;
const SECONDS_PER_GEODESIC = 3e-6;

/**
 * Finds a short tour: the shortest, for up to 16 places, or 15 on an open path.
 *
 * @throws InputError if an option names no place.
 * @throws NoTourError if fixed edges or missing routes leave no tour.
 */
export async function solveTour(problem: Problem, options: TourOptions & OrderOptions = {}): Promise<Tour> {
  const terms = resolveTerms(problem, options);
  checkReachable(problem, terms.open);
  const { costs } = problem;
  const closing = CLOSING_SECONDS_PER_PLACE + (costs.metric === "geodesic" ? SECONDS_PER_GEODESIC : 0);
  const timeLimit = Math.max(0, timeLimitOf(options) - cityCount(costs) * closing);
  const onBest = (length: number): void => options.onProgress?.(describeCost(length, problem.unit));
  const { order, stopped } = await searchOrder(costs, terms, { ...options, timeLimit }, onBest);
  return measureOrder(problem, terms, order, stopped);
}
