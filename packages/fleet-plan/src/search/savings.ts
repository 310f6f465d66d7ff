import type { Route } from "../problem.ts";
import type { Model } from "./model.ts";
import type { Neighbours } from "./neighbours.ts";

const NONE = -1;

/** Whether the savings method knows all of a problem's limits. */
export function suitsSavings({ kinds, isTimed, hasPeaks, hasSkills }: Model): boolean {
  const [{ cost, vehicle }] = kinds;
  return (
    kinds.length === 1 &&
    !isTimed &&
    !hasPeaks &&
    !hasSkills &&
    cost.isSymmetric &&
    vehicle.start === vehicle.end
  );
}

/** Joins routes end to end, the greatest saving first (Clarke and Wright, 1964). The fullest get the vehicles. */
export function savingsRoutes(model: Model, neighbours: Neighbours, requests: number[]): Route[] {
  const { stopCount, dimensions, capacity, amount } = model;
  const { maxStops } = model.kinds[0].vehicle;
  const links = new Int32Array(2 * stopCount).fill(NONE);
  // Kept up for the stops at the ends of routes.
  const otherEnd = new Int32Array(stopCount).fill(NONE);
  const sizes = new Int32Array(stopCount).fill(1);
  const loads = amount.slice();
  for (const stop of requests) otherEnd[stop] = stop;

  function join(a: number, b: number): void {
    const [farA, farB] = [otherEnd[a], otherEnd[b]];
    if (farA === NONE || farB === NONE || farA === b || sizes[a] + sizes[b] > maxStops) return;
    for (let d = 0; d < dimensions; d++)
      if (loads[a * dimensions + d] + loads[b * dimensions + d] > capacity[d]) return;
    for (let d = 0; d < dimensions; d++) {
      const load = loads[a * dimensions + d] + loads[b * dimensions + d];
      loads[farA * dimensions + d] = load;
      loads[farB * dimensions + d] = load;
    }
    const size = sizes[a] + sizes[b];
    sizes[farA] = size;
    sizes[farB] = size;
    links[2 * a + Number(links[2 * a] !== NONE)] = b;
    links[2 * b + Number(links[2 * b] !== NONE)] = a;
    otherEnd[a] = NONE;
    otherEnd[b] = NONE;
    otherEnd[farA] = farB;
    otherEnd[farB] = farA;
  }

  for (const leg of legsBySaving(model, neighbours))
    join(Math.floor(leg / neighbours.width), neighbours.stops[leg]);

  const routes = requests
    .filter((stop) => otherEnd[stop] >= stop)
    .map((first) => {
      const visits: number[] = [];
      for (let stop = first, from = NONE; stop !== NONE; ) {
        visits.push(stop);
        [from, stop] = [stop, links[2 * stop] === from ? links[2 * stop + 1] : links[2 * stop]];
      }
      return visits;
    });
  return routes
    .sort((a, b) => b.length - a.length)
    .slice(0, model.kindOf.length)
    .map((visits, vehicle) => ({ vehicle, visits }));
}

/** Indices into the neighbour lists. Each is packed under its saving, since plain numbers sort much faster. */
function legsBySaving({ kinds: [kind], place }: Model, { width, stops, gaps }: Neighbours): Float64Array {
  const homeward = Float64Array.from(place, (at) => kind.legCost(at, kind.vehicle.end));
  const greatest = 2 * homeward.reduce((a, b) => Math.max(a, b), Number.MIN_VALUE);
  const grades = Math.floor(Number.MAX_SAFE_INTEGER / (4 * stops.length));
  const keys = new Float64Array(stops.length);
  for (let leg = 0; leg < keys.length; leg++) {
    const saving = homeward[Math.floor(leg / width)] + homeward[stops[leg]] - gaps[leg];
    keys[leg] = Math.floor(Math.min(2, Math.abs(1 - saving / greatest)) * grades) * keys.length + leg;
  }
  return keys.sort().map((key) => key % keys.length);
}
