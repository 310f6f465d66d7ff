// The tests of a request at one place, or at every place of a route. What passes is offered.
import { none } from "../problem/list";
import { Node, Route } from "../problem/node";
import { dimensions, hasPeaks, hasReloads, isTimed } from "../problem/problem";
import { spareReload } from "../routes/solution";
import { Balance, HARD, overloadWith, shareOf, sharePenalty, terms } from "../routes/value";
import { best, Care, offer } from "./offer";

/** Nodes and routes are stamped as a search meets them. */
let stamp: i32 = 0;
let request = none<Node>();

export function beginSearch(wanted: Node, limit: f64, care: Care): void {
  stamp++;
  request = wanted;
  best.cost = limit;
  best.firstAfter = none<Node>();
  best.care = care;
}

export function tryRoute(route: Route): void {
  // Places are stamped by the node before them, so the end's stamp is free to stand for the whole route.
  if (route.end.stamp === stamp || surchargeOf(route) === Infinity) return;
  route.end.stamp = stamp;
  for (let node = route.start; node !== route.end; node = node.next) {
    if (request.isPaired) tryPickup(node);
    else tryPlace(node);
  }
  if (hasReloads && !request.isPaired && route.size > 0) tryTrips(route);
}

/** What a route charges for the request wherever in it it goes, or Infinity if it cannot take it. */
function surchargeOf(route: Route): f64 {
  if (route.stamp !== stamp) {
    route.stamp = stamp;
    route.surcharge = findSurcharge(route);
  }
  return route.surcharge;
}

function findSurcharge(route: Route): f64 {
  const kind = route.kind;
  const added = request.isPaired ? 2 : 1;
  if (route.size + added > kind.maxStops || !kind.serves(request)) return Infinity;
  let surcharge = (route.size === 0 ? kind.fixedCost : 0) + kind.serviceRate * request.service[kind.type];
  if (request.isPaired) {
    if (!kind.serves(request.partner)) return Infinity;
    surcharge += kind.serviceRate * request.partner.service[kind.type];
  }
  if (!hasPeaks) {
    const overload = overloadWith(route, request) - route.overload;
    if (overload > 0 && terms.overloadPrice === HARD) return Infinity;
    surcharge += overload * terms.overloadPrice;
  }
  if (terms.balance === Balance.Stops || terms.balance === Balance.Load) {
    const share = shareOf(route);
    const more = added * (terms.balance === Balance.Load ? request.amount[0] : 1);
    surcharge += sharePenalty(share + more) - sharePenalty(share);
  }
  return surcharge;
}

/** Tries a stop that is not in a pair after a node. */
export function tryPlace(after: Node): void {
  if (after.stamp === stamp) return;
  after.stamp = stamp;
  const stop = request;
  const before = after.next;
  const route = after.route;
  const surcharge = route.stamp === stamp ? route.surcharge : surchargeOf(route);
  terms.work++;
  if (surcharge >= best.cost && best.care !== Care.Thorough) return;
  const kind = route.kind;
  const costIn = kind.legCost(after, stop);
  const costOut = kind.legCost(stop, before);
  let cost = surcharge + costIn + costOut - after.legCost;
  terms.work += 2;
  if (!(cost < best.cost)) return;
  let delay: f64 = 0;
  if (isTimed) {
    const timeIn = kind.costIsTime ? costIn : kind.legTime(after, stop);
    const timeOut = kind.costIsTime ? costOut : kind.legTime(stop, before);
    const service = stop.service[kind.type];
    const start = max(after.earliest + timeIn, stop.open);
    const warp =
      max(0, start - stop.close) + max(0, min(start, stop.close) + service + timeOut - before.latest);
    if (warp > 0) {
      if (terms.warpPrice === HARD) return;
      cost += terms.warpPrice * (warp - max(0, after.earliest + after.legTime - before.latest));
      if (!(cost < best.cost)) return;
    }
    delay = timeIn + service + timeOut - after.legTime;
  }
  if (!hasPeaks || fitsBetweenPeaks(after)) offer(cost, delay, stop, after, none<Node>(), none<Node>());
}

function fitsBetweenPeaks(after: Node): bool {
  const capacity = after.route.kind.capacity;
  for (let d = 0; d < dimensions; d++) {
    if (max(after.peakBefore[d] + request.delivery[d], after.peakAfter[d] + request.pickup[d]) > capacity[d])
      return false;
  }
  return true;
}

/** Tries the stop at the ends of each of a route's trips, and on a new trip before or after each. */
export function tryTrips(route: Route): void {
  const places = route.kind.reloadPlaces;
  const count = route.reloads < route.kind.maxReloads ? places.length : 0;
  for (let node = route.start; node !== route.end; node = node.next) {
    if (node.isStop) continue;
    if (node !== route.start) tryPlace(node.prev);
    tryPlace(node);
    for (let i = 0; i < count; i++) tryTrip(request, spareReload(i32(places[i])), node);
  }
  for (let i = 0; i < count; i++) tryTrip(spareReload(i32(places[i])), request, route.end.prev);
}

/** Tries the stop and a reload, in the order given, after a node. */
function tryTrip(first: Node, second: Node, after: Node): void {
  const kind = after.route.kind;
  const before = after.next;
  const legs = kind.legCost(after, first) + kind.legCost(first, second) + kind.legCost(second, before);
  const cost = surchargeOf(after.route) + legs - after.legCost;
  terms.work += 4;
  if (!(cost < best.cost)) return;
  for (let d = 0; d < dimensions; d++)
    if (max(request.delivery[d], request.pickup[d]) > kind.capacity[d]) return;
  const reloading = kind.legTime(first, second) + kind.reloadTime;
  const timeIn = kind.legTime(after, first) + (first.isStop ? 0 : reloading);
  const timeOut = kind.legTime(second, before) + (first.isStop ? reloading : 0);
  const service = request.service[kind.type];
  const start = max(after.earliest + timeIn, request.open);
  if (start <= request.close && start + service + timeOut <= before.latest)
    offer(cost, timeIn + service + timeOut - after.legTime, first, after, second, after);
}

/** Tries a pair's pickup after a node, and its delivery at every place from there on. */
function tryPickup(after: Node): void {
  const pickup = request;
  const delivery = pickup.partner;
  terms.work++;
  if (after.earliest > pickup.close || pickup.open > after.next.latest) return;
  const route = after.route;
  const kind = route.kind;
  const timeIn = kind.legTime(after, pickup);
  if (after.earliest + timeIn > pickup.close) return;
  const service = delivery.service[kind.type];

  // The route so far leaves `from` at `time`, and has yet to pay for its leg to the node after `node`.
  let from = pickup;
  let time = max(after.earliest + timeIn, pickup.open) + pickup.service[kind.type];
  let cost = surchargeOf(route) + kind.legCost(after, pickup);
  let delay = timeIn + pickup.service[kind.type] + service;
  for (let node = after; time <= delivery.close && hasRoomAfter(node); node = node.next) {
    const before = node.next;
    terms.work += 3;
    if (delivery.open <= before.latest) {
      const total = cost + kind.legCost(from, delivery) + kind.legCost(delivery, before) - node.legCost;
      if (total < best.cost) {
        const timeTo = kind.legTime(from, delivery);
        const timeOut = kind.legTime(delivery, before);
        const start = max(time + timeTo, delivery.open);
        if (start <= delivery.close && start + service + timeOut <= before.latest)
          offer(total, delay + timeTo + timeOut - node.legTime, pickup, after, delivery, node);
      }
    }
    if (before === route.end) return;
    const leg = node === after ? kind.legTime(pickup, before) : node.legTime;
    if (node === after) {
      cost += kind.legCost(pickup, before) - node.legCost;
      delay += leg - node.legTime;
    }
    time += leg;
    if (time > before.close || (best.care !== Care.Thorough && (cost >= best.cost || time > before.latest)))
      return;
    time = max(time, before.open) + before.dwell;
    from = before;
  }
}

function hasRoomAfter(node: Node): bool {
  const capacity = node.route.kind.capacity;
  for (let d = 0; d < dimensions; d++) if (node.load[d] + request.pickup[d] > capacity[d]) return false;
  return true;
}
