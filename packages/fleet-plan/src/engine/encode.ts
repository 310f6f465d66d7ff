/** Writes a problem as numbers, in the order in which `assembly/problem/problem.ts` reads them. */
import { GrowingList } from "@karakuri/runtime";
import type { Metric } from "../metric.ts";
import { ANY_TIME, type Stop, type Vehicle, type Window } from "../problem.ts";
import type { Model } from "./model.ts";

/** The engine keeps a copy of each of these. */
export function matricesOf(model: Model): Float64Array[] {
  const matrices = model.kinds.flatMap((kind) => metricsOf(model, kind).map(({ matrix }) => matrix));
  return [...new Set(matrices)].filter((matrix) => matrix !== undefined);
}

/** Those of its cost, time and distance. The time stands in for a distance that is not needed. */
function metricsOf(model: Model, kind: Vehicle): Metric[] {
  const { time, distance = time } = model.problem.travels[kind.travel];
  const { metric, extraRate } = model.pricingOf(kind);
  return [metric, time, extraRate > 0 || kind.maxDistance < Infinity ? distance : time];
}

/** @param addresses Where the engine has each matrix. */
export function encodeProblem(model: Model, addresses: Map<Float64Array | undefined, number>): Float64Array {
  const { dimensions, stops, pairs, vehicles } = model.problem;
  const metrics = [...new Set(model.kinds.flatMap((kind) => metricsOf(model, kind)))];
  const metricNumbers = new Map(metrics.map((metric, i) => [metric, i]));
  const tape = new GrowingList(Float64Array);
  const put = (...values: (number | boolean)[]): void => {
    for (const value of values) tape.push(Number(value));
  };
  function putEach<Item>(items: Iterable<Item> & { length: number }, putOne: (item: Item) => void): void {
    put(items.length);
    for (const item of items) putOne(item);
  }
  const putNumbers = (values: number[] | Float64Array): void => putEach(values, put);
  const putWindows = (windows: Window[]): void => putNumbers([...windows.flat(), Infinity, Infinity]);

  function putStop(stop: Stop, index: number): void {
    const isShared = model.sharedPlaces.has(stop.place);
    put(stop.place, model.worth[index], stop.release);
    putNumbers(stop.delivery);
    putNumbers(stop.pickup);
    putNumbers(stop.service.map((service, type) => service + (isShared ? 0 : stop.setup[type])));
    putNumbers(stop.setup.map((setup) => (isShared ? setup : 0)));
    putWindows(stop.windows);
  }

  function putKind(kind: Vehicle): void {
    const { rate, extraRate } = model.pricingOf(kind);
    const skills = new Set(kind.skills);
    put(...metricsOf(model, kind).map((metric) => metricNumbers.get(metric) ?? 0));
    put(rate, extraRate, kind.rates.fixed, kind.rates.service, kind.rates.duty, model.needsScheduler(kind));
    put(kind.type, kind.start, kind.end, ...kind.shift);
    put(kind.maxStops, kind.maxReloads, kind.maxDuration, kind.maxDriving, kind.maxDistance, kind.reloadTime);
    putNumbers(kind.reloadPlaces);
    putNumbers(kind.capacity);
    putEach(kind.breaks, (rest) => {
      put(rest.duration);
      putWindows(rest.windows);
      putNumbers(rest.maxLoad ?? []);
      put(rest.onlyOnDuty);
    });
    putNumbers(skilled.filter((stop) => !stops[stop].skills.every((skill) => skills.has(skill))));
  }

  const skilled = [...stops.keys()].filter((stop) => stops[stop].skills.length > 0);
  const totals = Array.from({ length: dimensions }, (_, d) =>
    stops.reduce((sum, stop) => sum + stop.delivery[d] + stop.pickup[d], 0),
  );
  const kindOf = new Array<number>(vehicles.length);
  for (const [kind, members] of model.fleet.entries()) for (const vehicle of members) kindOf[vehicle] = kind;

  put(model.hasReloads, model.hasReleases, model.hasWindows, model.isTimed, model.hasPeaks);
  putNumbers(totals.map((total) => (total > 0 ? stops.length / total : 0)));
  putNumbers(metrics.find(({ matrix }) => !matrix)?.points ?? []);
  putWindows([ANY_TIME]);
  putEach(metrics, ({ matrix, size, bend, factor, steps, bias }) =>
    put(addresses.get(matrix) ?? 0, size, bend, factor, steps, bias),
  );
  put(stops.length);
  stops.forEach(putStop);
  putEach(pairs, (pair) => put(...pair));
  putEach(model.kinds, putKind);
  putNumbers(kindOf);
  return tape.view();
}
