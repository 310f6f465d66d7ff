import { InputError } from "@karakuri/core";
import type { Fleet, FleetRoute, Unserved } from "@karakuri/core/records/fleet";
import { costText } from "@karakuri/core/records/fleet-wording";
import { Budget, type SearchOptions } from "@karakuri/runtime";
import { Checker } from "./check.ts";
import { Engine } from "./engine/engine.ts";
import { Model } from "./engine/model.ts";
import { Explainer, type Explanation } from "./explain.ts";
import type { Instance } from "./instance.ts";
import { type Balance, FREE, kindsOf, type Problem, type Rates, type Route } from "./problem.ts";
import { matchPlan, readPlan } from "./read/plan.ts";
import { followStreets, routeRecord, stopFields, sum, totalsOf } from "./record.ts";
import { Scheduler } from "./schedule.ts";
import { search, WORK_PER_SECOND } from "./search/search.ts";
import { type TravelOptions, travelsOf } from "./travel.ts";

export const OBJECTIVES = ["distance", "time", "hours", "vehicles"] as const;

const RATES: Record<string, Partial<Rates>> = {
  distance: { distance: 1 },
  time: { driving: 1 },
  hours: { duty: 1 },
};

/** Timing, checking and printing a plan take time too, which the search leaves for them. */
const CLOSING_SECONDS_PER_STOP = 2e-5;

export interface PlanOptions extends TravelOptions {
  /** The default is driving time; or a benchmark's distance; or the vehicles' own costs, where they have any. */
  minimize?: (typeof OBJECTIVES)[number];
  /** Uses every vehicle, and lowers the largest share of this. */
  balance?: Balance;
}

/**
 * Shares the stops among the vehicles, and orders each route. Those that cannot be served are in `unserved`.
 *
 * @throws InputError if the options ask for something that the instance does not have.
 */
export async function planFleet(given: Instance, options: PlanOptions & SearchOptions = {}): Promise<Fleet> {
  const { balance, minimize } = options;
  const budget = Budget.start(options, WORK_PER_SECOND);
  budget.reserve(given.stops.length * CLOSING_SECONDS_PER_STOP);
  if (balance === "load" && given.loads.length === 0) throw new InputError("has no loads for --balance load");
  const assessor = new Assessor(given, options);
  const { instance, problem, explainer } = assessor;
  const task = {
    firstRoutes: assessor.soundRoutes(instance.firstRoutes, options),
    isHopeless: (stop: number): boolean => explainer.certainReason(stop) !== undefined,
    fewestVehicles: minimize === "vehicles",
    balance,
    keepsFleetSize: instance.isFleetUnlimited || minimize === "vehicles",
    onBest: (cost: number): void => options.onProgress?.(costText(cost, instance)),
  };
  const found = await search(assessor.engine, task, budget);
  const routes = instance.firstRoutes.length > 0 ? found.routes : onFirstVehicles(problem, found.routes);
  const { violations, ...fleet } = await assessor.record(routes, (stop, count) =>
    explainer.nearestMiss(stop, routes, count),
  );
  if (violations.length > 0) throw new Error(`the search broke a limit: ${violations[0].detail}`);
  const unbalanced = found.unbalanced?.map((route) => assessor.routeRecord(route));
  return {
    ...fleet,
    stopped: found.stopped,
    balance: balance &&
      unbalanced && {
        by: balance,
        largest: largestShare(fleet.routes, balance),
        unbalancedLargest: largestShare(unbalanced, balance),
        unbalancedCost: totalsOf(unbalanced).cost,
      },
  };
}

/**
 * Times a plan as it stands, and lists the limits that it breaks in `violations`.
 *
 * @param plan A `fleet` record; or the text of one, of VROOM's reply, of a `.sol` file or of a table.
 */
export async function evaluatePlan(
  given: Instance,
  plan: string | object,
  options: PlanOptions = {},
): Promise<Fleet> {
  const { instance, routes } = matchPlan(given, readPlan(plan));
  return evaluateRoutes(instance, routes, options);
}

export function evaluateRoutes(instance: Instance, routes: Route[], options: PlanOptions): Promise<Fleet> {
  return new Assessor(instance, options).record(routes, () => ({
    reason: "omitted",
    certain: false,
    detail: "not in the plan",
  }));
}

/** Times routes, checks them and puts them into words. */
class Assessor {
  readonly instance: Instance;
  readonly problem: Problem;
  readonly engine: Engine;
  readonly explainer: Explainer;
  private readonly estimated: boolean;
  private readonly scheduler: Scheduler;
  private readonly checker: Checker;

  constructor(given: Instance, options: PlanOptions) {
    const { travels, estimated } = travelsOf(given, options);
    this.instance = withObjective(given, options);
    this.problem = { ...this.instance.problem, travels };
    this.estimated = estimated;
    const needsDistance = this.problem.vehicles.some(
      ({ rates, maxDistance, travel }) =>
        (rates.distance > 0 || maxDistance < Infinity) && !travels[travel].distance,
    );
    if (needsDistance)
      throw new InputError("has times but no distances, which a cost or limit of distance needs");
    this.engine = new Engine(new Model(this.problem, options.balance === "hours"));
    this.scheduler = new Scheduler(this.engine);
    this.checker = new Checker(this.problem);
    this.explainer = new Explainer(this.instance, this.problem, this.scheduler, this.checker);
  }

  /** Those of the routes that keep every limit. */
  soundRoutes(routes: Route[], { onWarning }: PlanOptions): Route[] {
    return routes.filter((route) => {
      const [violation] = this.checker.violationsOf([this.scheduler.timetable(route)]);
      if (violation)
        onWarning?.(`the steps given are set aside, since ${this.explainer.sentence(violation, "would be")}`);
      return !violation;
    });
  }

  routeRecord(route: Route): FleetRoute {
    return routeRecord(this.instance, this.problem, this.scheduler.timetable(route));
  }

  /** @param excuse Explains a stop that is left out though it could be served alone. */
  async record(
    given: Route[],
    excuse: (stop: number, unservedCount: number) => Explanation,
  ): Promise<Fleet & Required<Pick<Fleet, "violations">>> {
    const { instance, problem, explainer } = this;
    const timetables = given
      .toSorted((a, b) => a.vehicle - b.vehicle)
      .map((route) => this.scheduler.timetable(route));
    const routes = timetables.map((timetable) => routeRecord(instance, problem, timetable));
    const served = new Set(given.flatMap((route) => route.visits));
    const left = [...problem.stops.keys()].filter((stop) => !served.has(stop));
    return {
      type: "fleet",
      name: instance.name,
      ...totalsOf(routes),
      unit: instance.unit,
      clock: instance.clock,
      estimated: this.estimated,
      stopped: undefined,
      loads: instance.loads,
      balance: undefined,
      violations: this.checker.violationsOf(timetables).map((violation) => ({
        limit: violation.limit,
        vehicle: instance.vehicles[violation.vehicle].name,
        id: instance.stops[violation.stop ?? -1]?.id,
        detail: explainer.sentence(violation, "is"),
      })),
      unserved: left.map(
        (stop): Unserved => ({
          ...stopFields(instance, stop),
          ...(explainer.certainReason(stop) ?? excuse(stop, left.length)),
        }),
      ),
      routes,
      ...(await followStreets(instance, problem, timetables, routes)),
    };
  }
}

function withObjective(instance: Instance, { minimize = "vehicles" }: PlanOptions): Instance {
  if (minimize === "vehicles") return instance;
  const { problem, clock } = instance;
  const rates = { ...FREE, ...RATES[minimize] };
  const changed = new Map([...new Set(problem.vehicles)].map((vehicle) => [vehicle, { ...vehicle, rates }]));
  return {
    ...instance,
    unit: clock === "none" ? "cost" : minimize === "distance" ? "m" : "s",
    problem: { ...problem, vehicles: problem.vehicles.map((vehicle) => changed.get(vehicle) ?? vehicle) },
  };
}

/** Among vehicles that are alike, the first gets the route with the input's first stop, and so on. */
function onFirstVehicles({ vehicles }: Problem, routes: Route[]): Route[] {
  const byVehicle = new Map(routes.map((route) => [route.vehicle, route.visits]));
  const firstStop = (visits: number[]): number => visits.reduce((a, b) => (b >= 0 && b < a ? b : a));
  return kindsOf(vehicles).flatMap((kind) =>
    kind
      .map((vehicle) => byVehicle.get(vehicle))
      .filter((visits) => visits !== undefined)
      .sort((a, b) => firstStop(a) - firstStop(b))
      .map((visits, i) => ({ vehicle: kind[i], visits })),
  );
}

function largestShare(routes: FleetRoute[], balance: Balance): number {
  const shareOf = ({ duration, steps }: FleetRoute): number => {
    if (balance === "hours") return duration;
    if (balance === "stops")
      return steps.filter(({ kind }) => kind === "delivery" || kind === "pickup").length;
    return sum(steps, ({ delivery, pickup }) => (delivery?.[0] ?? 0) + (pickup?.[0] ?? 0));
  };
  return routes.reduce((largest, route) => Math.max(largest, shareOf(route)), 0);
}
