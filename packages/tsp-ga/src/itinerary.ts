import type { Stop, Tour } from "@karakuri/core/records/tour";
import type { Costs, Leg } from "@karakuri/places";

const SIGNIFICANT_DIGITS = 13;

/** A tour whose stops may be made as they are read, since a million of them take more memory than their search. */
export interface LazyTour extends Omit<Tour, "stops"> {
  stops: Iterable<Stop> & { length: number };
}

export function wholeTour(tour: LazyTour): Tour {
  return { ...tour, stops: [...tour.stops] };
}

/** The tour with its legs' lines and the streets in view, if its costs came from a map. */
export async function alongStreets(tour: LazyTour, costs: Costs): Promise<LazyTour> {
  if (!costs.followStreets) return tour;
  const stops = [...tour.stops];
  const reached = tour.closed ? stops : stops.slice(1);
  const before = tour.closed ? [stops[stops.length - 1], ...stops] : stops;
  const { legs, streets } = await costs.followStreets(
    reached.map(({ id }, i): Leg => [before[i].id - 1, id - 1]),
  );
  for (const [i, stop] of reached.entries()) Object.assign(stop, legs[i]);
  return { ...tour, stops, streets };
}

/** Drops the noise that adding fractions leaves, as in 0.7970000000000002. */
export function tidy(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(SIGNIFICANT_DIGITS));
}

export interface Visit {
  /** From 1. */
  order: number;
  stop: Stop;
  leg: number;
  total: number;
  /** These two are 0 unless the tour has `metres`. */
  legMetres: number;
  totalMetres: number;
  byFerry: boolean;
}

/** The stops as they are travelled, with running totals. A round trip ends with its first stop again. */
export function* itinerary({ stops, closed }: LazyTour): Generator<Visit> {
  let [order, total, totalMetres] = [0, 0, 0];
  const visit = (stop: Stop): Visit => {
    const hasLeg = order++ > 0;
    const leg = hasLeg ? stop.leg : 0;
    const legMetres = hasLeg ? (stop.metres ?? 0) : 0;
    total += leg;
    totalMetres += legMetres;
    return { order, stop, leg, total, legMetres, totalMetres, byFerry: hasLeg && stop.ferry === true };
  };
  for (const stop of stops) yield visit(stop);
  const [first] = stops;
  if (closed) yield visit(first);
}
