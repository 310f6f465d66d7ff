// Routes as linked lists, with a journal to undo changes. After `link` and `unlink`, a route needs an `update`.
import { List } from "../problem/list";
import { DEPOT, Kind, Node, OUT, RELOAD, Route } from "../problem/node";
import { dimensions, isTimed, kindOf, kinds, locate, newNode, stops } from "../problem/problem";
import { readInteger } from "../problem/tape";
import { readTerms, shareOf, terms, update } from "./value";

/** The routes at hand, used or not. */
export const routes = new List<Route>();
export let routeCount: i32 = 0;
/** The routes changed since `beginStep`. */
export const touched = new List<Route>();

/** For each vehicle, once it has been at hand. */
const routeOf = new List<Route>();
const spareReloads = new List<Node>();
let valueBefore: f64 = 0;

const LINKED: i32 = -1;
/** Three words a change: the node, the node before it, and its place if it was taken out or else `LINKED`. */
const journal = new List<usize>();

/** Starts afresh from the input's terms, idle vehicles and routes. */
export function readRoutes(): void {
  for (let i = 0; i < routes.length; i++) {
    const route = routes.at(i);
    while (route.end.prev !== route.start) detach(route.end.prev);
    update(route);
  }
  routes.length = 0;
  for (let i = 0; i < kinds.length; i++) kinds.at(i).idle.length = 0;
  readTerms();
  for (let count = readInteger(); count > 0; count--) {
    const route = routeFor(readInteger());
    routes.push(route);
    route.kind.idle.push(route);
    route.legCost = 0;
    for (let visits = readInteger(); visits > 0; visits--) {
      const visit = readInteger();
      attach(visit < 0 ? spareReload(~visit) : stops.at(visit), route.end.prev);
    }
    update(route);
  }
  beginStep();
  forget();
}

/** Writes each route that has stops and breaks no hard limit, then -1. */
export function writeRoutes(tape: List<f64>): void {
  for (let i = 0; i < routes.length; i++) {
    const route = routes.at(i);
    if (route.size === 0 || route.value === Infinity) continue;
    tape.push(route.vehicle);
    tape.push(route.cost);
    tape.push(shareOf(route));
    tape.push(route.size + route.reloads);
    for (let node = route.start.next; node !== route.end; node = node.next)
      tape.push(node.isStop ? node.index : ~node.place);
  }
  tape.push(-1);
}

function routeFor(vehicle: i32): Route {
  while (routeOf.length <= vehicle) routeOf.push(OUT);
  if (routeOf.at(vehicle) !== OUT) return routeOf.at(vehicle);
  const route = new Route();
  const kind = kindOf.at(vehicle);
  route.vehicle = vehicle;
  route.kind = kind;
  route.carried = new StaticArray<f64>(dimensions);
  route.start = newNode(kind.start.place);
  route.start.open = kind.start.open;
  route.start.route = route;
  route.end = newNode(kind.end.place);
  route.end.close = kind.end.close;
  route.end.route = route;
  join(kind, route.start, route.end);
  routeOf.set(vehicle, route);
  return route;
}

export function newReload(place: i32): Node {
  const node = newNode(place);
  node.index = RELOAD;
  return node;
}

/** A node for a reload. It is the same one until it has been linked. */
export function spareReload(place: i32): Node {
  if (spareReloads.length === 0) spareReloads.push(newReload(place));
  locate(spareReloads.last(), place);
  return spareReloads.last();
}

export function link(node: Node, after: Node): void {
  record(node, after, LINKED);
  attach(node, after);
}

export function unlink(node: Node): void {
  record(node, node.prev, node.place);
  detach(node);
}

export function beginStep(): void {
  for (let i = 0; i < touched.length; i++) touched.at(i).isTouched = false;
  touched.length = 0;
  valueBefore = 0;
}

/** By how much the step has raised the value. */
export function change(): f64 {
  let value: f64 = 0;
  for (let i = 0; i < touched.length; i++) value += touched.at(i).value;
  return value - valueBefore;
}

export function totalValue(): f64 {
  let value: f64 = 0;
  for (let i = 0; i < routes.length; i++) value += routes.at(i).value;
  return value;
}

/** A point to roll back to. */
export function mark(): i32 {
  return journal.length;
}

/** Empties the journal, so that the present state is mark 0. */
export function forget(): void {
  journal.length = 0;
}

export function rollBack(to: i32): void {
  while (journal.length > to) {
    const place = i32(journal.pop());
    const after = changetype<Node>(journal.pop());
    const node = changetype<Node>(journal.pop());
    touch(after.route);
    if (place === LINKED) detach(node);
    else {
      if (!node.isStop) locate(node, place);
      attach(node, after);
    }
  }
  updateTouched();
}

export function updateTouched(): void {
  for (let i = 0; i < touched.length; i++) update(touched.at(i));
}

function record(node: Node, after: Node, place: i32): void {
  touch(after.route);
  journal.push(changetype<usize>(node));
  journal.push(changetype<usize>(after));
  journal.push(place);
}

function touch(route: Route): void {
  if (route.isTouched) return;
  route.isTouched = true;
  touched.push(route);
  valueBefore += route.value;
}

function attach(node: Node, after: Node): void {
  const route = after.route;
  const kind = route.kind;
  const oldCost = after.legCost;
  node.route = route;
  join(kind, node, after.next);
  join(kind, after, node);
  route.legCost += after.legCost + node.legCost - oldCost;
  if (!node.isStop) {
    spareReloads.remove(node);
    route.reloads++;
    node.dwell = kind.reloadTime;
    return;
  }
  node.dwell = node.service[kind.type];
  route.service += node.dwell;
  for (let d = 0; d < dimensions; d++) route.carried[d] += node.amount[d];
  if (route.size++ === 0) {
    kind.idle.remove(route);
    routeCount++;
  }
}

function detach(node: Node): void {
  const route = node.route;
  const after = node.prev;
  const oldCost = after.legCost + node.legCost;
  node.route = OUT;
  join(route.kind, after, node.next);
  route.legCost += after.legCost - oldCost;
  // So that the places beside a stop that is out fail the first test.
  node.legCost = -Infinity;
  node.prev = node;
  if (!node.isStop) {
    spareReloads.push(node);
    route.reloads--;
    return;
  }
  route.service -= node.dwell;
  for (let d = 0; d < dimensions; d++) route.carried[d] -= node.amount[d];
  if (--route.size === 0) {
    route.kind.idle.push(route);
    routeCount--;
  }
}

function join(kind: Kind, from: Node, to: Node): void {
  from.next = to;
  to.prev = from;
  // An unused vehicle does not drive from its start to its end.
  const isUnused = from.index === DEPOT && to.index === DEPOT;
  from.legCost = isUnused ? 0 : kind.legCost(from, to);
  if (isTimed) from.legTime = isUnused || kind.costIsTime ? from.legCost : kind.legTime(from, to);
  terms.work += 2;
}
