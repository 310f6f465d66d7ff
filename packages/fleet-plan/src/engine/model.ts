import type { Metric } from "../metric.ts";
import { kindsOf, type Problem, type Vehicle } from "../problem.ts";

/** Where legs cost nothing in themselves, they get this share of a rate, so that routes are still short. */
const TIE_BREAK = 0.01;

/** A leg costs `rate` times its `metric`, plus `extraRate` times its distance. */
export interface Pricing {
  metric: Metric;
  rate: number;
  extraRate: number;
}

/** What a problem asks of a search. A request is a stop alone, or a pair by its pickup. */
export class Model {
  /** The vehicles, in groups that are alike. */
  readonly fleet: number[][];
  /** One vehicle of each group. */
  readonly kinds: Vehicle[];
  readonly requests: number[];
  /** What it counts to leave a request out: more than any number of those without priority. 0 for a pair's delivery. */
  readonly worth: number[];
  readonly hasWindows: boolean;
  readonly hasReleases: boolean;
  readonly hasReloads: boolean;
  /** Whether time, or anything else that adds up along legs, can rule a route out. */
  readonly isTimed: boolean;
  /** Whether a route's peak load depends on its order. If not, it is the sum of its stops'. */
  readonly hasPeaks: boolean;
  /** The places at which a vehicle may already be when it comes to a stop, and so saves the setup. */
  readonly sharedPlaces: Set<number>;
  private readonly alwaysSchedules: boolean;

  /** @param needsDurations Whether the objective looks at how long routes last. */
  constructor(
    readonly problem: Problem,
    readonly needsDurations: boolean,
  ) {
    const { stops, vehicles, pairs, travels } = problem;
    this.fleet = kindsOf(vehicles);
    this.kinds = this.fleet.map(([first]) => vehicles[first]);
    this.worth = stops.map((stop) => stop.priority * (stops.length + 1) + 1);
    for (const [pickup, delivery] of pairs) {
      this.worth[pickup] += this.worth[delivery];
      this.worth[delivery] = 0;
    }
    this.requests = [...stops.keys()].filter((stop) => this.worth[stop] > 0);
    this.sharedPlaces = new Set(this.kinds.flatMap((kind) => [kind.start, ...kind.reloadPlaces]));
    const seen = new Set<number>();
    for (const { place } of stops) (seen.has(place) ? this.sharedPlaces : seen).add(place);

    this.hasWindows = stops.some(({ windows }) => windows[0][1] < Infinity);
    this.hasReleases = stops.some((stop) => stop.release > 0);
    this.hasReloads = this.kinds.some((kind) => kind.reloadPlaces.length > 0);
    const mixesLoads =
      stops.some((stop) => stop.delivery.some(Boolean)) && stops.some((stop) => stop.pickup.some(Boolean));
    this.hasPeaks = pairs.length > 0 || this.hasReloads || mixesLoads;
    this.alwaysSchedules =
      needsDurations ||
      this.hasReleases ||
      stops.some(
        ({ windows, place, setup }) =>
          windows.length > 1 || (this.sharedPlaces.has(place) && setup.some(Boolean)),
      );
    this.isTimed =
      pairs.length > 0 ||
      this.hasReloads ||
      this.hasWindows ||
      this.kinds.some(
        (kind) =>
          this.needsScheduler(kind) || Math.min(kind.shift[1], kind.maxDriving, kind.maxDistance) < Infinity,
      ) ||
      travels.some(({ time }) => time.matrix?.includes(Infinity));
  }

  /** Whether each stop's earliest and latest times leave out some limit of this vehicle's. */
  needsScheduler({ breaks, maxDuration, rates }: Vehicle): boolean {
    return this.alwaysSchedules || breaks.length > 0 || maxDuration < Infinity || rates.duty > 0;
  }

  pricingOf({ travel, rates }: Vehicle): Pricing {
    const { time, distance = time, toll = time } = this.problem.travels[travel];
    if (rates.toll > 0) return { metric: toll, rate: rates.toll, extraRate: rates.distance };
    if (rates.driving > 0) return { metric: time, rate: rates.driving, extraRate: rates.distance };
    if (rates.distance > 0) return { metric: distance, rate: rates.distance, extraRate: 0 };
    return { metric: time, rate: TIE_BREAK * (rates.duty || 1e-6), extraRate: 0 };
  }

  /** Whether the savings method knows all of the problem's limits. */
  get suitsSavings(): boolean {
    const [kind, other] = this.kinds;
    const isPlain =
      !other &&
      !this.isTimed &&
      !this.hasPeaks &&
      this.problem.stops.every(({ skills }) => skills.length === 0);
    return isPlain && kind.start === kind.end && this.pricingOf(kind).metric.isSymmetric;
  }

  /** No plan that serves every stop has fewer routes. */
  get leastRoutes(): number {
    const { dimensions, stops, pairs } = this.problem;
    let least = 1;
    for (let d = 0; d < dimensions && !this.hasReloads && pairs.length === 0; d++) {
      const most = this.kinds.reduce((greatest, kind) => Math.max(greatest, kind.capacity[d]), 0);
      const total = stops.reduce((sum, stop) => sum + stop.delivery[d], 0);
      least = Math.max(least, Math.ceil(total / most - 1e-9) || 0);
    }
    return least;
  }

  lossOf(unserved: number[]): number {
    return unserved.reduce((loss, request) => loss + this.worth[request], 0);
  }
}
