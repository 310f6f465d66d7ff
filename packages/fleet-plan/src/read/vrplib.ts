import { checkLimit, InputError, quote } from "@karakuri/core";
import { type Entry, idsOf, numberLines, readTsplib, splitTsplib } from "@karakuri/places";
import { type Instance, MOST_STOPS, MOST_VEHICLES } from "../instance.ts";
import type { Rounding } from "../metric.ts";
import { FREE, type Stop, stopWith, type Vehicle, vehicleWith, type Window } from "../problem.ts";
import { benchmarkInstance } from "./benchmark.ts";

const GEOMETRY = /^(?:DIMENSION|EDGE_WEIGHT_\w+|NODE_COORD_SECTION|DISPLAY_DATA_SECTION)$/;
const REMARKS = /^(?:NAME|COMMENT|TYPE|EOF|NODE_COORD_TYPE|DISPLAY_DATA_TYPE)$/;

/** Reads VRPLIB, with PyVRP's sections for depots, mixed fleets, reloads and release times. */
export function readVrplib(text: string, round: Rounding | undefined): Instance {
  const entries = splitTsplib(text);
  const { places, costs } = readTsplib(new Map([...entries].filter(([name]) => GEOMETRY.test(name))));
  checkLimit(places.count - 1, MOST_STOPS, "stops");
  const file = new Sections(entries, places.count);
  const depots = file.depots();
  const windows = file.windows();
  const demands = file.rows("DEMAND", places.count) ?? file.rows("LINEHAUL", places.count);
  const backhauls = file.rows("BACKHAUL", places.count);
  const dimensions = (demands ?? backhauls)?.[0].length ?? 0;
  const depotServices = entries.has("SERVICE_TIME_SECTION");
  const services = file.rows("SERVICE_TIME", places.count, 1);
  const releases = file.rows("RELEASE_TIME", places.count, 1);
  const stops: Stop[] = [];
  for (let place = 0; place < places.count; place++) {
    if (depots.includes(place)) continue;
    const timing = {
      windows: windows && [windows[place]],
      service: services?.[place],
      release: releases?.[place][0],
    };
    stops.push(
      stopWith(dimensions, { place, delivery: demands?.[place], pickup: backhauls?.[place], ...timing }),
    );
  }

  const stated = file.rows("VEHICLES", 1, 1)?.[0][0];
  const count = stated ?? 1;
  if (!Number.isInteger(count) || count < 1) throw file.fault("VEHICLES", `is ${count}; expected a count`);
  checkLimit(count, MOST_VEHICLES, "vehicles");
  const vehicles = readVehicles(file, count, dimensions, depots).map((vehicle): Vehicle => {
    const reloadTime = depotServices ? (services?.[vehicle.reloadPlaces[0]]?.[0] ?? 0) : 0;
    return { ...vehicle, reloadTime, shift: windows?.[vehicle.start] ?? vehicle.shift };
  });
  allowClients(file, stops, vehicles);
  file.checkAllRead();

  const isPlain =
    depots.length === 1 && !entries.has("CAPACITY_SECTION") && !entries.has("VEHICLES_MAX_DURATION");
  const rounding = round ?? (!isPlain || backhauls ? "exact" : windows ? "dimacs" : "nearest");
  const fleet = stated === undefined ? new Array(Math.max(1, stops.length)).fill(vehicles[0]) : vehicles;
  const problem = { dimensions, stops, pairs: [], vehicles: fleet };
  return benchmarkInstance({ places, costs }, problem, {
    rounding,
    firstId: 1,
    isFleetUnlimited: stated === undefined,
  });
}

function readVehicles(file: Sections, count: number, dimensions: number, depots: number[]): Vehicle[] {
  const capacities = file.rows("CAPACITY", count, dimensions || undefined);
  const [homes, fixed, unit, duration, distance, maxReloads] = [
    "VEHICLES_DEPOT",
    "VEHICLES_FIXED_COST",
    "VEHICLES_UNIT_DISTANCE_COST",
    "VEHICLES_MAX_DURATION",
    "VEHICLES_MAX_DISTANCE",
    "VEHICLES_MAX_RELOADS",
  ].map((name) => file.rows(name, count, 1)?.map(([value]) => value));
  const reloads = file.lists("VEHICLES_RELOAD_DEPOT", count);
  const depotOf = (id: number, name: string): number => {
    if (depots.includes(id - 1)) return id - 1;
    throw file.fault(name, `has node ${id}; expected one of the DEPOT_SECTION`);
  };
  return Array.from({ length: count }, (_, i) => {
    const home = homes ? depotOf(homes[i], "VEHICLES_DEPOT") : depots[0];
    return vehicleWith(dimensions, {
      start: home,
      end: home,
      capacity: dimensions > 0 ? capacities?.[i] : [],
      maxDuration: duration?.[i],
      maxDistance: distance?.[i],
      reloadPlaces: reloads?.[i]?.map((id) => depotOf(id, "VEHICLES_RELOAD_DEPOT")),
      maxReloads: maxReloads?.[i],
      rates: { ...FREE, fixed: fixed?.[i] ?? 0, distance: unit?.[i] ?? 1 },
    });
  });
}

/** Each stop becomes a skill, which the vehicles that may serve it have. */
function allowClients(file: Sections, stops: Stop[], vehicles: Vehicle[]): void {
  const allowed = file.lists("VEHICLES_ALLOWED_CLIENTS", vehicles.length);
  if (!allowed) return;
  for (const stop of stops) stop.skills = [stop.place];
  vehicles.forEach((vehicle, i) => {
    vehicle.skills = allowed[i]?.map((id) => id - 1) ?? stops.map((stop) => stop.place);
  });
}

/** A file's entries, with a note of which have been read. */
class Sections {
  private readonly unread: Set<string>;

  constructor(
    private readonly entries: Map<string, Entry>,
    private readonly nodes: number,
  ) {
    this.unread = new Set([...entries.keys()].filter((name) => !GEOMETRY.test(name) && !REMARKS.test(name)));
  }

  depots(): number[] {
    const section = this.take("DEPOT_SECTION");
    const depots = Array.from(section ? idsOf(section) : [], ({ id }) => id - 1);
    const odd = depots.find((depot) => !Number.isInteger(depot) || depot < 0 || depot >= this.nodes);
    if (odd !== undefined) throw this.fault("DEPOT", `has node ${odd + 1}; expected 1 to ${this.nodes}`);
    return depots.length > 0 ? depots : [0];
  }

  windows(): Window[] | undefined {
    return this.rows("TIME_WINDOW", this.nodes, 2)?.map(([open, close], node) => {
      if (open <= close) return [open, close];
      throw this.fault("TIME_WINDOW", `closes node ${node + 1} at ${close}, before it opens at ${open}`);
    });
  }

  /** A row of numbers for each of `count` nodes or vehicles: from a section, or the same for all from a keyword. */
  rows(name: string, count: number, width?: number): number[][] | undefined {
    const keyword = this.take(name);
    const lists = this.lists(name, count) ?? (keyword && new Array<number[]>(count).fill(numbersOf(keyword)));
    if (!lists) return undefined;
    const wanted = width ?? lists[0]?.length;
    return Array.from(lists, (row, i) => {
      if (!row) throw this.fault(name, `has no line for number ${i + 1}; expected 1 to ${count}`);
      if (row.length === wanted && row.every((value) => value >= 0)) return row;
      throw this.fault(
        name,
        `has ${quote(row.join(" "))} for number ${i + 1}; expected ${wanted} of 0 or more`,
      );
    });
  }

  /** What follows the id on each line of a section. */
  lists(name: string, count: number): (number[] | undefined)[] | undefined {
    const section = this.take(`${name}_SECTION`);
    if (!section) return undefined;
    const lists = new Array<number[] | undefined>(count).fill(undefined);
    for (const { numbers, line } of numberLines(section)) {
      const [id, ...values] = numbers;
      if (!Number.isInteger(id) || id < 1 || id > count || lists[id - 1])
        throw new InputError(`${section.name} has number ${id}; expected each of 1 to ${count} once`, {
          line,
        });
      lists[id - 1] = values;
    }
    return lists;
  }

  /** A limit that went unread would be broken in silence. */
  checkAllRead(): void {
    for (const name of this.unread) throw this.fault(name, "is not supported");
  }

  fault(name: string, message: string): InputError {
    const entry = this.entries.get(`${name}_SECTION`) ?? this.entries.get(name);
    return new InputError(`${entry?.name ?? name} ${message}`, { line: entry?.line });
  }

  private take(name: string): Entry | undefined {
    this.unread.delete(name);
    return this.entries.get(name);
  }
}

function numbersOf(keyword: Entry): number[] {
  return [...numberLines(keyword)].flatMap(({ numbers }) => numbers);
}
