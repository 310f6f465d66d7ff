import { InputError, quote } from "@karakuri/core";
import type { Tour } from "@karakuri/core/records/tour";
import { type Costs, cityCount } from "./distance.ts";
import type { Edge } from "./engine/task.ts";

export type Space = "earth" | "plane" | "solid";

/** Places and what it costs to go between them. A place's index is its id less one. */
export interface Problem {
  /** In a matrix the diagonal is 0, and Infinity means that there is no way. */
  costs: Costs;
  unit: Tour["unit"];
  /** Where the places are, three numbers to each, for the output. */
  positions?: { space: Space; coordinates: Float64Array };
  /** A place with none, or an empty one, goes by its id. */
  names?: string[];
  properties?: (Record<string, unknown> | undefined)[];
  /** Pairs of places that must follow each other. */
  fixed?: Edge[];
}

/** The input is well formed, but no tour meets its terms. */
export class NoTourError extends Error {
  override readonly name = "NoTourError";
}

/** Places on Earth, in geodesic metres, or points, in straight lines. */
export function problemAt(space: Space, coordinates: Float64Array): Problem {
  const onEarth = space === "earth";
  return {
    costs: { metric: onEarth ? "geodesic" : "euclidean", coordinates },
    unit: onEarth ? "m" : "cost",
    positions: { space, coordinates },
  };
}

/** The coordinates of places on Earth, for a `use` that needs them. */
export function degreesOf({ positions }: Problem, use: string): Float64Array {
  if (positions?.space === "earth") return positions.coordinates;
  throw new InputError(`has no latitudes and longitudes, which ${use} needs`);
}

export function nameOf({ names }: Problem, place: number): string {
  return names?.[place] || String(place + 1);
}

export function allNames(problem: Problem): string[] {
  return Array.from({ length: cityCount(problem.costs) }, (_, place) => nameOf(problem, place));
}

const LISTED_PLACES = 5;

/** A few places for a message. */
export function listPlaces(problem: Problem, places: number[]): string {
  const shown = places.slice(0, LISTED_PLACES).map((place) => quote(nameOf(problem, place)));
  return shown.join(", ") + (places.length > shown.length ? ` and ${places.length - shown.length} more` : "");
}

/** The places that a user may mean by a name or an id. An exact name comes before a loose one, and both before an id. */
function placesCalled(problem: Problem, text: string): number[] {
  const loosely = (name: string): string => name.normalize("NFKC").trim().toLowerCase();
  const names = problem.names ?? [];
  const exact = [...names.keys()].filter((place) => names[place] === text);
  if (exact.length > 0) return exact;
  const wanted = loosely(text);
  const loose = [...names.keys()].filter((place) => loosely(names[place]) === wanted);
  if (loose.length > 0) return loose;
  const id = /^\d+$/.test(wanted) ? Number(wanted) : 0;
  return id >= 1 && id <= cityCount(problem.costs) ? [id - 1] : [];
}

/** @param option The option that named the place, for messages. */
export function findPlace(problem: Problem, given: string | number, option: string): number {
  const count = cityCount(problem.costs);
  if (typeof given === "number" && Number.isInteger(given) && given >= 1 && given <= count) return given - 1;
  const text = String(given);
  const places = placesCalled(problem, text);
  if (places.length === 1) return places[0];
  const ids = places.slice(0, LISTED_PLACES).map((place) => place + 1);
  throw new InputError(
    places.length === 0
      ? `${option} is ${quote(text)}; expected the name of a place, or an id from 1 to ${count}`
      : `${option} ${quote(text)} names ${places.length} places; give an id instead: ${ids.join(", ")}`,
  );
}
