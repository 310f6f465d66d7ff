import type { Fleet, FleetRoute, FleetStep, Unserved } from "@karakuri/core/records/fleet";
import { type Instance, taskType } from "../instance.ts";
import { sum, tidy } from "../record.ts";
import { isStop } from "./steps.ts";

const CAUSES: Record<string, string> = {
  capacity: "load",
  window: "delay",
  shift: "delay",
  stops: "max_tasks",
  pair: "precedence",
  break: "missing_break",
  driving: "max_travel_time",
  distance: "max_distance",
};

type Totals = Record<"cost" | "setup" | "service" | "duration" | "waiting_time" | "priority", number> & {
  distance?: number;
  violations: { cause: string }[];
};

/** The reply of VROOM's API, as an object. Its times and costs are whole numbers, but for a benchmark. */
export function toVroom(fleet: Fleet, instance: Instance): object {
  const writer = new ReplyWriter(fleet, instance);
  const routes = fleet.routes.map((route) => writer.route(route));
  const total = (key: Exclude<keyof Totals, "violations">): number => sum(routes, (route) => route[key] ?? 0);
  return {
    code: 0,
    summary: {
      cost: total("cost"),
      routes: routes.length,
      unassigned: fleet.unserved.length,
      ...writer.amounts(fleet.routes.flatMap((route) => route.steps)),
      setup: total("setup"),
      service: total("service"),
      duration: total("duration"),
      waiting_time: total("waiting_time"),
      priority: total("priority"),
      distance: fleet.distance === undefined ? undefined : total("distance"),
      violations: routes.flatMap((route) => route.violations),
    },
    unassigned: fleet.unserved.map((stop) => writer.task(stop)),
    routes,
  };
}

class ReplyWriter {
  private readonly stops: Map<string, number>;
  private readonly vehicles: Map<number, number>;
  private readonly hasIndices: boolean;

  constructor(
    private readonly fleet: Fleet,
    private readonly instance: Instance,
  ) {
    this.stops = new Map(instance.stops.map((stop, i) => [`${taskType(stop)} ${stop.id}`, i]));
    this.vehicles = new Map(instance.vehicles.map(({ id }, i) => [id, i]));
    this.hasIndices = instance.modes.some((mode) => mode.hasMatrix);
  }

  route(route: FleetRoute): Totals & Record<string, unknown> {
    const { instance, fleet } = this;
    const label = instance.vehicles[this.vehicles.get(route.id) ?? 0];
    const setup = sum(route.steps, (step) => step.setup ?? 0);
    const violations = fleet.violations?.filter(({ vehicle }) => vehicle === route.vehicle) ?? [];
    return {
      vehicle: route.id,
      cost: this.whole(route.cost),
      description: instance.format === "sheet" ? label.name : label.description,
      ...this.amounts(route.steps),
      setup: this.whole(setup),
      service: this.whole(sum(route.steps, (step) => step.service) - setup),
      duration: this.whole(route.driving),
      waiting_time: this.whole(sum(route.steps, (step) => step.wait)),
      priority: sum(route.steps, (step) => step.priority ?? 0),
      distance: route.distance && this.whole(route.distance),
      steps: this.steps(route),
      violations: violations.map(({ limit }) => ({ cause: CAUSES[limit] ?? limit })),
    };
  }

  task(stop: FleetStep | Unserved): object {
    const type = taskType(stop);
    const index = this.stops.get(`${type} ${stop.id}`) ?? 0;
    const description = this.instance.format === "sheet" ? stop.name : this.instance.stops[index].description;
    return {
      type,
      description,
      ...this.location(stop, this.instance.problem.stops[index].place),
      id: stop.id,
    };
  }

  amounts(steps: FleetStep[]): object {
    const { loads } = this.fleet;
    const total = (key: "delivery" | "pickup"): number[] =>
      loads.map((_, d) => sum(steps, (step) => step[key]?.[d] ?? 0));
    return loads.length > 0
      ? { delivery: total("delivery"), amount: total("delivery"), pickup: total("pickup") }
      : {};
  }

  private steps({ steps }: FleetRoute): object[] {
    const last = steps[steps.length - 1];
    // VROOM ends an open route with a step at its last stop.
    const closing: FleetStep = {
      ...(steps.findLast(isStop) ?? last),
      arrival: last.departure,
      wait: 0,
      service: 0,
      setup: 0,
      leg: 0,
    };
    let duration = 0;
    let distance = 0;
    const timing = (step: FleetStep): object => {
      duration += step.leg;
      distance += step === closing ? 0 : (step.distance ?? 0);
      return {
        setup: this.whole(step.setup ?? 0),
        service: this.whole(step.service - (step.setup ?? 0)),
        waiting_time: this.whole(step.wait),
        load: step.load.length > 0 ? step.load : undefined,
        arrival: this.whole(step.arrival),
        duration: this.whole(duration),
        violations: [],
        distance: step.distance === undefined ? undefined : this.whole(distance),
      };
    };
    const written = steps.map((step) => ({ ...this.subject(step), ...timing(step) }));
    if (last.kind === "end") return written;
    return [
      ...written,
      { ...this.task(closing), type: "end", id: undefined, description: undefined, ...timing(closing) },
    ];
  }

  private subject(step: FleetStep): object {
    const { kind, id, name } = step;
    if (isStop(step)) return { ...this.task(step), job: id };
    if (kind === "break") return { type: kind, description: name === "Break" ? undefined : name, id };
    return { type: kind, ...this.location(step, id - this.instance.firstPlaceId) };
  }

  private location({ lat, lon, x = lon, y = lat }: FleetStep | Unserved, place: number): object {
    return {
      location: x === undefined ? undefined : [x, y],
      location_index: this.hasIndices ? place : undefined,
    };
  }

  private whole(value: number): number {
    return this.fleet.clock === "none" ? tidy(value) : Math.round(value);
  }
}
