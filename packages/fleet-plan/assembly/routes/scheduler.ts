// Times a route: it ends as early as it can within its longest duration, and leaves as late as it then can.
//
// Breaks are placed by dynamic programming along the legs, where a state is the number of breaks that are over.
// Each state keeps its earliest time, its waiting so far, and its slack: how much later the route could have left.
import { List, none } from "../problem/list";
import { Break, Kind, Node, Numbers } from "../problem/node";
import { anyTime, dimensions, TOLERANCE } from "../problem/problem";
import { output } from "../problem/tape";

const MOST_STATES: i32 = 17;
/** Leaving this much later than a window allows makes a route try another window, or another leg for a break. */
const NUDGE: f64 = 1;

/** A leg, and the visit that it leads to. */
class Leg {
  travel: f64 = 0;
  dwell: f64 = 0;
  release: f64 = 0;
  windows: Numbers = none<Numbers>();
  /** A bit for each break that the load rules out. */
  barredBreaks: i32 = 0;
  /** For each state after the leg, that before it. */
  cameFrom: StaticArray<u8> = new StaticArray<u8>(MOST_STATES);
}

class State {
  time: f64 = 0;
  waited: f64 = 0;
  slack: f64 = 0;
  isRoadside: bool = false;
}

/** The route to be timed, without its start and end. */
export const visits = new List<Node>();
/** Of the route last timed: its time not spent waiting. */
export let busy: f64 = 0;

const legs = new List<Leg>();
const states = new StaticArray<State>(MOST_STATES);
for (let i = 0; i < MOST_STATES; i++) states[i] = new State();
let breaks = none<StaticArray<Break>>();
let breakCount: i32 = 0;
let earliestDeparture: f64 = 0;
let latestEnd: f64 = 0;
let hasChoices: bool = false;
let mayBeLate: bool = false;
let departure: f64 = 0;

/**
 * From start to end, or Infinity if no timing keeps every limit on time.
 *
 * @param isLinked Whether the visits that are in a route are in one of this kind, so that their legs are known.
 */
export function durationOfVisits(kind: Kind, isLinked: bool): f64 {
  lay(kind, isLinked);
  return chooseDeparture(kind.maxDuration);
}

/**
 * Writes the departure, then the state before each leg and after the last. A route that must be late is timed too,
 * so that the checker can say by how much.
 */
export function writeTiming(kind: Kind): void {
  if (durationOfVisits(kind, false) === Infinity && chooseDeparture(f64.MAX_VALUE) === Infinity) {
    mayBeLate = true;
    latestEnd = f64.MAX_VALUE;
    for (let i = 0; i <= visits.length; i++) if (legs.at(i).travel === Infinity) legs.at(i).travel = 0;
    if (chooseDeparture(f64.MAX_VALUE) === Infinity) {
      breakCount = 0;
      chooseDeparture(f64.MAX_VALUE);
    }
  }
  let state = drive(departure);
  for (let i = visits.length; i >= 0; i--) {
    output.push(state);
    state = legs.at(i).cameFrom[state];
  }
  output.push(state);
  output.push(visits.length + 2);
  output.push(state === 0 ? departure : max(departure, breaks[state - 1].last));
  output.reverse();
}

function lay(kind: Kind, isLinked: bool): void {
  const count = visits.length;
  while (legs.length <= count) legs.push(new Leg());
  breaks = kind.breaks;
  breakCount = breaks.length;
  latestEnd = kind.end.close;
  mayBeLate = false;
  hasChoices = breakCount > 0;
  const last = legs.at(count);
  // The end has no release of its own, so it keeps the first trip's for now.
  last.release = kind.start.open;
  let trip = last;
  let from = kind.start;
  for (let i = 0; i < count; i++) {
    const visit = visits.at(i);
    const leg = legs.at(i);
    leg.travel =
      isLinked && visit.prev === from && from !== visit ? from.legTime : kind.time.between(from, visit);
    leg.windows = visit.windows;
    leg.release = 0;
    if (visit.isStop) {
      leg.dwell = visit.service[kind.type] + (visit.place === from.place ? 0 : visit.setup[kind.type]);
      trip.release = max(trip.release, visit.release);
      if (visit.windows.length > 4) hasChoices = true;
    } else {
      leg.dwell = kind.reloadTime;
      trip = leg;
    }
    from = visit;
  }
  last.travel = kind.time.between(from, kind.end);
  last.dwell = 0;
  last.windows = anyTime;
  earliestDeparture = last.release;
  if (breakCount > 0) barBreaks();
}

function barBreaks(): void {
  for (let i = 0; i <= visits.length; i++) legs.at(i).barredBreaks = 0;
  for (let b = 0; b < breakCount; b++) {
    const maxLoad = breaks[b].maxLoad;
    for (let d = 0; d < min(dimensions, maxLoad.length); d++) {
      let onBoard: f64 = 0;
      let returning: f64 = 0;
      for (let i = 0; i <= visits.length; i++) {
        if (i === 0 || !visits.at(i - 1).isStop) {
          onBoard -= returning;
          returning = 0;
          for (let j = i; j < visits.length && visits.at(j).isStop; j++) {
            if (visits.at(j).isPaired) continue;
            onBoard += visits.at(j).delivery[d];
            returning += visits.at(j).pickup[d];
          }
        } else onBoard += visits.at(i - 1).pickup[d] - visits.at(i - 1).delivery[d];
        if (onBoard > maxLoad[d] + TOLERANCE) legs.at(i).barredBreaks |= 1 << b;
      }
    }
  }
}

/** Sets `departure`, and returns the duration. */
function chooseDeparture(maxDuration: f64): f64 {
  let duration: f64 = Infinity;
  let end: f64 = Infinity;
  for (let start = earliestDeparture; start < Infinity; ) {
    const best = drive(start);
    if (best < 0 || states[best].time > end + TOLERANCE) break;
    const state = states[best];
    const delay = max(0, min(state.waited, state.slack));
    if (state.time - start - delay <= maxDuration) {
      end = state.time;
      departure = start + delay;
      duration = end - departure;
      busy = end - start - state.waited;
    }
    if (!hasChoices) break;
    if (delay < state.waited) start += delay + NUDGE;
    else start = duration < Infinity ? Infinity : afterNextBreak(start + delay);
  }
  return duration;
}

/** The first time after `time` at which a route could leave and so go without one more break. */
function afterNextBreak(time: f64): f64 {
  for (let i = 0; i < breakCount; i++) if (breaks[i].last > time) return breaks[i].last;
  return Infinity;
}

/** Drives the whole route. Returns the state that ends soonest, or -1. */
function drive(start: f64): i32 {
  for (let i = 0, time = start; i <= breakCount; i++) {
    const state = states[i];
    state.time = time;
    state.waited = time - start;
    state.slack = Infinity;
    state.isRoadside = false;
    if (i < breakCount) time = max(time, breaks[i].last);
  }
  for (let i = 0; i <= visits.length; i++) {
    const leg = legs.at(i);
    let isAlive = false;
    // Downwards, since each state is made from itself and those below.
    for (let to = breakCount; to >= 0; to--) {
      for (let from = to; from >= 0; from--) if (states[from].time < Infinity) driveLeg(leg, from, to);
      if (states[to].time < Infinity) isAlive = true;
    }
    if (!isAlive) return -1;
  }
  let best = -1;
  for (let i = breakCount, limit = latestEnd; i >= 0; i--) {
    if (states[i].time <= limit) {
      best = i;
      limit = states[i].time;
    }
    if (i > 0) limit = min(limit, breaks[i - 1].first);
  }
  return best;
}

/** Takes the breaks between two states on a leg, serves its visit, and keeps the outcome if it is the best. */
function driveLeg(leg: Leg, from: i32, to: i32): void {
  const before = states[from];
  const after = states[to];
  let time = before.time;
  let waited = before.waited;
  let slack = before.slack;
  let isRoadside = before.isRoadside;
  let ahead = leg.travel;
  if (from === to) after.time = Infinity;
  for (let i = from; i < to; i++) {
    const windows = breaks[i].windows;
    const window = windowAt(windows, time);
    const early = max(0, windows[window] - time);
    if (early === Infinity || leg.barredBreaks & (1 << i)) return;
    if (early > 0 && early < ahead) isRoadside = true;
    slack = min(slack, waited + windows[window + 1] - time);
    waited += max(0, early - ahead);
    ahead = max(0, ahead - early);
    time += early + breaks[i].duration;
  }
  time += ahead;
  const window = windowAt(leg.windows, time);
  const isLate = mayBeLate && leg.windows[window] === Infinity;
  const start = isLate ? time : max(max(time, leg.windows[window]), leg.release);
  const done = start + leg.dwell;
  // Other things being equal, a driver would rather rest at a stop than by the road.
  if (done > after.time || (done === after.time && (isRoadside || !after.isRoadside))) return;
  after.time = done;
  after.slack = min(slack, isLate ? waited : waited + leg.windows[window + 1] - time);
  after.waited = waited + start - time;
  after.isRoadside = isRoadside;
  leg.cameFrom[to] = u8(from);
}

/** The first window that has not closed by `time`. */
function windowAt(windows: Numbers, time: f64): i32 {
  let window = 0;
  while (windows[window + 1] + TOLERANCE < time) window += 2;
  return window;
}
