import type { Fleet, FleetRoute, FleetStep, Unserved } from "@karakuri/core/records/fleet";
import { type Leg, placeAt } from "@karakuri/places";
import type { Instance } from "./instance.ts";
import { between, NOWHERE } from "./metric.ts";
import type { Problem, Window } from "./problem.ts";
import type { Step, Timetable } from "./schedule.ts";

type Totals = Pick<Fleet, "cost" | "distance" | "driving" | "duration">;
type StopFields = Omit<Unserved, "reason" | "certain" | "detail">;

/** Drops the noise that sums of decimals gather. */
export function tidy(value: number): number {
  return Number.isInteger(value) ? value + 0 : Math.round(value * 1e6) / 1e6 + 0;
}

export function sum<Item>(items: readonly Item[], valueIn: (item: Item) => number): number {
  return tidy(items.reduce((total, item) => total + valueIn(item), 0));
}

export function totalsOf(routes: FleetRoute[]): Totals {
  const hasDistance = routes.every((route) => route.distance !== undefined);
  return {
    cost: sum(routes, (route) => route.cost),
    distance: hasDistance ? sum(routes, (route) => route.distance ?? 0) : undefined,
    driving: sum(routes, (route) => route.driving),
    duration: sum(routes, (route) => route.duration),
  };
}

function spanOf([open, close]: Window): [number, number | null] | undefined {
  return open === 0 && close === Infinity ? undefined : [open, close === Infinity ? null : close];
}

/** What the input says of a stop. */
export function stopFields({ places, stops, problem }: Instance, index: number): StopFields {
  const { id, name, kind, shipment, finishWindows, properties } = stops[index];
  const { place, delivery, pickup, windows, priority } = problem.stops[index];
  const spans = (finishWindows ?? windows).map(spanOf).filter((span) => span !== undefined);
  return {
    kind,
    ...placeAt(places, place),
    id,
    name,
    windows: spans.length > 0 ? spans : undefined,
    delivery: delivery.some(Boolean) ? delivery : undefined,
    pickup: pickup.some(Boolean) ? pickup : undefined,
    shipment,
    priority: priority || undefined,
    properties,
  };
}

function placeOf({ kind, index }: Step, problem: Problem): number {
  return kind === "stop" ? problem.stops[index].place : index;
}

export function routeRecord(instance: Instance, problem: Problem, timetable: Timetable): FleetRoute {
  const vehicle = problem.vehicles[timetable.vehicle];
  const label = instance.vehicles[timetable.vehicle];
  const travel = problem.travels[vehicle.travel];
  const moves = timetable.steps.filter((step) => step.kind !== "break").map((step) => placeOf(step, problem));
  // An impassable leg of an evaluated plan is reported as such, and counts for nothing.
  const measure = (metric: Problem["travels"][number]["toll"], move: number): number => {
    const value = metric && move > 0 ? between(metric, moves[move - 1], moves[move]) : 0;
    return value < Infinity ? value : 0;
  };

  const subjectOf = (step: Step): Omit<StopFields, "kind"> & Pick<FleetStep, "kind"> => {
    if (step.kind === "stop") return stopFields(instance, step.index);
    if (step.kind === "break")
      return { kind: "break", id: step.index + 1, name: "Break", ...label.breaks?.[step.index] };
    // A vehicle with no start begins at its first stop.
    const place = step.index === NOWHERE ? moves[1] : step.index;
    const properties = instance.places.properties?.[place];
    return {
      kind: step.kind,
      ...placeAt(instance.places, place),
      id: place + instance.firstPlaceId,
      properties,
    };
  };

  let move = 0;
  let covered = 0;
  const steps = timetable.steps
    .filter((step) => step.kind !== "end" || step.index !== NOWHERE)
    .map((step): FleetStep => {
      const length = measure(travel.distance, move);
      // A break by the road has its share of the leg's distance.
      const distance =
        step.kind === "break"
          ? Math.round((length * step.driving) / (measure(travel.time, move) || 1))
          : length - covered;
      covered = step.kind === "break" ? covered + distance : 0;
      if (step.kind !== "break") move++;
      return {
        ...subjectOf(step),
        arrival: tidy(step.arrival),
        wait: tidy(step.wait),
        service: tidy(step.setup + step.service),
        setup: tidy(step.setup) || undefined,
        departure: tidy(step.arrival + step.wait + step.setup + step.service),
        load: step.load.map(tidy),
        leg: tidy(step.driving),
        distance: travel.distance && tidy(distance),
      };
    });

  const { rates } = vehicle;
  const legs = [...moves.keys()];
  const distance = sum(legs, (leg) => measure(travel.distance, leg));
  const driving = sum(timetable.steps, (step) => step.driving);
  const duration = tidy(steps[steps.length - 1].departure - steps[0].arrival);
  const service = sum(timetable.steps, (step) => (step.kind === "stop" ? step.setup + step.service : 0));
  const toll = sum(legs, (leg) => measure(travel.toll, leg));
  const cost =
    rates.fixed +
    rates.distance * distance +
    rates.driving * driving +
    rates.service * service +
    rates.duty * duration +
    rates.toll * toll;
  return {
    vehicle: label.name,
    id: label.id,
    cost: tidy(cost),
    distance: travel.distance && distance,
    driving,
    duration,
    capacity: vehicle.capacity.map((most) => (most < Infinity ? most : null)),
    shift: spanOf(vehicle.shift),
    steps,
  };
}

/** Gives each step of the routes its leg's line, where the costs came from a map. Returns what the record adds. */
export async function followStreets(
  instance: Instance,
  problem: Problem,
  timetables: Timetable[],
  routes: FleetRoute[],
): Promise<Pick<Fleet, "credit" | "streets">> {
  const found: Pick<Fleet, "credit" | "streets"> = {};
  for (const costs of new Set(instance.modes.map((mode) => mode.costs))) {
    found.credit ??= costs.credit;
    if (!costs.followStreets) continue;
    const legs: Leg[] = [];
    const ends: FleetStep[] = [];
    for (const [i, { vehicle, steps }] of timetables.entries()) {
      if (instance.modes[problem.vehicles[vehicle].travel].costs !== costs) continue;
      let from = NOWHERE;
      for (const [j, step] of steps.entries()) {
        if (step.kind === "break") continue;
        const to = placeOf(step, problem);
        if (from !== NOWHERE && to !== NOWHERE) {
          legs.push([from, to]);
          ends.push(routes[i].steps[j]);
        }
        from = to;
      }
    }
    if (legs.length === 0) continue;
    const followed = await costs.followStreets(legs);
    for (const [i, step] of ends.entries()) Object.assign(step, followed.legs[i]);
    found.streets ??= followed.streets;
  }
  return found;
}
