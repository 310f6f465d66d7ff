// Puts a request into the solution at the cheapest of the places that are likely to be good.
import { List, none } from "../problem/list";
import { width } from "../problem/neighbours";
import { Node, OUT, Route } from "../problem/node";
import { dimensions, hasReloads, hasWindows, isTimed, kinds, loadScale, TOLERANCE } from "../problem/problem";
import { link, mark, rollBack, routeCount, routes, spareReload, touched } from "../routes/solution";
import { Balance, durationWith, terms, update, updateAround } from "../routes/value";
import { best, Care, timeCostOf } from "./offer";
import { beginSearch, tryPlace, tryRoute, tryTrips } from "./places";
import { below } from "./random";

const NEAREST_TRIED: i32 = 24;
const NEAREST_TRIED_WITH_WINDOWS: i32 = 30;
const NEAREST_TRIED_FOR_PAIRS: i32 = 12;

/** Nodes whose following place is worth a try for any request, since a cut left a long leg there. */
export const cuts = new List<Node>();
/** No further vehicle is taken once this many are in use. */
let maxRoutes: f64 = Infinity;

export function limitRoutes(most: f64): void {
  maxRoutes = most;
}

/** Returns whether the request found a place that costs less than `limit`. */
export function insert(request: Node, limit: f64, care: Care): bool {
  search(request, limit, care);
  if (!best.isFound) return false;
  if (care === Care.Quick && best.firstAfter.route.kind.needsScheduler) {
    const before = best.firstAfter.route;
    const duration = durationWith(before, best.first, best.firstAfter, best.second, best.secondAfter);
    if (timeCostOf(before, duration) > best.timeCost + TOLERANCE) search(request, limit, Care.Exact);
    if (!best.isFound) return false;
  }
  return takeOffer(request);
}

/** Gives a request an idle vehicle, of a kind drawn at random. It may pay only once other requests join it. */
export function insertAlone(request: Node): bool {
  const route = idleRoute();
  if (route === OUT) return false;
  beginSearch(request, Infinity, Care.Exact);
  tryRoute(route);
  return best.isFound && takeOffer(request);
}

/** An idle vehicle of a kind drawn at random, or `OUT`. */
export function idleRoute(): Route {
  const idle = kinds.at(below(kinds.length)).idle;
  return idle.length > 0 && routeCount < maxRoutes ? idle.last() : OUT;
}

function takeOffer(request: Node): bool {
  const start = mark();
  const route = best.firstAfter.route;
  // The second goes in first, so that both may follow one node.
  if (best.second !== none<Node>()) link(best.second, best.secondAfter);
  link(best.first, best.firstAfter);
  if (best.second === none<Node>()) updateAround(request);
  else update(route);
  if (route.value < Infinity) return true;
  rollBack(start);
  return false;
}

function search(request: Node, limit: f64, care: Care): void {
  beginSearch(request, limit, care);
  // Balancing uses every vehicle.
  if (terms.balance !== Balance.None) tryIdleVehicles();
  if (!best.isFound) {
    if (request.isPaired) tryNearRoutes(request);
    else {
      tryNearStops(request);
      tryCutRoutes(request);
    }
    tryIdleVehicles();
    if (care === Care.Thorough || (!best.isFound && limit === Infinity)) tryUsedRoutes();
  }
  if (best.isFound && best.second !== none<Node>() && !request.isPaired) spareReload(best.reloadPlace);
}

function tryUsedRoutes(): void {
  for (let i = 0; i < routes.length; i++) if (routes.at(i).size > 0) tryRoute(routes.at(i));
}

function tryIdleVehicles(): void {
  if (routeCount >= maxRoutes) return;
  for (let i = 0; i < kinds.length; i++) {
    const idle = kinds.at(i).idle;
    if (idle.length > 0 && kinds.at(i).fixedCost < best.cost) tryRoute(idle.last());
  }
}

/** Most of a search's time goes here, so each place first meets a bound that needs no branch. */
function tryNearStops(stop: Node): void {
  const count = min(width, hasWindows ? NEAREST_TRIED_WITH_WINDOWS : NEAREST_TRIED);
  const amount = dimensions > 0 ? stop.amount[0] : 0;
  const overloadPrice = dimensions > 0 ? min(terms.overloadPrice * loadScale[0], f64.MAX_VALUE) : 0;
  const warpPrice = terms.warpPrice;
  const close = stop.close;
  const done = stop.open + stop.leastService;
  for (let i = 0; i < count; i++) {
    const near = stop.neighbours[i];
    const before = near.prev;
    const gap = f64(stop.gaps[i]);
    // If `near` is a leg's nearer end, the place costs at least this less the leg. If not, the other end finds it.
    const bound = 2 * gap + max(0, amount - near.route.room) * overloadPrice;
    let afterNear = bound - near.legCost;
    let beforeNear = bound - before.legCost;
    if (isTimed) {
      afterNear += warpPrice * (max(0, near.earliest - close) + max(0, done - near.next.latest));
      beforeNear += warpPrice * (max(0, before.earliest - close) + max(0, done - near.latest));
    }
    if (afterNear < best.cost) tryPlace(near);
    if (beforeNear < best.cost) tryPlace(before);
  }
  terms.work += count;
}

/** Tries the long legs that no near stop may lead to: where strings were cut, and at the cut routes' ends. */
function tryCutRoutes(stop: Node): void {
  for (let i = 0; i < cuts.length; i++) if (cuts.at(i).route.size > 0) tryInTime(stop, cuts.at(i));
  for (let i = 0; i < touched.length; i++) {
    const route = touched.at(i);
    if (route.size === 0) continue;
    if (hasReloads) tryTrips(route);
    tryInTime(stop, route.start);
    tryInTime(stop, route.end.prev);
  }
}

function tryInTime(stop: Node, after: Node): void {
  if (
    !isTimed ||
    terms.warpPrice * max(after.earliest - stop.close, stop.open - after.next.latest) < best.cost
  )
    tryPlace(after);
}

function tryNearRoutes(pickup: Node): void {
  for (let i = 0; i < min(width, NEAREST_TRIED_FOR_PAIRS); i++) {
    const nearPickup = pickup.neighbours[i].route;
    const nearDelivery = pickup.partner.neighbours[i].route;
    if (nearPickup !== OUT) tryRoute(nearPickup);
    if (nearDelivery !== OUT) tryRoute(nearDelivery);
  }
  for (let i = 0; i < touched.length; i++) if (touched.at(i).size > 0) tryRoute(touched.at(i));
}
