// Cuts strings of stops out of routes that lie near each other (Christiaens and Vanden Berghe, 2020).
import { List } from "../problem/list";
import { width } from "../problem/neighbours";
import { Node, OUT, RELOAD, Route } from "../problem/node";
import { hasPairs } from "../problem/problem";
import { mark, rollBack, touched, unlink } from "../routes/solution";
import { update } from "../routes/value";
import { cuts } from "./insert";
import { below, uniform } from "./random";

const MEAN_REMOVED: f64 = 10;
const LONGEST_STRING: f64 = 10;
const SPLIT_RATE: f64 = 0.5;
/** The chance that the spared middle of a string ends at each further stop. */
const SPARE_END_RATE: f64 = 0.1;

/** The requests that are to be put back. */
export const removed = new List<Node>();
const cutRoutes = new List<Route>();

export function ruin(seed: Node, meanRouteSize: f64): void {
  const longest = min(LONGEST_STRING, meanRouteSize);
  const strings = 1 + i32(uniform() * ((4 * MEAN_REMOVED) / (1 + longest) - 1));
  cutRoutes.length = 0;
  for (let i = -1; i < width && cutRoutes.length < strings; i++) {
    const stop = i < 0 ? seed : seed.neighbours[i];
    const route = stop.route;
    if (route === OUT || cutRoutes.includes(route)) continue;
    cutRoutes.push(route);
    const length = 1 + i32(uniform() * min(f64(route.size), longest));
    let spared = 0;
    if (length > 1 && length < route.size && uniform() < SPLIT_RATE) {
      spared = 1;
      while (length + spared < route.size && uniform() > SPARE_END_RATE) spared++;
    }
    cut(stop, length, spared);
  }
  for (let i = 0; i < touched.length; i++) {
    if (touched.at(i).reloads > 0) dropReloads(touched.at(i));
    update(touched.at(i));
  }
}

/** Removes `length` stops from a string that holds `stop`, and spares `spared` more in the middle of it. */
function cut(stop: Node, length: i32, spared: i32): void {
  const route = stop.route;
  const span = length + spared;
  let first = stop;
  let last = stop;
  for (let grown = 1, behind = below(span); grown < span; grown++) {
    if (last.next === route.end || (behind-- > 0 && first.prev !== route.start)) first = first.prev;
    else last = last.next;
  }
  const firstSpared = spared > 0 ? 1 + below(length - 1) : length;
  const firstRemoved = removed.length;
  for (let i = 0, node = first; i < span; i++) {
    const following = node.next;
    if (i === 0 || i === firstSpared + spared) cuts.push(node.prev);
    if (node.isStop && (i < firstSpared || i >= firstSpared + spared)) {
      unlink(node);
      if (!node.isPaired || node.partner.route !== OUT) removed.push(node.request);
    }
    node = following;
  }
  for (let i = firstRemoved; hasPairs && i < removed.length; i++) {
    const request = removed.at(i);
    if (request.route !== OUT) unlink(request);
    if (request.isPaired && request.partner.route !== OUT) unlink(request.partner);
  }
}

/** Drops the reloads of empty trips, and one drawn at random if the loads can do without it. */
function dropReloads(route: Route): void {
  for (let node = route.start.next; node !== route.end; node = node.next) {
    if (node.index === RELOAD && !node.prev.isStop) unlink(node);
  }
  if (route.end.prev.index === RELOAD) unlink(route.end.prev);
  if (route.reloads === 0) return;
  let reload = route.start;
  for (let skip = below(route.reloads); skip >= 0; ) {
    reload = reload.next;
    if (reload.index === RELOAD) skip--;
  }
  const start = mark();
  unlink(reload);
  update(route);
  if (route.value === Infinity) rollBack(start);
}
