import type { Engine } from "./engine/engine.ts";
import { between } from "./metric.ts";
import { partnersOf, type Route, reloadAt, TOLERANCE, type Window } from "./problem.ts";

export interface Step {
  kind: "start" | "stop" | "break" | "reload" | "end";
  /** Which stop, or which of the vehicle's breaks. Otherwise the place. */
  index: number;
  /** Driving time since the step before. A break may cut a leg in two. */
  driving: number;
  arrival: number;
  wait: number;
  setup: number;
  service: number;
  /** On board afterwards. */
  load: number[];
}

export interface Timetable {
  vehicle: number;
  steps: Step[];
}

/** Spells out each step of a route, from the departure and the legs for breaks that the engine chooses. */
export class Scheduler {
  private readonly partners: Int32Array;

  constructor(private readonly engine: Engine) {
    this.partners = partnersOf(engine.model.problem);
  }

  /** Times a route even if it must be late, so that the checker can say by how much. */
  timetable(route: Route): Timetable {
    const { stops, vehicles, travels } = this.engine.model.problem;
    const { visits } = route;
    const vehicle = vehicles[route.vehicle];
    const { departure, breaksOver } = this.engine.time(route);
    const loads = this.loadsAlong(visits);
    const steps: Step[] = [];
    let time = departure;
    function add(kind: Step["kind"], index: number, load: number[], times: Partial<Step>): void {
      const { driving = 0, wait = 0, setup = 0, service = 0 } = times;
      steps.push({ kind, index, driving, arrival: time + driving, wait, setup, service, load });
      time += driving + wait + setup + service;
    }

    /** Takes a leg's breaks. Returns the driving that is left. */
    function drive(leg: number, from: number, to: number): number {
      const length = between(travels[vehicle.travel].time, from, to);
      // An impassable leg has no timing, and the checker says so.
      let ahead = length < Infinity ? length : 0;
      for (let index = breaksOver[leg]; index < breaksOver[leg + 1]; index++) {
        const { windows, duration } = vehicle.breaks[index];
        const early = waitFor(windows, time);
        const driving = Math.min(ahead, early);
        add("break", index, loads[leg], { driving, wait: early - driving, service: duration });
        ahead -= driving;
      }
      return ahead;
    }

    let place = vehicle.start;
    add("start", place, loads[0], {});
    for (const [leg, visit] of visits.entries()) {
      const from = place;
      place = visit < 0 ? reloadAt(visit) : stops[visit].place;
      const driving = drive(leg, from, place);
      if (visit < 0) {
        let ready = time + driving;
        for (let i = leg + 1; visits[i] >= 0; i++) ready = Math.max(ready, stops[visits[i]].release);
        add("reload", place, loads[leg + 1], {
          driving,
          wait: ready - time - driving,
          service: vehicle.reloadTime,
        });
      } else {
        const { windows, setup, service } = stops[visit];
        const work = { setup: place === from ? 0 : setup[vehicle.type], service: service[vehicle.type] };
        add("stop", visit, loads[leg + 1], { driving, wait: waitFor(windows, time + driving), ...work });
      }
    }
    add("end", vehicle.end, loads[visits.length], { driving: drive(visits.length, place, vehicle.end) });
    return { vehicle: route.vehicle, steps };
  }

  /** What is on board along each leg. */
  private loadsAlong(visits: number[]): number[][] {
    const { stops, dimensions } = this.engine.model.problem;
    const loads = Array.from({ length: visits.length + 1 }, () => new Array<number>(dimensions));
    for (let d = 0; d < dimensions; d++) {
      let toDeliver = 0;
      for (let leg = visits.length; leg >= 0; leg--) {
        loads[leg][d] = toDeliver;
        const visit = visits[leg - 1];
        if (visit < 0) toDeliver = 0;
        else if (this.partners[visit] < 0) toDeliver += stops[visit].delivery[d];
      }
      let collected = 0;
      let shipped = 0;
      visits.forEach((visit, i) => {
        if (visit < 0) collected = 0;
        else if (this.partners[visit] < 0) collected += stops[visit].pickup[d];
        else shipped += stops[visit].pickup[d] - stops[visit].delivery[d];
        loads[i + 1][d] += collected + shipped;
      });
    }
    return loads;
  }
}

/** Until the first window that has not closed; or 0, if all have. */
function waitFor(windows: Window[], time: number): number {
  const [open] = windows.find(([, close]) => time <= close + TOLERANCE) ?? [time];
  return Math.max(0, open - time);
}
