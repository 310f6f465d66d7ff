// The best place found for a request so far, and the tests that few places get as far as.
import { none } from "../problem/list";
import { Metric, Node, Route } from "../problem/node";
import { TOLERANCE } from "../problem/problem";
import { durationWith, valueOfTime } from "../routes/value";
import { below } from "./random";

/** One good place in this many is passed over. */
const BLINK_PERIOD: i32 = 100;

export enum Care {
  /** The scheduler's verdict is estimated. */
  Quick,
  Exact,
  /** Exact, and no place is passed over. */
  Thorough,
}

/** One or two nodes, each to go after a node. The second is none, or follows the first. */
export class Offer {
  cost: f64 = 0;
  /** The part of the cost that depends on the route's duration. */
  timeCost: f64 = 0;
  first: Node = none<Node>();
  firstAfter: Node = none<Node>();
  second: Node = none<Node>();
  secondAfter: Node = none<Node>();
  /** Where one of them is a reload, its place, since offers share one spare node. */
  reloadPlace: i32 = 0;
  care: Care = Care.Quick;

  @inline get isFound(): bool {
    return this.firstAfter !== none<Node>();
  }
}

export const best = new Offer();
let untilBlink = BLINK_PERIOD;

/**
 * Takes a place that has passed the quick tests, if it passes the rest.
 *
 * @param delay The driving and service that it adds.
 */
export function offer(
  cost: f64,
  delay: f64,
  first: Node,
  firstAfter: Node,
  second: Node,
  secondAfter: Node,
): void {
  const route = firstAfter.route;
  const kind = route.kind;
  if (kind.hasRange) {
    if (route.driving + growth(kind.time, first, firstAfter, second, secondAfter) > kind.maxDriving) return;
    if (route.distance + growth(kind.distance, first, firstAfter, second, secondAfter) > kind.maxDistance)
      return;
  }
  let timeCost: f64 = 0;
  if (kind.needsScheduler) {
    if (best.care !== Care.Thorough) {
      const busy = route.busy + delay;
      if (busy > min(kind.maxDuration, kind.end.close - kind.start.open) + TOLERANCE) return;
      timeCost = valueOfTime(kind, max(busy, route.duration)) - route.timeValue;
    }
    if (best.care !== Care.Quick && cost + timeCost < best.cost)
      timeCost = timeCostOf(route, durationWith(route, first, firstAfter, second, secondAfter));
    if (!(cost + timeCost < best.cost)) return;
  }
  if (--untilBlink === 0) {
    untilBlink = 1 + below(2 * BLINK_PERIOD);
    if (best.care !== Care.Thorough) return;
  }
  best.cost = cost + timeCost;
  best.timeCost = timeCost;
  best.first = first;
  best.firstAfter = firstAfter;
  best.second = second;
  best.secondAfter = secondAfter;
  if (second !== none<Node>()) best.reloadPlace = first.isStop ? second.place : first.place;
}

export function timeCostOf(route: Route, duration: f64): f64 {
  return duration === Infinity ? Infinity : valueOfTime(route.kind, duration) - route.timeValue;
}

function growth(metric: Metric, first: Node, firstAfter: Node, second: Node, secondAfter: Node): f64 {
  if (second === none<Node>()) return detour(metric, firstAfter, first, first);
  if (secondAfter === firstAfter) return detour(metric, firstAfter, first, second);
  return detour(metric, firstAfter, first, first) + detour(metric, secondAfter, second, second);
}

function detour(metric: Metric, after: Node, a: Node, b: Node): f64 {
  const saved = after.route.size === 0 ? 0 : metric.between(after, after.next);
  return (
    metric.between(after, a) + (a === b ? 0 : metric.between(a, b)) + metric.between(b, after.next) - saved
  );
}
