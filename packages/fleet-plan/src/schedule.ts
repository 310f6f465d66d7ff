import { between } from "./metric.ts";
import {
  ANY_TIME,
  type Break,
  type Problem,
  partnersOf,
  type Route,
  reloadAt,
  TOLERANCE,
  type Vehicle,
  type Window,
} from "./problem.ts";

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

/** Leaving this much later than a window allows makes a route try another window, or another leg for a break. */
const NUDGE = 1;

/**
 * Times a route: it ends as early as it can within its longest duration, and leaves as late as it then can.
 *
 * Breaks are placed by dynamic programming along the legs, where a state is the number of breaks that are over.
 * Each state keeps its earliest time, its waiting so far, and its slack: how much later the route could have left
 * (Savelsbergh, 1992).
 */
export class Scheduler {
  /** Of the route last timed: its time not spent waiting, and its setups. */
  busy = 0;
  setups = 0;

  private readonly problem: Problem;
  private readonly partners: Int32Array;
  /** Every list of windows, as opening and closing times, each list ended by a window that never comes. */
  private readonly windows: Float64Array;
  private readonly stopWindows: Int32Array;
  private readonly breakWindows = new Map<Break, number>();

  // The route at hand. Leg i leads to visit i, and the last leg to the end.
  private vehicle: Vehicle;
  private legs = 0;
  private readonly travel: Float64Array;
  private readonly dwell: Float64Array;
  private readonly release: Float64Array;
  private readonly legWindows: Int32Array;
  private readonly restWindows: Int32Array;
  private loads: number[][] = [];
  private earliestDeparture = 0;
  private hasChoices = false;
  private mayBeLate = false;

  private readonly time: Float64Array;
  private readonly waited: Float64Array;
  private readonly slack: Float64Array;
  private readonly isRoadside: Uint8Array;
  /** For each leg and state, the state before the leg. */
  private readonly cameFrom: Int32Array;
  private departure = 0;

  constructor(problem: Problem) {
    this.problem = problem;
    this.partners = partnersOf(problem);
    this.vehicle = problem.vehicles[0];
    const times: number[] = [];
    const add = (windows: Window[]): number => {
      const first = times.length;
      for (const [open, close] of windows) times.push(open, close);
      times.push(Infinity, Infinity);
      return first;
    };
    add([ANY_TIME]);
    this.stopWindows = Int32Array.from(problem.stops, (stop) => add(stop.windows));
    let states = 1;
    for (const { breaks } of new Set(problem.vehicles)) {
      for (const rest of breaks) this.breakWindows.set(rest, add(rest.windows));
      states = Math.max(states, breaks.length + 1);
    }
    this.windows = Float64Array.from(times);
    const legs = 2 * problem.stops.length + 2;
    this.travel = new Float64Array(legs);
    this.dwell = new Float64Array(legs);
    this.release = new Float64Array(legs);
    this.legWindows = new Int32Array(legs);
    this.restWindows = new Int32Array(states);
    this.time = new Float64Array(states);
    this.waited = new Float64Array(states);
    this.slack = new Float64Array(states);
    this.isRoadside = new Uint8Array(states);
    this.cameFrom = new Int32Array(legs * states);
  }

  /** From start to end with the first `count` visits, or Infinity if no timing keeps every limit on time. */
  duration(vehicle: Vehicle, visits: Int32Array, count: number): number {
    this.lay(vehicle, visits, count);
    return this.chooseDeparture(vehicle.maxDuration);
  }

  /** Times a route even if it must be late, so that the checker can say by how much. */
  timetable({ vehicle: index, visits }: Route): Timetable {
    const vehicle = this.problem.vehicles[index];
    const list = Int32Array.from(visits);
    if (
      this.duration(vehicle, list, list.length) === Infinity &&
      this.chooseDeparture(Infinity) === Infinity
    ) {
      this.mayBeLate = true;
      if (this.chooseDeparture(Infinity) === Infinity) {
        this.vehicle = { ...vehicle, breaks: [] };
        this.chooseDeparture(Infinity);
      }
    }
    return { vehicle: index, steps: this.replay(list) };
  }

  private lay(vehicle: Vehicle, visits: Int32Array, count: number): void {
    const { travel, dwell, release, legWindows } = this;
    const { stops, travels } = this.problem;
    const { time } = travels[vehicle.travel];
    const { breaks, type } = vehicle;
    this.vehicle = vehicle;
    this.legs = count + 1;
    this.mayBeLate = false;
    let hasChoices = breaks.length > 0;
    let setups = 0;
    let place = vehicle.start;
    // The end has no release of its own, so it keeps the first trip's.
    let trip = count;
    release[count] = vehicle.shift[0];
    for (let i = 0; i < count; i++) {
      const visit = visits[i];
      const from = place;
      release[i] = 0;
      if (visit < 0) {
        place = reloadAt(visit);
        dwell[i] = vehicle.reloadTime;
        legWindows[i] = 0;
        trip = i;
      } else {
        const stop = stops[visit];
        place = stop.place;
        const setup = place === from ? 0 : stop.setup[type];
        setups += setup;
        dwell[i] = setup + stop.service[type];
        legWindows[i] = this.stopWindows[visit];
        if (stop.release > release[trip]) release[trip] = stop.release;
        if (stop.windows.length > 1) hasChoices = true;
      }
      travel[i] = between(time, from, place);
    }
    travel[count] = between(time, place, vehicle.end);
    dwell[count] = 0;
    legWindows[count] = 0;
    this.earliestDeparture = release[count];
    this.hasChoices = hasChoices;
    this.setups = setups;
    for (let i = 0; i < breaks.length; i++) {
      this.restWindows[i] = this.breakWindows.get(breaks[i]) ?? 0;
      if (breaks[i].maxLoad) this.loads = this.loadsAlong(visits.subarray(0, count));
    }
  }

  /** Sets `departure`, and returns the duration. */
  private chooseDeparture(maxDuration: number): number {
    let duration = Infinity;
    let end = Infinity;
    for (let departure = this.earliestDeparture; ; ) {
      const state = this.drive(departure);
      if (state < 0 || this.time[state] > end + TOLERANCE) return duration;
      const waited = this.waited[state];
      const delay = Math.max(0, Math.min(waited, this.slack[state]));
      const length = this.time[state] - departure - delay;
      if (length <= maxDuration + TOLERANCE) {
        duration = length;
        end = this.time[state];
        this.departure = departure + delay;
        this.busy = end - departure - waited;
      }
      if (!this.hasChoices) return duration;
      if (delay < waited) departure += delay + NUDGE;
      else if (duration < Infinity) return duration;
      else departure = this.afterNextBreak(departure + delay);
    }
  }

  /** The first time after `time` at which a route could leave and so go without one more break. */
  private afterNextBreak(time: number): number {
    for (const rest of this.vehicle.breaks) {
      if (rest.onlyOnDuty && latestEnd(rest) > time) return latestEnd(rest);
    }
    return Infinity;
  }

  /** Drives the whole route. Returns the state that ends soonest, or -1. */
  private drive(departure: number): number {
    const { time, waited, slack } = this;
    const { breaks, shift } = this.vehicle;
    for (let state = 0, start = departure; state <= breaks.length; state++) {
      time[state] = start;
      waited[state] = start - departure;
      slack[state] = Infinity;
      this.isRoadside[state] = 0;
      if (state < breaks.length)
        start = breaks[state].onlyOnDuty ? Math.max(start, latestEnd(breaks[state])) : Infinity;
    }
    for (let leg = 0; leg < this.legs; leg++) {
      let isAlive = false;
      // Downwards, since each state is made from itself and those below.
      for (let state = breaks.length; state >= 0; state--) {
        for (let from = state; from >= 0; from--) {
          if (from === state) this.driveLeg(leg, state, state);
          else if (time[from] < Infinity) this.driveLeg(leg, from, state);
        }
        if (time[state] < Infinity) isAlive = true;
      }
      if (!isAlive) return -1;
    }
    let best = -1;
    let limit = this.mayBeLate ? Number.MAX_VALUE : Math.min(shift[1] + TOLERANCE, Number.MAX_VALUE);
    for (let state = breaks.length; state >= 0; state--) {
      if (time[state] <= limit) {
        best = state;
        limit = time[state];
      }
      if (state === 0 || !breaks[state - 1].onlyOnDuty) break;
      limit = Math.min(limit, breaks[state - 1].windows[0][0]);
    }
    return best;
  }

  /** Takes the breaks between two states on a leg, serves its visit, and keeps the outcome if it is the best. */
  private driveLeg(leg: number, from: number, to: number): void {
    const { windows } = this;
    let time = this.time[from];
    let waited = this.waited[from];
    let slack = this.slack[from];
    let isRoadside = this.isRoadside[from];
    let ahead = this.travel[leg];
    if (from === to) this.time[to] = Infinity;
    if (time === Infinity) return;
    for (let i = from; i < to; i++) {
      const rest = this.vehicle.breaks[i];
      const window = this.windowAt(this.restWindows[i], time);
      const early = Math.max(0, windows[window] - time);
      if (early === Infinity || rest.maxLoad?.some((most, d) => this.loads[leg][d] > most + TOLERANCE))
        return;
      if (early > 0 && early < ahead) isRoadside = 1;
      slack = Math.min(slack, waited + windows[window + 1] - time);
      waited += Math.max(0, early - ahead);
      ahead = Math.max(0, ahead - early);
      time += early + rest.duration;
    }
    time += ahead;
    if (time === Infinity) return;
    const window = this.windowAt(this.legWindows[leg], time);
    const isLate = this.mayBeLate && windows[window] === Infinity;
    const start = isLate ? time : Math.max(time, windows[window], this.release[leg]);
    const done = start + this.dwell[leg];
    // Other things being equal, a driver would rather rest at a stop than by the road.
    if (done > this.time[to] || (done === this.time[to] && isRoadside >= this.isRoadside[to])) return;
    this.time[to] = done;
    this.slack[to] = Math.min(slack, isLate ? waited : waited + windows[window + 1] - time);
    this.waited[to] = waited + start - time;
    this.isRoadside[to] = isRoadside;
    this.cameFrom[leg * this.time.length + to] = from;
  }

  /** The first window of a list that has not closed by `time`. */
  private windowAt(list: number, time: number): number {
    let window = list;
    while (this.windows[window + 1] + TOLERANCE < time) window += 2;
    return window;
  }

  private waitFor(list: number, time: number): number {
    const open = this.windows[this.windowAt(list, time)];
    return open === Infinity ? 0 : Math.max(0, open - time);
  }

  /** The steps of the route at hand, from its chosen departure. */
  private replay(visits: Int32Array): Step[] {
    const { vehicle, legs } = this;
    const states = new Array<number>(legs + 1).fill(0);
    // A route with an impassable leg has no timing, and the checker says so.
    const isPassable = this.travel.subarray(0, legs).every(Number.isFinite);
    if (isPassable) {
      states[legs] = this.drive(this.departure);
      for (let leg = legs - 1; leg >= 0; leg--)
        states[leg] = this.cameFrom[leg * this.time.length + states[leg + 1]];
    }
    const loads = this.loadsAlong(visits);
    const steps: Step[] = [];
    const skipped = vehicle.breaks.slice(0, states[0]).map(latestEnd);
    let time = Math.max(isPassable ? this.departure : this.earliestDeparture, ...skipped);
    const add = (step: Pick<Step, "kind" | "index" | "load"> & Partial<Step>): void => {
      const { driving = 0, wait = 0, setup = 0, service = 0 } = step;
      steps.push({ ...step, driving, arrival: time + driving, wait, setup, service });
      time += driving + wait + setup + service;
    };
    add({ kind: "start", index: vehicle.start, load: loads[0] });
    for (let leg = 0; leg < legs; leg++) {
      let ahead = isPassable || this.travel[leg] < Infinity ? this.travel[leg] : 0;
      for (let index = states[leg]; index < states[leg + 1]; index++) {
        const early = this.waitFor(this.restWindows[index], time);
        const driving = Math.min(ahead, early);
        const service = vehicle.breaks[index].duration;
        add({ kind: "break", index, driving, wait: early - driving, service, load: loads[leg] });
        ahead -= driving;
      }
      const wait = Math.max(
        this.waitFor(this.legWindows[leg], time + ahead),
        this.release[leg] - time - ahead,
      );
      const timing = { driving: ahead, wait, load: loads[Math.min(leg + 1, legs - 1)] };
      const visit = visits[leg];
      if (leg === legs - 1) add({ kind: "end", index: vehicle.end, ...timing });
      else if (visit < 0)
        add({ kind: "reload", index: reloadAt(visit), ...timing, service: this.dwell[leg] });
      else {
        const service = this.problem.stops[visit].service[vehicle.type];
        add({ kind: "stop", index: visit, ...timing, setup: this.dwell[leg] - service, service });
      }
    }
    return steps;
  }

  /** What is on board along each leg. */
  private loadsAlong(visits: Int32Array): number[][] {
    const { stops, dimensions } = this.problem;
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

function latestEnd({ windows, duration }: Break): number {
  return windows[windows.length - 1][1] + duration;
}
