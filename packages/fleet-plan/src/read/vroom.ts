import { checkLimit, InputError, quote } from "@karakuri/core";
import type { LonLat } from "@karakuri/core/records/streets";
import { check, fromPlaces, fromPoints, matrixOfRows, type Network } from "@karakuri/places";
import type { Matrix } from "@karakuri/places/weights";
import {
  type Instance,
  MOST_BREAKS,
  MOST_LOADS,
  MOST_STOPS,
  MOST_VEHICLES,
  type Mode,
  Numbering,
  type StopLabel,
  taskType,
} from "../instance.ts";
import { NOWHERE } from "../metric.ts";
import {
  ANY_TIME,
  FREE,
  merged,
  type Route,
  type Stop,
  stopWith,
  type Vehicle,
  vehicleWith,
} from "../problem.ts";
import {
  requestSchema,
  strayLimits,
  type VroomRequest,
  type VroomTask,
  type VroomVehicle,
} from "./vroom-schema.ts";

const SECONDS_PER_HOUR = 3600;
/** Times from here on are taken for timestamps, since no horizon is three years long. */
const FIRST_TIMESTAMP = 1e8;

/**
 * Reads a request in the format of VROOM's API.
 *
 * @throws InputError that names the key at fault.
 */
export function fromVroom(
  value: unknown,
  { onWarning }: { onWarning?(message: string): void } = {},
): Instance {
  const request = check(requestSchema, value, "VROOM request");
  checkLimit(request.jobs.length + 2 * request.shipments.length, MOST_STOPS, "tasks");
  checkLimit(request.vehicles.length, MOST_VEHICLES, "vehicles");
  for (const warning of strayLimits(value)) onWarning?.(warning);
  return new RequestReader(request).read();
}

type Matrices = Partial<Record<"durations" | "distances" | "costs", Matrix>>;

class RequestReader {
  private readonly request: VroomRequest;
  private readonly dimensions: number;
  private readonly matrices = new Map<string, Matrices>();
  /** With matrices, a place is one of their rows. Otherwise it is a distinct location. */
  private readonly matrixSize: number | undefined;
  private readonly locations = new Numbering<LonLat>();
  private readonly locationAt = new Map<number, LonLat>();
  private readonly unlocated = new Set<number>();
  private readonly types = new Numbering<string>();
  private readonly skills = new Numbering<number>();
  private readonly modes = new Numbering<{ profile: string; speedFactor: number }>();
  private readonly stops: Stop[] = [];
  private readonly labels: StopLabel[] = [];
  private readonly stopsByKey = new Map<string, number>();

  constructor(request: VroomRequest) {
    this.request = request;
    this.dimensions = request.vehicles[0].capacity?.length ?? 0;
    checkLimit(this.dimensions, MOST_LOADS, "kinds of load");
    const given = request.matrices ?? (request.matrix ? { car: { durations: request.matrix } } : {});
    for (const [profile, tables] of Object.entries(given)) {
      if (!request.vehicles.some((vehicle) => vehicle.profile === profile)) continue;
      const read = Object.entries(tables).map(([key, rows]) => [
        key,
        rows && readMatrix(rows, `${profile} ${key}`),
      ]);
      this.matrices.set(profile, Object.fromEntries(read));
    }
    const sizes = new Set([...this.matrices.values()].flatMap(Object.values).map((matrix) => matrix.size));
    if (sizes.size > 1)
      throw new InputError(`has matrices of ${[...sizes].join(" and ")} rows; expected one size`);
    [this.matrixSize] = sizes;
  }

  read(): Instance {
    const { request, dimensions, stops, labels } = this;
    const vehicles = request.vehicles.map((vehicle) => this.vehicleOf(vehicle));
    for (const { amount, delivery, pickup, ...job } of request.jobs) {
      const loads = { delivery: delivery ?? (pickup ? undefined : amount), pickup };
      const isPickup = pickup?.some(Boolean) && !delivery?.some(Boolean);
      this.addStop(job, { ...job, ...loads }, { kind: isPickup ? "pickup" : "delivery" });
    }
    const pairs = request.shipments.map(({ pickup, delivery, amount, ...terms }, i): [number, number] => [
      this.addStop(pickup, { ...terms, pickup: amount }, { kind: "pickup", shipment: String(i + 1) }),
      this.addStop(delivery, { ...terms, delivery: amount }, { kind: "delivery", shipment: String(i + 1) }),
    ]);
    const network = this.network();
    const modes = this.modes.items.map((mode) => this.modeOf(mode.profile, mode.speedFactor, network));
    const isTimeOnly = vehicles.every(
      ({ rates }) => rates.driving === 1 && !(rates.fixed || rates.distance || rates.service),
    );
    const starts = [...vehicles.map(({ shift }) => shift[0]), ...stops.map(({ windows }) => windows[0][0])];
    return {
      format: "vroom",
      places: network.places,
      firstPlaceId: 0,
      problem: { dimensions, stops, pairs, vehicles },
      modes,
      stops: labels,
      vehicles: request.vehicles.map(({ id, description, breaks }) => ({
        id,
        name: description || `Vehicle ${id}`,
        description,
        breaks: breaks.map((rest) => ({ id: rest.id, name: rest.description || "Break" })),
      })),
      loads: Array.from({ length: dimensions }, (_, d) => (dimensions === 1 ? "load" : `load ${d + 1}`)),
      skills: this.skills.items.map((skill) => ({ name: `skill ${skill}` })),
      unit: isTimeOnly ? "s" : "cost",
      clock: starts.some((time) => time >= FIRST_TIMESTAMP) ? "unix" : "day",
      isFleetUnlimited: false,
      firstRoutes: this.firstRoutes(),
    };
  }

  private vehicleOf(given: VroomVehicle): Vehicle {
    const subject = `vehicle ${given.id}`;
    const { profile, costs } = given;
    const [start, end] = (["start", "end"] as const).map((key) =>
      (given[key] ?? given[`${key}_index`]) === undefined
        ? NOWHERE
        : this.placeOf(given[key], given[`${key}_index`], subject, key),
    );
    if (start === NOWHERE && end === NOWHERE)
      throw new InputError(`${subject} has neither a start nor an end`);
    const hasToll = this.matrices.get(profile)?.costs !== undefined;
    if (hasToll && (costs.per_hour !== SECONDS_PER_HOUR || costs.per_km > 0))
      throw new InputError(
        `${subject} has costs per hour or km, and a matrix of costs; expected one or the other`,
      );
    checkLimit(given.breaks.length, MOST_BREAKS, `breaks for ${subject}`);
    const travelRates = hasToll
      ? { toll: 1 }
      : { driving: costs.per_hour / SECONDS_PER_HOUR, distance: costs.per_km / 1000 };
    return vehicleWith(this.dimensions, {
      start,
      end,
      travel: this.modes.numberOf({ profile, speedFactor: given.speed_factor }),
      type: this.types.numberOf(given.type),
      capacity: this.amounts(given.capacity ?? [], `${subject}: capacity`),
      shift: given.time_window,
      breaks: given.breaks.map((rest) => ({
        duration: rest.service,
        windows: merged(rest.time_windows ?? [ANY_TIME]),
        onlyOnDuty: false,
        maxLoad: this.amounts(rest.max_load, `${subject}: max_load`),
      })),
      skills: given.skills.map((skill) => this.skills.numberOf(skill)),
      maxStops: given.max_tasks,
      maxDriving: given.max_travel_time,
      maxDistance: given.max_distance,
      rates: { ...FREE, ...travelRates, fixed: costs.fixed, service: costs.per_task_hour / SECONDS_PER_HOUR },
    });
  }

  private addStop(
    task: VroomTask,
    terms: Pick<Stop, "skills" | "priority"> & Partial<Pick<Stop, "delivery" | "pickup">>,
    role: Pick<StopLabel, "kind" | "shipment">,
  ): number {
    const subject = `${taskType(role)} ${task.id}`;
    if (this.stopsByKey.has(subject)) throw new InputError(`has ${subject} twice; expected each id once`);
    this.stopsByKey.set(subject, this.stops.length);
    const byType = (times: Record<string, number>, usual: number): number[] =>
      this.types.items.map((type) => (Object.hasOwn(times, type) ? times[type] : usual));
    this.labels.push({
      id: task.id,
      name: task.description || subject,
      description: task.description,
      ...role,
    });
    const stop = stopWith(this.dimensions, {
      place: this.placeOf(task.location, task.location_index, subject, "location"),
      delivery: this.amounts(terms.delivery, `${subject}: the amount delivered`),
      pickup: this.amounts(terms.pickup, `${subject}: the amount picked up`),
      windows: task.time_windows,
      service: byType(task.service_per_type, task.service),
      setup: byType(task.setup_per_type, task.setup),
      skills: terms.skills.map((skill) => this.skills.numberOf(skill)),
      priority: terms.priority,
    });
    return this.stops.push(stop) - 1;
  }

  private amounts(given: number[] | undefined, subject: string): number[] | undefined {
    if (!given || given.length === this.dimensions) return given;
    throw new InputError(
      `${subject} has ${given.length} numbers; expected ${this.dimensions}, as the first vehicle's capacity has`,
    );
  }

  private placeOf(
    location: LonLat | undefined,
    index: number | undefined,
    subject: string,
    key: string,
  ): number {
    const { matrixSize } = this;
    if (
      location &&
      !(Math.abs(location[0]) <= 180 && Math.abs(location[1]) <= 90) &&
      matrixSize === undefined
    )
      throw new InputError(`${subject}: ${key} is [${location}]; expected [longitude, latitude]`);
    if (matrixSize === undefined) {
      if (!location) throw new InputError(`${subject} has no ${key}, and there is no matrix for its profile`);
      const place = this.locations.numberOf(location);
      this.locationAt.set(place, location);
      return place;
    }
    if (index === undefined || index >= matrixSize)
      throw new InputError(
        `${subject}: ${key}_index is ${index ?? "missing"}; expected 0 to ${matrixSize - 1}`,
      );
    if (location) this.locationAt.set(index, location);
    else this.unlocated.add(index);
    return index;
  }

  /** The places have positions if each that is used has one. Rows that nothing uses borrow another's. */
  private network(): Network {
    const count = this.matrixSize ?? this.locations.items.length;
    const names = Array.from({ length: count }, (_, place) => `place ${place}`);
    const [spare] = this.locationAt.values();
    const isOnEarth = [...this.locationAt.values()].every(
      ([lon, lat]) => Math.abs(lon) <= 180 && Math.abs(lat) <= 90,
    );
    if ([...this.unlocated].some((place) => !this.locationAt.has(place)))
      return { places: { count, names }, costs: {} };
    const points = names.map((name, place) => ({ name, at: this.locationAt.get(place) ?? spare }));
    return isOnEarth
      ? fromPlaces(points.map(({ name, at: [lon, lat] }) => ({ name, lon, lat })))
      : fromPoints(points.map(({ name, at: [x, y] }) => ({ name, x, y })));
  }

  private modeOf(profile: string, speedFactor: number, network: Network): Mode {
    const { durations, distances, costs } = this.matrices.get(profile) ?? {};
    if (distances && !durations)
      throw new InputError(`has distances for ${quote(profile)}, but no durations`);
    const own = durations && { seconds: durations, metres: distances };
    return { profile, speedFactor, costs: own ?? network.costs, hasMatrix: own !== undefined, toll: costs };
  }

  private firstRoutes(): Route[] {
    const seen = new Set<number>();
    const routes = this.request.vehicles.map(({ id, steps }, vehicle) => {
      const tasks = steps.filter(({ type }) => type === "job" || type === "pickup" || type === "delivery");
      const visits = tasks.map((step) => {
        const stop = this.stopsByKey.get(`${step.type} ${step.id}`);
        if (stop !== undefined && !seen.has(stop) && seen.add(stop)) return stop;
        const fault = stop === undefined ? "the request does not have" : "is a step already";
        throw new InputError(`vehicle ${id} has a step for ${step.type} ${step.id}, which ${fault}`);
      });
      return { vehicle, visits };
    });
    return routes.filter(({ visits }) => visits.length > 0);
  }
}

/** Unlike ours, VROOM's matrices may charge for staying in one place. */
function readMatrix(rows: number[][], subject: string): Matrix {
  for (const [i, row] of rows.entries()) {
    const odd = row.findIndex((cell) => typeof cell !== "number" && cell !== null);
    if (odd >= 0)
      throw new InputError(`row ${i} of the ${subject} has ${JSON.stringify(row[odd])}; expected a number`);
  }
  const result = matrixOfRows(rows);
  for (const [i, row] of rows.entries()) result.matrix[i * (rows.length + 1)] = Math.max(0, row[i]);
  return result;
}
