import { between, type Metric, tabulated } from "../metric.ts";
import { kindsOf, type Problem, partnersOf, TOLERANCE, type Travel, type Vehicle } from "../problem.ts";

/** Beyond this a matrix leaves the cache, and a square root is quicker than a look-up. */
const MOST_TABULATED_PLACES = 500;
/** Where legs cost nothing in themselves, they get this share of a rate, so that routes are still short. */
const TIE_BREAK = 0.01;

/** Vehicles that are alike in every way. */
export class Kind {
  readonly vehicle: Vehicle;
  readonly time: Metric;
  readonly distance: Metric | undefined;
  /** A leg costs `rate` times its `cost`, plus any further charges. */
  readonly cost: Metric;
  readonly rate: number;
  readonly costIsTime: boolean;
  /** Which stops it has the skills for; undefined for all. */
  readonly mayServe: Uint8Array | undefined;
  /** The least time at each stop. */
  readonly dwell: Float64Array;
  /** Whether earliest and latest times leave something out, so that only the scheduler can pass a route. */
  readonly needsScheduler: boolean;
  readonly hasRange: boolean;
  private readonly charges: { metric: Metric; rate: number }[];

  constructor(vehicle: Vehicle, travel: Travel, model: Model, dwell: Float64Array) {
    const { rates, skills } = vehicle;
    const { stops } = model.problem;
    this.vehicle = vehicle;
    this.time = travel.time;
    this.distance = vehicle.maxDistance < Infinity ? travel.distance : undefined;
    this.charges = [
      { metric: travel.time, rate: rates.driving },
      { metric: travel.distance ?? travel.time, rate: rates.distance },
      { metric: travel.toll ?? travel.time, rate: rates.toll },
    ].filter(({ rate }) => rate > 0);
    const first = this.charges.shift() ?? { metric: travel.time, rate: TIE_BREAK * (rates.duty || 1e-6) };
    this.cost = first.metric;
    this.rate = first.rate;
    this.costIsTime = this.cost === this.time && this.rate === 1 && this.charges.length === 0;
    this.mayServe = model.hasSkills
      ? Uint8Array.from(stops, (stop) => Number(stop.skills.every((skill) => skills.includes(skill))))
      : undefined;
    this.dwell = dwell;
    this.needsScheduler =
      model.needsScheduler || vehicle.breaks.length > 0 || vehicle.maxDuration < Infinity || rates.duty > 0;
    this.hasRange = vehicle.maxDriving < Infinity || vehicle.maxDistance < Infinity;
  }

  legCost(from: number, to: number): number {
    const cost = this.rate * between(this.cost, from, to);
    return this.charges.length === 0 ? cost : cost + this.furtherCharges(from, to);
  }

  private furtherCharges(from: number, to: number): number {
    let cost = 0;
    for (const { metric, rate } of this.charges) cost += rate * between(metric, from, to);
    return cost;
  }
}

/** A problem laid out for the search, in flat arrays. A request is a stop alone, or a pair by its pickup. */
export class Model {
  readonly problem: Problem;
  readonly stopCount: number;
  readonly dimensions: number;
  readonly kinds: Kind[];
  /** The vehicles of each kind. */
  readonly fleet: number[][];
  /** For each vehicle, an index into `kinds`. */
  readonly kindOf: Int32Array;
  readonly place: Int32Array;
  readonly partner: Int32Array;
  /** The request that each stop belongs to. */
  readonly request: Int32Array;
  /** What it counts to leave a request out: more than any number of those without priority. */
  readonly worth: Float64Array;
  /** From a stop's first opening to its last closing. */
  readonly open: Float64Array;
  readonly close: Float64Array;
  /** `dimensions` numbers a stop. */
  readonly delivery: Float64Array;
  readonly pickup: Float64Array;
  /** Both together. */
  readonly amount: Float64Array;
  /** `dimensions` numbers a vehicle. */
  readonly capacity: Float64Array;
  /** For each dimension, 1 over a stop's mean load. */
  readonly loadScale: Float64Array;
  readonly hasSkills: boolean;
  readonly hasReleases: boolean;
  readonly hasReloads: boolean;
  readonly needsScheduler: boolean;
  /** Whether time, or anything else that adds up along legs, can rule a route out. */
  readonly isTimed: boolean;
  /** Whether a route's peak load depends on its order. If not, it is the sum of its stops'. */
  readonly hasPeaks: boolean;

  /** @param needsDurations Whether the objective looks at how long routes last. */
  constructor(problem: Problem, needsDurations: boolean) {
    const { stops, vehicles, dimensions, pairs } = problem;
    this.problem = { ...problem, travels: withSmallTables(problem.travels) };
    this.stopCount = stops.length;
    this.dimensions = dimensions;
    this.place = Int32Array.from(stops, (stop) => stop.place);
    this.partner = partnersOf(problem);
    this.request = Int32Array.from(stops.keys());
    this.worth = Float64Array.from(stops, (stop) => stop.priority * (stops.length + 1) + 1);
    for (const [pickup, delivery] of pairs) {
      this.request[delivery] = pickup;
      this.worth[pickup] += this.worth[delivery];
    }
    this.open = Float64Array.from(stops, (stop) => Math.max(stop.windows[0][0], stop.release));
    this.close = Float64Array.from(stops, ({ windows }) => closing(windows[windows.length - 1][1]));
    this.delivery = Float64Array.from(stops.flatMap((stop) => stop.delivery));
    this.pickup = Float64Array.from(stops.flatMap((stop) => stop.pickup));
    this.amount = this.delivery.map((delivery, i) => delivery + this.pickup[i]);
    this.capacity = Float64Array.from(
      vehicles.flatMap((vehicle) => vehicle.capacity),
      (most) => most + TOLERANCE,
    );
    this.loadScale = Float64Array.from({ length: dimensions }, (_, d) => {
      const total = stops.reduce((sum, stop) => sum + stop.delivery[d] + stop.pickup[d], 0);
      return total > 0 ? stops.length / total : 0;
    });

    const isShared = sharedPlaces(problem);
    this.hasSkills = stops.some((stop) => stop.skills.length > 0);
    this.hasReleases = stops.some((stop) => stop.release > 0);
    this.hasReloads = vehicles.some((vehicle) => vehicle.reloadPlaces.length > 0);
    this.needsScheduler =
      needsDurations ||
      this.hasReleases ||
      stops.some((stop) => stop.windows.length > 1 || (isShared(stop.place) && stop.setup.some(Boolean)));
    this.hasPeaks =
      pairs.length > 0 || this.hasReloads || (this.delivery.some(Boolean) && this.pickup.some(Boolean));
    this.fleet = kindsOf(vehicles);
    this.kindOf = new Int32Array(vehicles.length);
    const dwells: Float64Array[] = [];
    this.kinds = this.fleet.map((members, kind) => {
      const vehicle = vehicles[members[0]];
      const { type } = vehicle;
      for (const member of members) this.kindOf[member] = kind;
      // A setup is sure to be needed only at a place that nothing else shares.
      dwells[type] ??= Float64Array.from(
        stops,
        (stop) => stop.service[type] + (isShared(stop.place) ? 0 : stop.setup[type]),
      );
      return new Kind(vehicle, this.problem.travels[vehicle.travel], this, dwells[type]);
    });
    this.isTimed =
      pairs.length > 0 ||
      this.hasReloads ||
      stops.some(({ windows }) => windows[0][1] < Infinity) ||
      this.kinds.some((kind) => kind.needsScheduler || kind.hasRange || kind.vehicle.shift[1] < Infinity) ||
      this.kinds.some((kind) => kind.vehicle.rates.service > 0) ||
      problem.travels.some(({ time }) => time.matrix?.includes(Infinity));
  }

  /** A request's loads, each in units of the mean load. */
  bulk(request: number): number {
    let bulk = 0;
    for (let d = 0, i = request * this.dimensions; d < this.dimensions; d++, i++)
      bulk += this.amount[i] * this.loadScale[d];
    return bulk;
  }

  /** No plan that serves every stop has fewer routes. */
  leastRoutes(): number {
    let least = 1;
    for (let d = 0; d < this.dimensions && !this.hasReloads; d++) {
      const most = Math.max(...this.kinds.map((kind) => kind.vehicle.capacity[d]));
      const total = this.problem.stops.reduce(
        (sum, stop, i) => sum + (this.partner[i] < 0 ? stop.delivery[d] : 0),
        0,
      );
      least = Math.max(least, Math.ceil(total / most - TOLERANCE) || 0);
    }
    return least;
  }
}

/** A limit on time that an impassable leg, whose time is infinite, always breaks. */
export function closing(time: number): number {
  return Math.min(time + TOLERANCE, Number.MAX_VALUE);
}

function sharedPlaces({ stops, vehicles }: Problem): (place: number) => boolean {
  const shared = new Set(
    [...new Set(vehicles)].flatMap((vehicle) => [vehicle.start, ...vehicle.reloadPlaces]),
  );
  const seen = new Set<number>();
  for (const { place } of stops) (seen.has(place) ? shared : seen).add(place);
  return (place) => shared.has(place);
}

function withSmallTables(travels: Travel[]): Travel[] {
  const tables = new Map<Metric, Metric>();
  const table = (metric: Metric): Metric => {
    const result = tables.get(metric) ?? (metric.size <= MOST_TABULATED_PLACES ? tabulated(metric) : metric);
    tables.set(metric, result);
    return result;
  };
  return travels.map(({ time, distance, toll }) => ({
    time: table(time),
    distance: distance && table(distance),
    toll,
  }));
}
