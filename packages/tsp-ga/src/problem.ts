import {
  type EarthDistance,
  fetchCosts,
  matchCosts,
  type Network,
  type OsrmOptions,
  straightCosts,
} from "@karakuri/places";

/** Places and what it costs to go between them. */
export type Problem = Network;

/** The input is well formed, but no tour meets its terms. */
export class NoTourError extends Error {
  override readonly name = "NoTourError";
}

/** Returns the problem with metres by a chosen formula as its costs. */
export function withDistance(problem: Problem, metric: EarthDistance): Problem {
  return { ...problem, costs: straightCosts(problem.places, metric) };
}

/** Returns the problem with the costs of a matrix. A labelled one may have further places, in any order. */
export function withMatrix(problem: Problem, table: Problem): Problem {
  return { ...problem, costs: matchCosts(problem.places, table) };
}

/** Returns the problem with an OSRM server's driving times, in seconds, as its costs. */
export async function withDrivingTimes(
  problem: Problem,
  address: string | URL,
  options: OsrmOptions = {},
): Promise<Problem> {
  return { ...problem, costs: await fetchCosts(problem.places, address, options) };
}
