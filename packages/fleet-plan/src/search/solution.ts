import { withRoom } from "@karakuri/runtime";
import { between } from "../metric.ts";
import { type Route, reloadAt, TOLERANCE } from "../problem.ts";
import { Scheduler } from "../schedule.ts";
import { closing, type Kind, type Model } from "./model.ts";
import type { CostedRoute, ShareLimit } from "./plan.ts";

/** The route of a node that is in none. */
export const OUT = -1;

/**
 * Routes as linked lists, with what an insertion needs to know of them, and a journal to undo changes.
 *
 * Route r is vehicle r's. The nodes are the stops, then each vehicle's start and end, then a pool of reloads.
 * After `link` and `unlink`, call `update` on the route before reading its times, loads or value.
 */
export class Solution {
  readonly model: Model;
  readonly scheduler: Scheduler;
  readonly kinds: Kind[];
  /** What a unit of overload costs, in mean loads. Only routes without peaks may ever be overloaded. */
  overloadPrice = Infinity;
  shareLimit: ShareLimit | undefined = undefined;
  /** A count of what has been done, which stands in for time under `--effort`. */
  work = 0;

  // By node.
  readonly next: Int32Array;
  readonly prev: Int32Array;
  readonly route: Int32Array;
  readonly place: Int32Array;
  /** Of the leg that leaves the node. */
  readonly legCost: Float64Array;
  readonly legTime: Float64Array;
  /** The earliest departure, and the latest arrival that keeps the rest on time. */
  readonly earliest: Float64Array;
  readonly latest: Float64Array;
  readonly open: Float64Array;
  readonly close: Float64Array;
  readonly dwell: Float64Array;
  /** By node and dimension: the load on leaving, and the trip's greatest up to there and from there on. */
  readonly load: Float64Array;
  readonly peakBefore: Float64Array;
  readonly peakAfter: Float64Array;

  // By route.
  readonly size: Int32Array;
  readonly reloads: Int32Array;
  /** By route and dimension: all that is carried. */
  readonly carried: Float64Array;
  readonly driving: Float64Array;
  readonly distance: Float64Array;
  readonly duration: Float64Array;
  readonly busy: Float64Array;
  /** The cost with every penalty, or Infinity if a hard limit is broken. */
  readonly value: Float64Array;
  /** The part of the value that comes from the scheduler. */
  readonly timeValue: Float64Array;
  readonly overload: Float64Array;
  private readonly cost: Float64Array;
  private readonly directCost: Float64Array;

  routeCount = 0;
  overloadedCount = 0;
  /** For each kind, its vehicles that are at hand and have no stops. */
  readonly idle: number[][];
  /** The routes changed since `begin`. */
  readonly touched: number[] = [];
  private readonly isTouched: Uint8Array;
  private valueBefore = 0;
  /** Three numbers a change: the node, the node before it, and its place if it was taken out or else `OUT`. */
  private journal: Int32Array = new Int32Array(3072);
  private journalLength = 0;
  private readonly spareReloads: number[] = [];
  private readonly firstReload: number;
  private readonly visits: Int32Array;
  /** The routes at hand, used or not. */
  vehicles: number[] = [];

  constructor(model: Model) {
    const { stopCount, dimensions, problem } = model;
    const routes = problem.vehicles.length;
    this.firstReload = stopCount + 2 * routes;
    const nodes = this.firstReload + (model.hasReloads ? stopCount + 1 : 0);
    const timedNodes = model.isTimed ? nodes : 0;
    const peaks = model.hasPeaks ? nodes * dimensions : 0;
    this.model = model;
    this.scheduler = new Scheduler(problem);
    this.kinds = Array.from(model.kindOf, (kind) => model.kinds[kind]);
    this.next = new Int32Array(nodes);
    this.prev = new Int32Array(nodes);
    this.route = new Int32Array(nodes).fill(OUT);
    this.place = new Int32Array(nodes);
    this.legCost = new Float64Array(nodes);
    this.legTime = new Float64Array(timedNodes);
    this.earliest = new Float64Array(timedNodes);
    this.latest = new Float64Array(timedNodes);
    this.open = new Float64Array(nodes);
    this.close = new Float64Array(nodes).fill(closing(Infinity));
    this.dwell = new Float64Array(timedNodes);
    this.load = new Float64Array(peaks);
    this.peakBefore = new Float64Array(peaks);
    this.peakAfter = new Float64Array(peaks);
    this.size = new Int32Array(routes);
    this.reloads = new Int32Array(routes);
    this.carried = new Float64Array(routes * dimensions);
    this.driving = new Float64Array(routes);
    this.distance = new Float64Array(routes);
    this.duration = new Float64Array(routes);
    this.busy = new Float64Array(routes);
    this.value = new Float64Array(routes);
    this.timeValue = new Float64Array(routes);
    this.overload = new Float64Array(routes);
    this.cost = new Float64Array(routes);
    this.directCost = new Float64Array(routes);
    this.isTouched = new Uint8Array(routes);
    this.idle = model.kinds.map(() => []);
    this.visits = new Int32Array(2 * stopCount + 2);
    this.place.set(model.place);
    this.open.set(model.open);
    this.close.set(model.close);
    problem.vehicles.forEach(({ start, end, shift }, route) => {
      const node = this.startOf(route);
      this.place[node] = start;
      this.place[node + 1] = end;
      this.open[node] = shift[0];
      this.close[node + 1] = closing(shift[1]);
      this.route[node] = route;
      this.route[node + 1] = route;
      this.next[node] = node + 1;
      this.prev[node + 1] = node;
    });
    for (let node = nodes - 1; node >= this.firstReload; node--) this.spareReloads.push(node);
  }

  startOf(route: number): number {
    return this.model.stopCount + 2 * route;
  }

  endOf(route: number): number {
    return this.model.stopCount + 2 * route + 1;
  }

  isReload(node: number): boolean {
    return node >= this.firstReload;
  }

  /** Starts afresh from these routes, with these further vehicles at hand. */
  reset(routes: Route[], idle: number[]): void {
    for (const route of this.vehicles) {
      this.empty(route);
      this.update(route);
    }
    this.vehicles = [...idle, ...routes.map(({ vehicle }) => vehicle)];
    for (const list of this.idle) list.length = 0;
    for (const route of this.vehicles) this.idle[this.model.kindOf[route]].push(route);
    for (const { vehicle, visits } of routes.toReversed()) {
      const end = this.endOf(vehicle);
      for (const visit of visits)
        this.link(visit < 0 ? this.newReload(reloadAt(visit)) : visit, this.prev[end]);
    }
    for (const route of this.vehicles) this.update(route);
    this.begin();
    this.forget();
  }

  routes(): CostedRoute[] {
    const routes: CostedRoute[] = [];
    for (const vehicle of this.vehicles) {
      if (this.size[vehicle] === 0) continue;
      const visits: number[] = [];
      const end = this.endOf(vehicle);
      for (let node = this.next[end - 1]; node !== end; node = this.next[node])
        visits.push(this.visitAt(node));
      routes.push({ vehicle, visits, cost: this.cost[vehicle], share: this.shareOf(vehicle) });
    }
    return routes;
  }

  empty(route: number): void {
    const end = this.endOf(route);
    while (this.prev[end] !== end - 1) this.unlink(this.prev[end]);
  }

  /** A node for a reload, to be linked at once. */
  newReload(place: number): number {
    const node = this.spareReloads[this.spareReloads.length - 1];
    this.place[node] = place;
    return node;
  }

  link(node: number, after: number): void {
    this.record(node, after, OUT);
    this.attach(node, after);
  }

  unlink(node: number): void {
    this.record(node, this.prev[node], this.place[node]);
    this.detach(node);
  }

  /** Begins a step: `change` and `touched` count from here. */
  begin(): void {
    for (const route of this.touched) this.isTouched[route] = 0;
    this.touched.length = 0;
    this.valueBefore = 0;
  }

  /** By how much the step has raised the value. */
  get change(): number {
    let value = 0;
    for (const route of this.touched) value += this.value[route];
    return value - this.valueBefore;
  }

  /** A point to roll back to. */
  get mark(): number {
    return this.journalLength;
  }

  /** Empties the journal, so that the present state is mark 0. */
  forget(): void {
    this.journalLength = 0;
  }

  rollBack(mark: number): void {
    const { journal } = this;
    for (let i = this.journalLength - 3; i >= mark; i -= 3) {
      const node = journal[i];
      this.touch(this.route[journal[i + 1]]);
      if (journal[i + 2] === OUT) this.detach(node);
      else {
        this.place[node] = journal[i + 2];
        this.attach(node, journal[i + 1]);
      }
    }
    this.journalLength = mark;
    this.updateTouched();
  }

  updateTouched(): void {
    for (const route of this.touched) this.update(route);
  }

  total(): number {
    return this.vehicles.reduce((sum, route) => sum + this.value[route], 0);
  }

  /** Returns the change in the total value. */
  setOverloadPrice(price: number): number {
    this.overloadPrice = price;
    if (this.overloadedCount === 0) return 0;
    const before = this.total();
    for (const route of this.vehicles) if (this.overload[route] > 0) this.update(route);
    return this.total() - before;
  }

  update(route: number): void {
    const { model } = this;
    const kind = this.kinds[route];
    let isFeasible = !model.isTimed || this.sweepTimes(route);
    let cost = this.size[route] === 0 ? 0 : kind.vehicle.rates.fixed + this.directCost[route];
    const overload = model.hasPeaks ? this.sweepLoads(route) : this.overloadWith(route, OUT);
    this.overloadedCount += Number(overload > 0) - Number(this.overload[route] > 0);
    this.overload[route] = overload;
    let penalty = overload > 0 ? overload * this.overloadPrice : 0;
    if (kind.needsScheduler && isFeasible) {
      const isUsed = this.size[route] > 0;
      const duration = isUsed ? this.durationWith(route, OUT, OUT, OUT, OUT) : 0;
      isFeasible = duration < Infinity;
      this.duration[route] = duration;
      this.busy[route] = isUsed ? this.scheduler.busy : 0;
      this.timeValue[route] = this.valueOfTime(kind, duration);
      cost += kind.vehicle.rates.duty * duration;
    }
    if (this.shareLimit) penalty += this.sharePenalty(this.shareOf(route));
    this.cost[route] = cost;
    this.value[route] = isFeasible && this.size[route] <= kind.vehicle.maxStops ? cost + penalty : Infinity;
  }

  /** The overload of a route without peaks, with one more stop unless that is `OUT`. */
  overloadWith(route: number, stop: number): number {
    const { dimensions, capacity, amount, loadScale } = this.model;
    let overload = 0;
    for (let d = 0, i = route * dimensions; d < dimensions; d++, i++) {
      const excess = this.carried[i] + (stop === OUT ? 0 : amount[stop * dimensions + d]) - capacity[i];
      if (excess > 0) overload += excess * loadScale[d];
    }
    return overload;
  }

  /** A route's duration with up to two more visits, each after a node or else `OUT`. They may follow one node. */
  durationWith(
    route: number,
    first: number,
    firstAfter: number,
    second: number,
    secondAfter: number,
  ): number {
    const { visits, next } = this;
    const end = this.endOf(route);
    let count = 0;
    for (let node = end - 1; node !== end; node = next[node]) {
      if (node !== end - 1) visits[count++] = this.visitAt(node);
      if (node === firstAfter) visits[count++] = first;
      if (node === secondAfter) visits[count++] = second;
    }
    const { vehicle } = this.kinds[route];
    this.work += (3 + 4 * vehicle.breaks.length) * count + 8;
    return this.scheduler.duration(vehicle, visits, count);
  }

  valueOfTime(kind: Kind, duration: number): number {
    const penalty = this.shareLimit?.balance === "hours" ? this.sharePenalty(duration) : 0;
    return kind.vehicle.rates.duty * duration + penalty;
  }

  shareOf(route: number): number {
    const balance = this.shareLimit?.balance;
    if (balance === "hours") return this.duration[route];
    if (balance === "load") return this.carried[route * this.model.dimensions];
    return this.size[route];
  }

  sharePenalty(share: number): number {
    if (!this.shareLimit) return 0;
    const { floor, cap, price } = this.shareLimit;
    return price * (Math.max(0, share - floor) + Math.max(0, share - cap));
  }

  private visitAt(node: number): number {
    return node >= this.firstReload ? reloadAt(this.place[node]) : node;
  }

  private record(node: number, after: number, place: number): void {
    this.touch(this.route[after]);
    const i = this.journalLength;
    if (i === this.journal.length) this.journal = withRoom(this.journal, i + 3);
    this.journal[i] = node;
    this.journal[i + 1] = after;
    this.journal[i + 2] = place;
    this.journalLength = i + 3;
  }

  private touch(route: number): void {
    if (this.isTouched[route]) return;
    this.isTouched[route] = 1;
    this.touched.push(route);
    this.valueBefore += this.value[route];
  }

  private attach(node: number, after: number): void {
    const route = this.route[after];
    const kind = this.kinds[route];
    const before = this.next[after];
    const oldCost = this.legCost[after];
    this.route[node] = route;
    this.join(kind, after, node);
    this.join(kind, node, before);
    this.directCost[route] += this.legCost[after] + this.legCost[node] - oldCost;
    if (node >= this.firstReload) {
      remove(this.spareReloads, node);
      this.reloads[route]++;
      this.dwell[node] = kind.vehicle.reloadTime;
      return;
    }
    if (this.model.isTimed) this.dwell[node] = kind.dwell[node];
    this.carry(route, node, 1);
    if (this.size[route]++ === 0) {
      remove(this.idle[this.model.kindOf[route]], route);
      this.routeCount++;
    }
  }

  private detach(node: number): void {
    const route = this.route[node];
    const after = this.prev[node];
    const oldCost = this.legCost[after] + this.legCost[node];
    this.route[node] = OUT;
    this.join(this.kinds[route], after, this.next[node]);
    this.directCost[route] += this.legCost[after] - oldCost;
    if (node >= this.firstReload) {
      this.spareReloads.push(node);
      this.reloads[route]--;
      return;
    }
    this.carry(route, node, -1);
    if (--this.size[route] === 0) {
      this.idle[this.model.kindOf[route]].push(route);
      this.routeCount--;
    }
  }

  private carry(route: number, stop: number, sign: number): void {
    const { dimensions, amount } = this.model;
    for (let d = 0; d < dimensions; d++)
      this.carried[route * dimensions + d] += sign * amount[stop * dimensions + d];
  }

  private join(kind: Kind, from: number, to: number): void {
    this.next[from] = to;
    this.prev[to] = from;
    // An unused vehicle does not drive from its start to its end.
    const isUnused = to === from + 1 && from === this.startOf(this.route[from]);
    const cost = isUnused ? 0 : kind.legCost(this.place[from], this.place[to]);
    this.legCost[from] = cost;
    if (this.model.isTimed)
      this.legTime[from] =
        isUnused || kind.costIsTime ? cost : between(kind.time, this.place[from], this.place[to]);
    this.work += 2;
  }

  /** Sets the earliest and latest times and the sums along legs. Returns whether they are within the limits. */
  private sweepTimes(route: number): boolean {
    const { next, prev, open, close, dwell, legTime, legCost, earliest, latest } = this;
    const kind = this.kinds[route];
    const start = this.startOf(route);
    const end = start + 1;
    if (this.model.hasReleases) this.sweepReleases(route);
    let time = close[end];
    latest[end] = time;
    for (let node = prev[end]; node !== start; node = prev[node]) {
      time = Math.min(close[node], time - legTime[node] - dwell[node]);
      latest[node] = time;
    }
    let isOnTime = true;
    let cost = 0;
    let driving = 0;
    let service = 0;
    time = open[start];
    for (let node = start; node !== end; ) {
      earliest[node] = time;
      cost += legCost[node];
      driving += legTime[node];
      time += legTime[node];
      node = next[node];
      if (time > close[node]) isOnTime = false;
      time = Math.max(time, open[node]) + dwell[node];
      service += dwell[node];
    }
    this.directCost[route] = cost + service * kind.vehicle.rates.service;
    this.driving[route] = driving;
    this.work += this.size[route];
    return isOnTime && (!kind.hasRange || this.isInRange(route));
  }

  private isInRange(route: number): boolean {
    const { next, place } = this;
    const { distance: metric, vehicle } = this.kinds[route];
    let distance = 0;
    if (metric && this.size[route] > 0) {
      const end = this.endOf(route);
      for (let node = end - 1; node !== end; node = next[node])
        distance += between(metric, place[node], place[next[node]]);
    }
    this.distance[route] = distance;
    return (
      distance <= vehicle.maxDistance + TOLERANCE && this.driving[route] <= vehicle.maxDriving + TOLERANCE
    );
  }

  /** Opens each trip's depot when the last of its goods is released. */
  private sweepReleases(route: number): void {
    const { stops } = this.model.problem;
    const start = this.startOf(route);
    let release = 0;
    for (let node = this.prev[start + 1]; node !== start; node = this.prev[node]) {
      if (node < stops.length) release = Math.max(release, stops[node].release);
      else {
        this.open[node] = release;
        release = 0;
      }
    }
    this.open[start] = Math.max(release, this.kinds[route].vehicle.shift[0]);
  }

  /** Sets the loads and their peaks. Returns the overload. */
  private sweepLoads(route: number): number {
    const { next, prev, load, peakBefore, peakAfter } = this;
    const { dimensions, stopCount, partner, delivery, pickup, capacity, loadScale } = this.model;
    const start = this.startOf(route);
    const end = start + 1;
    let overload = 0;
    for (let d = 0; d < dimensions; d++) {
      let onBoard = 0;
      for (let depot = start; depot !== end; ) {
        let returning = 0;
        let last = next[depot];
        for (; last < stopCount; last = next[last]) {
          if (partner[last] >= 0) continue;
          onBoard += delivery[last * dimensions + d];
          returning += pickup[last * dimensions + d];
        }
        let peak = 0;
        for (let node = depot; node !== last; node = next[node]) {
          const i = node * dimensions + d;
          if (node !== depot) onBoard += pickup[i] - delivery[i];
          peak = Math.max(peak, onBoard);
          load[i] = onBoard;
          peakBefore[i] = peak;
        }
        overload += Math.max(0, peak - capacity[route * dimensions + d]) * loadScale[d];
        peak = 0;
        for (let node = last; node !== depot; ) {
          node = prev[node];
          peak = Math.max(peak, load[node * dimensions + d]);
          peakAfter[node * dimensions + d] = peak;
        }
        onBoard -= returning;
        depot = last;
      }
    }
    this.work += dimensions * this.size[route];
    return overload;
  }
}

/** Takes an item out of a list whose order does not matter. It is most often the last. */
function remove(list: number[], item: number): void {
  list[list.lastIndexOf(item)] = list[list.length - 1];
  list.pop();
}
