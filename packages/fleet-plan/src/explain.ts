import type { Unserved } from "@karakuri/core/records/fleet";
import { distanceText, durationText, loadText, timeText } from "@karakuri/core/records/fleet-wording";
import type { Checker, Limit, Violation } from "./check.ts";
import type { Instance } from "./instance.ts";
import { between } from "./metric.ts";
import { kindsOf, type Problem, partnersOf, type Route, reloadAt } from "./problem.ts";
import type { Scheduler } from "./schedule.ts";

export type Explanation = Pick<Unserved, "reason" | "certain" | "detail">;

/** The hurdles that a stop must clear, in order. The vehicle that gets furthest gives the reason. */
const HURDLES = ["skills", "capacity", "unreachable", "window", "shift"] as const;
/** For all the unserved stops together: the steps that may be timed, and the legs that may be measured. */
const MOST_STEPS_TIMED = 200_000;
const MOST_LEGS_MEASURED = 5_000_000;

function hurdleOf({ limit }: Violation): number {
  const hurdle = (HURDLES as readonly Limit[]).indexOf(limit);
  return hurdle < 0 ? HURDLES.length - 1 : hurdle;
}

function excessOf({ found = 0, allowed = 0 }: Violation): number {
  return found - allowed;
}

/** Says why stops are unserved and how limits are broken, from what the checker finds in trial routes. */
export class Explainer {
  private readonly partners: Int32Array;
  private readonly pickups: Set<number>;
  /** One vehicle of each kind. */
  private readonly samples: number[];

  constructor(
    private readonly instance: Instance,
    private readonly problem: Problem,
    private readonly scheduler: Scheduler,
    private readonly checker: Checker,
  ) {
    this.partners = partnersOf(problem);
    this.pickups = new Set(problem.pairs.map(([pickup]) => pickup));
    this.samples = kindsOf(problem.vehicles).map(([first]) => first);
  }

  /** Why no vehicle can serve a stop even with no other; undefined if one can. */
  certainReason(stop: number): Explanation | undefined {
    const visits = this.visitsFor(stop);
    let nearest: Violation | undefined;
    for (const vehicle of this.samples) {
      const [first] = this.violations({ vehicle, visits }).sort((a, b) => hurdleOf(a) - hurdleOf(b));
      if (!first) return undefined;
      if (!nearest || (hurdleOf(first) - hurdleOf(nearest) || excessOf(nearest) - excessOf(first)) > 0)
        nearest = first;
    }
    return (
      nearest && { reason: HURDLES[hurdleOf(nearest)], certain: true, detail: this.alone(nearest, stop) }
    );
  }

  /** For a stop that found no room, the place among the cheapest where it breaks the limits least. */
  nearestMiss(stop: number, routes: Route[], unservedCount: number): Explanation {
    const visits = this.visitsFor(stop);
    let allowance = MOST_STEPS_TIMED / unservedCount;
    let nearest: Violation[] = [];
    let least = Infinity;
    for (const { route, at } of this.cheapestPlaces(visits, routes, MOST_LEGS_MEASURED / unservedCount)) {
      const trial = this.scheduler.timetable({ ...route, visits: route.visits.toSpliced(at, 0, ...visits) });
      const violations = this.checker.violationsOf([trial]);
      const duration = trial.steps[trial.steps.length - 1].arrival - trial.steps[0].arrival;
      const miss = violations.reduce((sum, violation) => sum + severity(violation, duration), 0);
      if (violations.length > 0 && miss < least) {
        least = miss;
        nearest = violations.sort((a, b) => severity(b, duration) - severity(a, duration));
      }
      allowance -= trial.steps.length;
      if (allowance < 0) break;
    }
    const detail =
      nearest.length > 0 ? this.sentence(nearest[0], "would be") : "every vehicle that could take it is full";
    return { reason: "no-room", certain: false, detail };
  }

  /** Such as `Van 2 is 40 kg over its 800 kg`. */
  sentence(violation: Violation, verb: "is" | "would be"): string {
    const { instance } = this;
    const { limit, stop, which = 0, found = 0, allowed = 0 } = violation;
    const name = instance.stops[stop ?? -1]?.name ?? "its end";
    const over = (text: (value: number) => string): string =>
      `${text(found - allowed)} over its ${text(allowed)}`;
    const duration = (value: number): string => durationText(value, instance);
    const phrases: Record<Limit, () => string> = {
      capacity: () => over((value) => loadText(value, instance.loads[which])),
      window: () => `${duration(found - allowed)} late at ${name}`,
      shift: () => `done at ${timeText(found, instance)}, ${duration(found - allowed)} after its shift`,
      hours: () => `${over(duration)} on duty`,
      driving: () => `${over(duration)} of driving`,
      distance: () => over((value) => distanceText(value, instance)),
      stops: () => `at ${found} stops, over its ${allowed}`,
      reload: () => `at ${found} reloads, over its ${allowed}`,
      skills: () => {
        const skill = instance.skills[which];
        return skill.isVehicle
          ? `at ${name}, which is for ${skill.name}`
          : `at ${name} without ${skill.name}`;
      },
      release: () => `gone before the goods for ${name} are ready`,
      break: () => "unable to take its break",
      pair: () => `at ${name} without the other end of its shipment, in order`,
      repeat: () => `at ${name}, which is served already`,
      unreachable: () => `unable to reach ${name}`,
      arithmetic: () => `timed at ${found} where ${allowed} is right`,
    };
    return `${instance.vehicles[violation.vehicle].name} ${verb} ${phrases[limit]()}`;
  }

  private alone(violation: Violation, stop: number): string {
    const { instance, problem } = this;
    const { limit, which = 0, found = 0, allowed = 0 } = violation;
    if (limit === "skills") return this.missingSkills(stop);
    if (limit === "unreachable") return "there is no way there and back";
    if (limit === "capacity") {
      const [load, most] = [found, allowed].map((value) => loadText(value, instance.loads[which]));
      return `the load is ${load}; the most that fits is ${most}`;
    }
    if (limit !== "window") return `with no other stop, ${this.sentence(violation, "would be")}`;
    const late = violation.stop ?? stop;
    const subject = late === stop ? "" : `${instance.stops[late].name} `;
    const work = instance.stops[late].finishWindows ? problem.stops[late].service[0] : 0;
    if (allowed < 0)
      return `${subject}takes ${durationText(work, instance)}, which is longer than its window`;
    const [close, earliest] = [allowed, found].map((time) =>
      timeText(time + work, instance, found - allowed < 60),
    );
    return `${subject}closes ${close}; earliest ${work > 0 ? "finish" : "arrival"} ${earliest}`;
  }

  private missingSkills(stop: number): string {
    const needed = new Set(this.visitsFor(stop).flatMap((visit) => this.problem.stops[visit].skills));
    const labels = [...needed].map((skill) => this.instance.skills[skill]);
    const [vehicles, skills] = [true, undefined].map((isVehicle) =>
      labels
        .filter((label) => label.isVehicle === isVehicle)
        .map((label) => label.name)
        .join(" and "),
    );
    if (!vehicles) return `no vehicle has ${skills}`;
    return skills ? `it is for ${vehicles}, but needs ${skills}` : `its shipment is for both ${vehicles}`;
  }

  private visitsFor(stop: number): number[] {
    const partner = this.partners[stop];
    return partner < 0 ? [stop] : this.pickups.has(stop) ? [stop, partner] : [partner, stop];
  }

  private violations(route: Route): Violation[] {
    return this.checker.violationsOf([this.scheduler.timetable(route)]);
  }

  private cheapestPlaces(visits: number[], routes: Route[], most: number): { route: Route; at: number }[] {
    const { stops, vehicles, travels } = this.problem;
    const [first, last] = [stops[visits[0]].place, stops[visits[visits.length - 1]].place];
    const skills = visits.flatMap((visit) => stops[visit].skills);
    const found: { route: Route; at: number; detour: number }[] = [];
    for (const route of routes) {
      const vehicle = vehicles[route.vehicle];
      if (found.length > most) break;
      if (!skills.every((skill) => vehicle.skills.includes(skill))) continue;
      const { time } = travels[vehicle.travel];
      const places = [
        vehicle.start,
        ...route.visits.map((visit) => stops[visit]?.place ?? reloadAt(visit)),
        vehicle.end,
      ];
      for (let at = 0; at + 1 < places.length; at++) {
        const [from, to] = [places[at], places[at + 1]];
        found.push({
          route,
          at,
          detour: between(time, from, first) + between(time, last, to) - between(time, from, to),
        });
      }
    }
    return found.sort((a, b) => a.detour - b.detour);
  }
}

/** How far a limit is passed, as a share of it, or of the route's duration for a time of day. */
function severity(violation: Violation, duration: number): number {
  const { limit, allowed } = violation;
  if (allowed === undefined) return 1;
  return excessOf(violation) / ((limit === "window" || limit === "shift" ? duration : allowed) || 1);
}
