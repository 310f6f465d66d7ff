// Works out a route's times, loads and value, after its nodes have changed.
import { none } from "../problem/list";
import { Kind, Node, Route } from "../problem/node";
import { dimensions, hasPeaks, hasReleases, isTimed, loadScale } from "../problem/problem";
import { read, readInteger } from "../problem/tape";
import { busy, durationOfVisits, visits } from "./scheduler";

/** The price of a limit that may not be broken. It is finite, so that no excess costs nothing. */
export const HARD: f64 = 1e300;
const GREATEST_PENALTY: f64 = 1e200;

export enum Balance {
  None,
  Hours,
  Stops,
  Load,
}

/** What a search is told to keep low, beyond the routes' costs, and what it has done so far. */
class Terms {
  overloadPrice: f64 = HARD;
  warpPrice: f64 = HARD;
  balance: Balance = Balance.None;
  /** Shares above the floor, and again those above the cap, cost the price. */
  shareFloor: f64 = 0;
  shareCap: f64 = 0;
  sharePrice: f64 = 0;
  /** How many routes have each fault. */
  overloaded: i32 = 0;
  warped: i32 = 0;
  /** A count of what has been done, which stands in for time under `--effort`. */
  work: i32 = 0;
}

export const terms = new Terms();

export function readTerms(): void {
  terms.overloadPrice = HARD;
  terms.warpPrice = HARD;
  terms.balance = readInteger();
  terms.shareFloor = read();
  terms.shareCap = read();
  terms.sharePrice = read();
}

export function update(route: Route): void {
  if (isTimed) {
    if (hasReleases) sweepReleases(route);
    sweepTimes(route);
  }
  updateAllButTimes(route);
}

/** Like `update`, for a route that has gained just this stop. The change in its times seldom goes far. */
export function updateAround(stop: Node): void {
  const route = stop.route;
  if (!isTimed || hasReleases || route.warp > 0 || route.size === 1) {
    update(route);
    return;
  }
  let time = stop.prev.earliest;
  for (let node = stop; node !== route.end; node = node.next) {
    time += node.prev.legTime;
    if (time > node.close) break;
    time = max(time, node.open) + node.dwell;
    if (time === node.earliest && node !== stop) break;
    node.earliest = time;
    terms.work++;
  }
  time = stop.next.latest;
  if (stop.prev.earliest + stop.prev.legTime > stop.close || stop.earliest + stop.legTime > time) {
    update(route);
    return;
  }
  for (let node = stop; node !== route.start; node = node.prev) {
    time = min(node.close, time - node.legTime - node.dwell);
    if (time === node.latest && node !== stop) break;
    node.latest = time;
  }
  updateAllButTimes(route);
}

function updateAllButTimes(route: Route): void {
  const kind = route.kind;
  const overload = hasPeaks ? sweepLoads(route) : overloadWith(route, none<Node>());
  terms.overloaded += i32(overload > 0) - i32(route.overload > 0);
  route.overload = overload;
  route.room = hasPeaks || dimensions === 0 ? Infinity : max(0, kind.capacity[0] - route.carried[0]);
  route.isSound = route.size <= kind.maxStops && (!kind.hasRange || isInRange(route));
  if (kind.needsScheduler && route.isSound && route.warp === 0) {
    route.duration =
      route.size > 0 ? durationWith(route, none<Node>(), none<Node>(), none<Node>(), none<Node>()) : 0;
    route.busy = route.size > 0 ? busy : 0;
    route.isSound = route.duration < Infinity;
    route.timeValue = valueOfTime(kind, route.duration);
  }
  const usage =
    kind.fixedCost + route.legCost + kind.serviceRate * route.service + kind.dutyRate * route.duration;
  route.cost = route.size > 0 ? usage : 0;
  reprice(route);
}

export function reprice(route: Route): void {
  let penalty = route.overload * terms.overloadPrice + route.warp * terms.warpPrice;
  if (terms.balance !== Balance.None) penalty += sharePenalty(shareOf(route));
  route.value = route.isSound && penalty < GREATEST_PENALTY ? route.cost + penalty : Infinity;
}

/** The overload of a route without peaks, with one more stop unless that is none. */
export function overloadWith(route: Route, stop: Node): f64 {
  let overload: f64 = 0;
  for (let d = 0; d < dimensions; d++) {
    const load = route.carried[d] + (stop === none<Node>() ? 0 : stop.amount[d]);
    overload += max(0, load - route.kind.capacity[d]) * loadScale[d];
  }
  return overload;
}

/** A route's duration with up to two more nodes, each after a node or else none. They may follow the same one. */
export function durationWith(
  route: Route,
  first: Node,
  firstAfter: Node,
  second: Node,
  secondAfter: Node,
): f64 {
  visits.length = 0;
  for (let node = route.start; node !== route.end; node = node.next) {
    if (node !== route.start) visits.push(node);
    if (node === firstAfter) visits.push(first);
    if (node === secondAfter) visits.push(second);
  }
  terms.work += (3 + 4 * route.kind.breaks.length) * visits.length + 8;
  return durationOfVisits(route.kind, true);
}

export function valueOfTime(kind: Kind, duration: f64): f64 {
  return kind.dutyRate * duration + (terms.balance === Balance.Hours ? sharePenalty(duration) : 0);
}

export function shareOf(route: Route): f64 {
  if (terms.balance === Balance.Hours) return route.duration;
  return terms.balance === Balance.Load ? route.carried[0] : f64(route.size);
}

export function sharePenalty(share: f64): f64 {
  return terms.sharePrice * (max(0, share - terms.shareFloor) + max(0, share - terms.shareCap));
}

/** Sets the earliest and latest times, the time warp, and the sums along legs, which an impassable leg spoils. */
function sweepTimes(route: Route): void {
  const start = route.start;
  const end = route.end;
  let time = end.close;
  end.latest = time;
  for (let node = end.prev; node !== start; node = node.prev) {
    time = max(node.open, min(node.close, time - node.legTime - node.dwell));
    node.latest = time;
  }
  let warp: f64 = 0;
  let cost: f64 = 0;
  time = start.open;
  for (let node = start; node !== end; ) {
    node.earliest = time;
    cost += node.legCost;
    time += node.legTime;
    node = node.next;
    time = max(time, node.open);
    warp += max(0, time - node.close);
    time = min(time, node.close) + node.dwell;
  }
  terms.warped += i32(warp > 0) - i32(route.warp > 0);
  route.warp = warp;
  route.legCost = cost;
  terms.work += route.size;
}

function isInRange(route: Route): bool {
  const kind = route.kind;
  route.driving = 0;
  route.distance = 0;
  for (let node = route.start; node !== route.end && route.size > 0; node = node.next) {
    route.driving += node.legTime;
    if (kind.maxDistance < Infinity) route.distance += kind.legDistance(node, node.next);
  }
  terms.work += route.size;
  return route.driving <= kind.maxDriving && route.distance <= kind.maxDistance;
}

/** Opens each trip's depot when the last of its goods is released. */
function sweepReleases(route: Route): void {
  let release: f64 = 0;
  for (let node = route.end.prev; node !== route.start; node = node.prev) {
    if (node.isStop) release = max(release, node.release);
    else {
      node.open = release;
      release = 0;
    }
  }
  route.start.open = max(release, route.kind.start.open);
}

/** Sets the loads and their peaks. Returns the overload. */
function sweepLoads(route: Route): f64 {
  let overload: f64 = 0;
  for (let d = 0; d < dimensions; d++) {
    let onBoard: f64 = 0;
    for (let depot = route.start; depot !== route.end; ) {
      let returning: f64 = 0;
      let last = depot.next;
      for (; last.isStop; last = last.next) {
        if (last.isPaired) continue;
        onBoard += last.delivery[d];
        returning += last.pickup[d];
      }
      let peak: f64 = 0;
      for (let node = depot; node !== last; node = node.next) {
        if (node !== depot) onBoard += node.pickup[d] - node.delivery[d];
        peak = max(peak, onBoard);
        node.load[d] = onBoard;
        node.peakBefore[d] = peak;
      }
      overload += max(0, peak - route.kind.capacity[d]) * loadScale[d];
      peak = 0;
      for (let node = last; node !== depot; ) {
        node = node.prev;
        peak = max(peak, node.load[d]);
        node.peakAfter[d] = peak;
      }
      onBoard -= returning;
      depot = last;
    }
  }
  terms.work += dimensions * route.size;
  return overload;
}
