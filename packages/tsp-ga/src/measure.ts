import { InputError, type Stopped } from "@karakuri/core";
import type { Stop, Tour } from "@karakuri/core/records/tour";
import { leadingCosts, listPlaces, type Places, placeAt } from "@karakuri/places";
import { distanceOf, type Weights } from "@karakuri/places/weights";
import type { Terms } from "./engine/task.ts";
import { type LazyTour, tidy, wholeTour } from "./itinerary.ts";
import { NoTourError, type Problem } from "./problem.ts";
import { resolveTerms, type TourOptions } from "./terms.ts";

/**
 * Measures a given tour. One that repeats its first stop at the end is read as if it did not.
 *
 * @param ids Each place once, by its id from 1.
 * @throws InputError if a place is missing, repeated or unknown.
 * @throws NoTourError if the tour breaks the options' terms, or takes a leg that has no route.
 */
export function evaluateTour(problem: Problem, ids: readonly number[], options: TourOptions = {}): Tour {
  const { count } = problem.places;
  const unknown = ids.find((id) => !Number.isInteger(id) || id < 1 || id > count);
  if (unknown !== undefined) throw new InputError(`the tour has the id ${unknown}; expected 1 to ${count}`);
  const terms = resolveTerms(problem, options);
  const returns = !terms.open && ids.length > 1 && ids[0] === ids.at(-1);
  const order = Int32Array.from(returns ? ids.slice(0, -1) : ids, (id) => id - 1);
  return wholeTour(measureOrder(problem, terms, { order }));
}

/** Checks an order of places against the terms, and measures it by the problem's own costs. */
export function measureOrder(
  { places, costs }: Problem,
  terms: Terms,
  { order, stopped, bound }: { order: Int32Array; stopped?: Stopped; bound?: number },
): LazyTour {
  checkEachOnce(places, order);
  checkTerms(places, terms, order);
  const { unit, weights } = leadingCosts(costs);
  const legs = legsOf(order, weights, terms.open);
  const gap = legs.indexOf(Infinity);
  if (gap >= 0) throw noRoute(places, order[(gap || order.length) - 1], order[gap], stopped);
  const distances = unit === "s" && costs.metres ? legsOf(order, costs.metres, terms.open) : undefined;
  const metres = distances?.includes(Infinity) ? undefined : distances;
  function* stops(): Generator<Stop> {
    for (let i = 0; i < order.length; i++) {
      const { id, name, lat, lon, x, y, z } = placeAt(places, order[i]);
      const properties = places.properties?.[order[i]];
      yield { id, name, lat, lon, x, y, z, leg: legs[i], metres: metres?.[i], properties };
    }
  }
  const length = sumOf(legs);
  return {
    type: "tour",
    length,
    unit,
    metres: metres && sumOf(metres),
    // The search adds the same legs in another order.
    bound: bound === undefined ? undefined : stopped === "optimal" ? length : Math.min(tidy(bound), length),
    closed: !terms.open,
    stopped,
    credit: costs.credit,
    stops: { length: order.length, [Symbol.iterator]: stops },
  };
}

/** The leg that leads to each stop. The first has the way home, if there is one. */
function legsOf(order: Int32Array, weights: Weights, open: boolean): Float64Array {
  const distance = distanceOf(weights);
  const legs = new Float64Array(order.length);
  for (let i = 1; i < order.length; i++) legs[i] = distance(order[i - 1], order[i]);
  if (!open && order.length > 1) legs[0] = distance(order[order.length - 1], order[0]);
  return legs;
}

function sumOf(legs: Float64Array): number {
  return tidy(legs.reduce((sum, leg) => sum + leg, 0));
}

function checkEachOnce(places: Places, order: Int32Array): void {
  const visits = new Int32Array(places.count);
  for (const place of order) visits[place]++;
  if (visits.every((count) => count === 1)) return;
  const repeated = [...visits.keys()].filter((place) => visits[place] > 1);
  const missing = [...visits.keys()].filter((place) => visits[place] === 0);
  const faults = [
    repeated.length > 0 && `repeats ${listPlaces(places, repeated)}`,
    missing.length > 0 && `leaves out ${listPlaces(places, missing)}`,
  ];
  throw new InputError(`the tour ${faults.filter(Boolean).join(" and ")}; expected each place once`);
}

function checkTerms(places: Places, { directed, open, start, end, fixed }: Terms, order: Int32Array): void {
  const named = (place: number): string => listPlaces(places, [place]);
  if (start !== undefined && order[0] !== start)
    throw new NoTourError(`the tour does not start at ${named(start)}`);
  if (end !== undefined && order.at(-1) !== end)
    throw new NoTourError(`the tour does not end at ${named(end)}`);
  const next = new Int32Array(order.length);
  for (let i = 0; i < order.length; i++) next[order[i]] = order[i + 1] ?? (open ? -1 : order[0]);
  for (const [from, to] of fixed) {
    if (next[from] === to || (!directed && next[to] === from)) continue;
    throw new NoTourError(`the tour lacks the fixed edge from ${named(from)} to ${named(to)}`);
  }
}

function noRoute(places: Places, from: number, to: number, stopped: Stopped | undefined): NoTourError {
  const gap = `no route leads from ${listPlaces(places, [from])} to ${listPlaces(places, [to])}`;
  if (stopped === undefined) return new NoTourError(gap);
  return new NoTourError(
    `${stopped === "optimal" ? "there is no tour" : "found no tour"}: in the best order, ${gap}`,
  );
}
