/** A routing problem in numbers alone: all that the search, the scheduler and the checker see. */
import { type Metric, NOWHERE } from "./metric.ts";

/** Sums of decimals are not exact, so a limit counts as kept when it is passed by less than this. */
export const TOLERANCE = 1e-7;

export type Window = [open: number, close: number];

export const ANY_TIME: Window = [0, Infinity];

export interface Stop {
  place: number;
  /** What is unloaded here, for each kind of load. It comes from the depot, unless the stop is in a pair. */
  delivery: number[];
  /** What is loaded here. It goes to the depot, unless the stop is in a pair. */
  pickup: number[];
  /** When work may begin: at least one, in order, and not overlapping. */
  windows: Window[];
  /** By the vehicle's `type`. */
  service: number[];
  /** Comes before the service, unless the vehicle was at this place already. By the vehicle's `type`. */
  setup: number[];
  /** The trip that serves this stop cannot begin sooner. */
  release: number;
  skills: number[];
  priority: number;
}

export interface Break {
  duration: number;
  /** When it may begin. */
  windows: Window[];
  /** Whether a route that is over before it could begin, or begins after it would end, goes without. */
  onlyOnDuty: boolean;
  maxLoad?: number[];
}

/** What a vehicle costs for being used, and for each unit of the rest. */
export interface Rates {
  fixed: number;
  distance: number;
  driving: number;
  /** Setup and service. */
  service: number;
  /** The whole time from start to end. */
  duty: number;
  /** The travel's own matrix of costs. */
  toll: number;
}

export const FREE: Rates = { fixed: 0, distance: 0, driving: 0, service: 0, duty: 0, toll: 0 };

export interface Travel {
  time: Metric;
  distance?: Metric;
  toll?: Metric;
}

export interface Vehicle {
  start: number;
  end: number;
  /** An index into the problem's `travels`. */
  travel: number;
  type: number;
  capacity: number[];
  shift: Window;
  /** In the order in which they are taken. */
  breaks: Break[];
  skills: number[];
  maxStops: number;
  maxDuration: number;
  maxDriving: number;
  maxDistance: number;
  /** Where it may unload its pickups and load further deliveries. */
  reloadPlaces: number[];
  reloadTime: number;
  maxReloads: number;
  rates: Rates;
}

export interface Problem {
  /** How many kinds of load there are. */
  dimensions: number;
  stops: Stop[];
  /** Stops that one vehicle must serve in this order, or not at all. */
  pairs: [pickup: number, delivery: number][];
  vehicles: Vehicle[];
  travels: Travel[];
}

export const BALANCES = ["hours", "stops", "load"] as const;

export type Balance = (typeof BALANCES)[number];

export interface Route {
  vehicle: number;
  /** Stops by their index, and reloads as `reloadAt` gives them. */
  visits: number[];
}

/** Turns a place into the visit that reloads there, which is negative, and such a visit back into its place. */
export function reloadAt(placeOrVisit: number): number {
  return ~placeOrVisit;
}

/** A stop with no limits but those given. */
export function stopWith(dimensions: number, given: Partial<Stop> & { place: number }): Stop {
  const nothing = new Array<number>(dimensions).fill(0);
  return {
    place: given.place,
    delivery: given.delivery ?? nothing,
    pickup: given.pickup ?? nothing,
    windows: given.windows?.length ? merged(given.windows) : [ANY_TIME],
    service: given.service ?? [0],
    setup: given.setup ?? given.service?.map(() => 0) ?? [0],
    release: given.release ?? 0,
    skills: given.skills ?? [],
    priority: given.priority ?? 0,
  };
}

/** A vehicle with no limits but those given, which costs its driving time. */
export function vehicleWith(dimensions: number, given: Partial<Vehicle>): Vehicle {
  return {
    start: given.start ?? NOWHERE,
    end: given.end ?? NOWHERE,
    travel: given.travel ?? 0,
    type: given.type ?? 0,
    capacity: given.capacity ?? new Array<number>(dimensions).fill(Infinity),
    shift: given.shift ?? ANY_TIME,
    breaks: given.breaks ?? [],
    skills: given.skills ?? [],
    maxStops: given.maxStops ?? Infinity,
    maxDuration: given.maxDuration ?? Infinity,
    maxDriving: given.maxDriving ?? Infinity,
    maxDistance: given.maxDistance ?? Infinity,
    reloadPlaces: given.reloadPlaces ?? [],
    reloadTime: given.reloadTime ?? 0,
    maxReloads: given.maxReloads ?? Infinity,
    rates: given.rates ?? { ...FREE, driving: 1 },
  };
}

/** Windows in order, with those that overlap joined. */
export function merged(windows: Window[]): Window[] {
  const result: Window[] = [];
  for (const [open, close] of windows.toSorted((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last && open <= last[1]) last[1] = Math.max(last[1], close);
    else result.push([open, close]);
  }
  return result;
}

/** For each stop, the other stop of its pair, or -1. */
export function partnersOf({ stops, pairs }: Problem): Int32Array {
  const partners = new Int32Array(stops.length).fill(-1);
  for (const [pickup, delivery] of pairs) {
    partners[pickup] = delivery;
    partners[delivery] = pickup;
  }
  return partners;
}

/** The vehicles, by their index, in groups that are alike in every way. */
export function kindsOf(vehicles: Vehicle[]): number[][] {
  const byTraits = new Map<string, number[]>();
  const byVehicle = new Map<Vehicle, number[]>();
  for (const [index, vehicle] of vehicles.entries()) {
    if (!byVehicle.has(vehicle)) {
      const traits = JSON.stringify(vehicle);
      if (!byTraits.has(traits)) byTraits.set(traits, []);
      byVehicle.set(vehicle, byTraits.get(traits) ?? []);
    }
    byVehicle.get(vehicle)?.push(index);
  }
  return [...byTraits.values()];
}
