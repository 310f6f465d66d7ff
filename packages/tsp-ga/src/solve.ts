import type { Tour } from "@karakuri/core/records/tour";
import { leadingCosts } from "@karakuri/places";
import { timeLimitOf } from "@karakuri/runtime";
import { type OrderOptions, searchOrder } from "./engine/index.ts";
import { describeCost } from "./formats/text.ts";
import { type LazyTour, wholeTour } from "./itinerary.ts";
import { measureOrder } from "./measure.ts";
import type { Problem } from "./problem.ts";
import { checkReachable } from "./reachability.ts";
import { resolveTerms, type TourOptions } from "./terms.ts";

/** Measuring and printing a long tour take time too, which the search leaves for them. */
const CLOSING_SECONDS_PER_PLACE = 1.5e-6;
const SECONDS_PER_GEODESIC = 2e-6;

/**
 * Finds a short tour. Its `stopped` is `optimal` if it is proved the shortest, as everyday lists are.
 *
 * @throws InputError if an option names no place.
 * @throws NoTourError if fixed edges or missing routes leave no tour.
 */
export async function solveTour(problem: Problem, options: TourOptions & OrderOptions = {}): Promise<Tour> {
  return wholeTour(await searchTour(problem, options));
}

export async function searchTour(problem: Problem, options: TourOptions & OrderOptions): Promise<LazyTour> {
  const { unit, weights } = leadingCosts(problem.costs);
  const terms = resolveTerms(problem, options);
  checkReachable(problem.places, weights, terms.open);
  const closing = CLOSING_SECONDS_PER_PLACE + (weights.metric === "geodesic" ? SECONDS_PER_GEODESIC : 0);
  const timeLimit = Math.max(0, timeLimitOf(options) - problem.places.count * closing);
  const onBest = (length: number): void => options.onProgress?.(describeCost(length, unit));
  return measureOrder(problem, terms, await searchOrder(weights, terms, { ...options, timeLimit }, onBest));
}
