/** Tests timetables against a problem's every limit. It shares no code with the search or the scheduler. */
import { between } from "./metric.ts";
import type { Problem, Vehicle, Window } from "./problem.ts";
import type { Step, Timetable } from "./schedule.ts";

/** Wider than the search's own tolerance, which adds up along a route. */
const SLACK = 1e-5;

export type Limit =
  | "skills"
  | "capacity"
  | "window"
  | "release"
  | "shift"
  | "hours"
  | "driving"
  | "distance"
  | "stops"
  | "break"
  | "reload"
  | "pair"
  | "repeat"
  | "unreachable"
  /** The timetable does not add up, which is a bug. */
  | "arithmetic";

export interface Violation {
  limit: Limit;
  vehicle: number;
  /** The stop at fault, if there is one. */
  stop?: number;
  /** Which kind of load, which skill or which break. */
  which?: number;
  found?: number;
  allowed?: number;
}

type Fault = Omit<Violation, "vehicle">;

export class Checker {
  private readonly partners: Map<number, number>;
  private readonly pickups: Set<number>;

  constructor(private readonly problem: Problem) {
    this.partners = new Map(problem.pairs.flatMap(([a, b]) => [[a, b] as const, [b, a] as const]));
    this.pickups = new Set(problem.pairs.map(([pickup]) => pickup));
  }

  violationsOf(timetables: Timetable[]): Violation[] {
    const { problem, partners, pickups } = this;
    const served = new Set<number>();
    const used = new Set<number>();
    return timetables.flatMap(({ vehicle: index, steps }) => {
      const vehicle = problem.vehicles[index];
      const faults = [
        ...stopFaults(problem, vehicle, steps, served),
        ...pairFaults(steps, partners, pickups),
        ...loadFaults(problem, vehicle, steps, partners),
        ...travelFaults(problem, vehicle, steps),
        ...timeFaults(problem, vehicle, steps),
        ...breakFaults(vehicle, steps),
      ];
      if (used.has(index)) faults.push({ limit: "repeat" });
      used.add(index);
      return faults.map((fault) => ({ ...fault, vehicle: index }));
    });
  }
}

function* over(limit: Limit, found: number, allowed: number, more: Partial<Fault> = {}): Generator<Fault> {
  if (found > allowed + SLACK) yield { limit, found, allowed, ...more };
}

function* unequal(found: number, allowed: number): Generator<Fault> {
  if (!(Math.abs(found - allowed) <= SLACK)) yield { limit: "arithmetic", found, allowed };
}

function isWithin(time: number, windows: Window[]): boolean {
  return windows.some(([open, close]) => time >= open - SLACK && time <= close + SLACK);
}

function stopsOf(steps: Step[]): number[] {
  return steps.filter((step) => step.kind === "stop").map((step) => step.index);
}

function* stopFaults(
  problem: Problem,
  vehicle: Vehicle,
  steps: Step[],
  served: Set<number>,
): Generator<Fault> {
  const stops = stopsOf(steps);
  for (const stop of stops) {
    if (served.has(stop)) yield { limit: "repeat", stop };
    served.add(stop);
    for (const which of problem.stops[stop].skills) {
      if (!vehicle.skills.includes(which)) yield { limit: "skills", stop, which };
    }
  }
  yield* over("stops", stops.length, vehicle.maxStops);
  const reloads = steps.filter((step) => step.kind === "reload");
  const isAllowed = reloads.every((step) => vehicle.reloadPlaces.includes(step.index));
  yield* over("reload", reloads.length, isAllowed ? vehicle.maxReloads : 0);
}

function* pairFaults(steps: Step[], partners: Map<number, number>, pickups: Set<number>): Generator<Fault> {
  const onBoard = new Set<number>();
  const stops = stopsOf(steps);
  for (const stop of stops) {
    const partner = partners.get(stop);
    if (pickups.has(stop)) onBoard.add(stop);
    else if (partner !== undefined && !onBoard.delete(partner)) yield { limit: "pair", stop };
  }
  for (const stop of onBoard) {
    if (!stops.includes(partners.get(stop) ?? -1)) yield { limit: "pair", stop };
  }
}

function* loadFaults(
  { stops, dimensions }: Problem,
  vehicle: Vehicle,
  steps: Step[],
  partners: Map<number, number>,
): Generator<Fault> {
  for (let which = 0; which < dimensions; which++) {
    let load = 0;
    let returning = 0;
    let peak = 0;
    for (const [i, step] of steps.entries()) {
      if (step.kind === "start" || step.kind === "reload") {
        load -= returning;
        returning = 0;
        for (const stop of tripFrom(steps, i)) if (!partners.has(stop)) load += stops[stop].delivery[which];
      } else if (step.kind === "stop") {
        const { pickup, delivery } = stops[step.index];
        load += pickup[which] - delivery[which];
        if (!partners.has(step.index)) returning += pickup[which];
      } else if (step.kind === "break") {
        const most = vehicle.breaks[step.index].maxLoad?.[which] ?? Infinity;
        yield* over("break", load, most, { which: step.index });
      }
      peak = Math.max(peak, load);
      yield* unequal(step.load[which], load);
    }
    yield* over("capacity", peak, vehicle.capacity[which], { which });
  }
}

/** The stops after a start or reload, up to the next reload. */
function tripFrom(steps: Step[], first: number): number[] {
  const end = steps.findIndex((step, i) => i > first && (step.kind === "reload" || step.kind === "end"));
  return stopsOf(steps.slice(first, end));
}

function* travelFaults({ stops, travels }: Problem, vehicle: Vehicle, steps: Step[]): Generator<Fault> {
  const travel = travels[vehicle.travel];
  let place = vehicle.start;
  let driven = 0;
  let driving = 0;
  let distance = 0;
  for (const step of steps.slice(1)) {
    driven += step.driving;
    if (step.kind === "break") continue;
    const stop = step.kind === "stop" ? stops[step.index] : undefined;
    const to = stop?.place ?? (step.kind === "end" ? vehicle.end : step.index);
    const time = between(travel.time, place, to);
    if (time === Infinity) yield { limit: "unreachable", stop: stop && step.index };
    else {
      yield* unequal(driven, time);
      driving += time;
      distance += travel.distance ? between(travel.distance, place, to) : 0;
    }
    yield* unequal(step.setup, stop && to !== place ? stop.setup[vehicle.type] : 0);
    yield* unequal(
      step.service,
      stop?.service[vehicle.type] ?? (step.kind === "end" ? 0 : vehicle.reloadTime),
    );
    place = to;
    driven = 0;
  }
  yield* over("driving", driving, vehicle.maxDriving);
  yield* over("distance", distance, vehicle.maxDistance);
}

function* timeFaults({ stops }: Problem, vehicle: Vehicle, steps: Step[]): Generator<Fault> {
  const departure = steps[0].arrival;
  let time = departure;
  let tripStart = departure;
  for (const { kind, index, driving, arrival, wait, setup, service } of steps) {
    yield* unequal(arrival, time + driving);
    yield* over("arithmetic", -Math.min(wait, driving), 0);
    const start = arrival + wait;
    if (kind === "reload") tripStart = start;
    if (kind === "stop") {
      const { windows, release } = stops[index];
      const allowed = windows[windows.length - 1][1];
      if (!isWithin(start, windows)) yield { limit: "window", stop: index, found: start, allowed };
      yield* over("release", release, tripStart, { stop: index });
    }
    time = start + setup + service;
  }
  yield* over("arithmetic", vehicle.shift[0], departure);
  yield* over("shift", time, vehicle.shift[1]);
  yield* over("hours", time - departure, vehicle.maxDuration);
}

function* breakFaults(vehicle: Vehicle, steps: Step[]): Generator<Fault> {
  const departure = steps[0].arrival;
  const end = steps[steps.length - 1].arrival;
  for (const [which, { windows, duration, onlyOnDuty }] of vehicle.breaks.entries()) {
    const step = steps.find(({ kind, index }) => kind === "break" && index === which);
    const isOffDuty =
      end <= windows[0][0] + SLACK || departure >= windows[windows.length - 1][1] + duration - SLACK;
    const isKept = step
      ? isWithin(step.arrival + step.wait, windows) && step.service === duration
      : onlyOnDuty && isOffDuty;
    if (!isKept) yield { limit: "break", which };
  }
}
