import { InputError, type Stopped } from "@karakuri/core";
import type { Stop, Tour } from "@karakuri/core/records/tour";
import { AXES, cityCount, distanceOf } from "./distance.ts";
import type { Terms } from "./engine/task.ts";
import { tidy } from "./formats/text.ts";
import { listPlaces, NoTourError, nameOf, type Problem } from "./problem.ts";
import { resolveTerms, type TourOptions } from "./terms.ts";

/**
 * Measures a given tour. One that repeats its first stop at the end is read as if it did not.
 *
 * @param ids Each place once, by its id from 1.
 * @throws InputError if a place is missing, repeated or unknown.
 * @throws NoTourError if the tour breaks the options' terms, or takes a leg that has no route.
 */
export function evaluateTour(problem: Problem, ids: readonly number[], options: TourOptions = {}): Tour {
  const count = cityCount(problem.costs);
  const unknown = ids.find((id) => !Number.isInteger(id) || id < 1 || id > count);
  if (unknown !== undefined) throw new InputError(`the tour has the id ${unknown}; expected 1 to ${count}`);
  const terms = resolveTerms(problem, options);
  const returns = !terms.open && ids.length > 1 && ids[0] === ids.at(-1);
  const order = Int32Array.from(returns ? ids.slice(0, -1) : ids, (id) => id - 1);
  return measureOrder(problem, terms, order, undefined);
}

/** Checks an order of places against the terms, and measures it by the problem's own costs. */
export function measureOrder(
  problem: Problem,
  terms: Terms,
  order: Int32Array,
  stopped: Stopped | undefined,
): Tour {
  checkEachOnce(problem, order);
  checkTerms(problem, terms, order);
  const distance = distanceOf(problem.costs);
  let length = 0;
  const stops = Array.from(order, (place, i): Stop => {
    const before = order[(i || order.length) - 1];
    const leg = before === place || (i === 0 && terms.open) ? 0 : distance(before, place);
    if (leg === Infinity) throw noRoute(problem, before, place, stopped);
    length += leg;
    return describeStop(problem, place, leg);
  });
  return { type: "tour", length: tidy(length), unit: problem.unit, closed: !terms.open, stopped, stops };
}

function checkEachOnce(problem: Problem, order: Int32Array): void {
  const visits = new Int32Array(cityCount(problem.costs));
  for (const place of order) visits[place]++;
  if (visits.every((count) => count === 1)) return;
  const repeated = [...visits.keys()].filter((place) => visits[place] > 1);
  const missing = [...visits.keys()].filter((place) => visits[place] === 0);
  const faults = [
    repeated.length > 0 && `repeats ${listPlaces(problem, repeated)}`,
    missing.length > 0 && `leaves out ${listPlaces(problem, missing)}`,
  ];
  throw new InputError(`the tour ${faults.filter(Boolean).join(" and ")}; expected each place once`);
}

function checkTerms(problem: Problem, { directed, open, start, end, fixed }: Terms, order: Int32Array): void {
  const named = (place: number): string => listPlaces(problem, [place]);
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

function noRoute(problem: Problem, from: number, to: number, stopped: Stopped | undefined): NoTourError {
  const gap = `no route leads from ${listPlaces(problem, [from])} to ${listPlaces(problem, [to])}`;
  if (stopped === undefined) return new NoTourError(gap);
  return new NoTourError(
    `${stopped === "optimal" ? "there is no tour" : "found no tour"}: in the best order, ${gap}`,
  );
}

function describeStop(problem: Problem, place: number, leg: number): Stop {
  const { positions } = problem;
  const id = place + 1;
  const name = nameOf(problem, place);
  const properties = problem.properties?.[place];
  if (!positions) return { id, name, leg, properties };
  const first = positions.coordinates[AXES * place];
  const second = positions.coordinates[AXES * place + 1];
  if (positions.space === "earth") return { id, name, lat: first, lon: second, leg, properties };
  const z = positions.space === "solid" ? positions.coordinates[AXES * place + 2] : undefined;
  return { id, name, x: first, y: second, z, leg, properties };
}
