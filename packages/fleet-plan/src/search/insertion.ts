import type { Random } from "@karakuri/runtime";
import { between, type Metric } from "../metric.ts";
import { reloadAt, TOLERANCE } from "../problem.ts";
import type { Kind, Model } from "./model.ts";
import type { Neighbours } from "./neighbours.ts";
import { OUT, type Solution } from "./solution.ts";

const NEAREST_TRIED = 30;
const NEAREST_TRIED_FOR_PAIRS = 12;
/** One good place in this many is passed over. */
const BLINK_PERIOD = 100;
const SCANALL = 0;

/** Puts requests into a solution, each at its cheapest place. */
export class Inserter {
  /** No further vehicle is taken once this many are in use. */
  maxRoutes = Infinity;
  /** Whether to try every place and pass over none. */
  isThorough = false;
  /** Nodes whose following place is worth a try for any request, since a cut left a long leg there. */
  readonly gaps: number[] = [];

  private readonly solution: Solution;
  private readonly model: Model;
  private readonly neighbours: Neighbours;
  private readonly random: Random;
  private untilBlink = BLINK_PERIOD;

  // The search at hand. Nodes and routes are stamped as it meets them.
  private request = 0;
  private stamp = 0;
  private readonly nodeStamps: Int32Array;
  private readonly routeStamps: Int32Array;
  private readonly surcharges: Float64Array;
  /** Whether to ask the scheduler about every good place, where otherwise its verdict is estimated. */
  private isExact = false;

  // The best place so far: one or two visits, each after a node.
  private cost = 0;
  private estimatedTimeCost = 0;
  private first = 0;
  private firstAfter = OUT;
  private second = 0;
  private secondAfter = OUT;

  constructor(solution: Solution, neighbours: Neighbours, random: Random) {
    this.solution = solution;
    this.model = solution.model;
    this.neighbours = neighbours;
    this.random = random;
    this.nodeStamps = new Int32Array(solution.next.length);
    this.routeStamps = new Int32Array(solution.size.length);
    this.surcharges = new Float64Array(solution.size.length);
  }

  /** Returns whether the request found a place that costs less than `limit`. */
  insert(request: number, limit: number): boolean {
    const { solution } = this;
    this.request = request;
    this.search(limit, this.isThorough);
    if (this.firstAfter === OUT) return false;
    const route = solution.route[this.firstAfter];
    if (!this.isExact && solution.kinds[route].needsScheduler) {
      const timeCost = this.timeCost(route, this.first, this.firstAfter, this.second, this.secondAfter);
      if (timeCost > this.estimatedTimeCost + TOLERANCE) this.search(limit, true);
      if (this.firstAfter === OUT) return false;
    }
    return this.apply();
  }

  private apply(): boolean {
    const { solution, firstAfter, secondAfter } = this;
    const { mark } = solution;
    const route = solution.route[firstAfter];
    // The second goes in first, so that both may follow one node.
    if (secondAfter !== OUT) this.link(this.second, secondAfter);
    this.link(this.first, firstAfter);
    solution.update(route);
    if (solution.value[route] < Infinity) return true;
    solution.rollBack(mark);
    return false;
  }

  private link(visit: number, after: number): void {
    this.solution.link(visit < 0 ? this.solution.newReload(reloadAt(visit)) : visit, after);
  }

  private search(limit: number, isExact: boolean): void {
    const { solution } = this;
    this.stamp++;
    this.isExact = isExact;
    this.cost = limit;
    this.firstAfter = OUT;
    // Balancing uses every vehicle.
    if (solution.shareLimit) this.tryIdleVehicles();
    if (this.firstAfter !== OUT) return;
    if (this.model.partner[this.request] < 0) this.tryNearPlaces();
    else this.tryNearRoutes();
    if (SCANALL > 0 && this.firstAfter === OUT)
      for (const route of solution.vehicles) if (solution.size[route] > 0) this.tryRoute(route);
    this.tryIdleVehicles();
    if (this.isThorough || (this.firstAfter === OUT && limit === Infinity)) {
      for (const route of solution.vehicles) if (solution.size[route] > 0) this.tryRoute(route);
    }
  }

  private tryIdleVehicles(): void {
    if (this.solution.routeCount >= this.maxRoutes) return;
    for (const routes of this.solution.idle) if (routes.length > 0) this.tryRoute(routes[routes.length - 1]);
  }

  private tryNearPlaces(): void {
    const { solution } = this;
    const { route, prev, legCost, size } = solution;
    const { width, stops, gaps } = this.neighbours;
    const count = Math.min(width, NEAREST_TRIED);
    for (let i = this.request * width, end = i + count; i < end; i++) {
      const near = stops[i];
      if (route[near] === OUT) continue;
      // If `near` is a leg's nearer end, the detour is at least this less the leg. If not, the other end finds it.
      const thereAndBack = 2 * gaps[i];
      if (thereAndBack - legCost[near] < this.cost) this.tryPlace(near);
      const before = prev[near];
      if (thereAndBack - legCost[before] < this.cost) this.tryPlace(before);
    }
    solution.work += count;
    for (const node of this.gaps) if (route[node] !== OUT && size[route[node]] > 0) this.tryPlace(node);
    for (const touched of solution.touched) {
      if (size[touched] === 0) continue;
      if (this.model.hasReloads) this.tryTrips(touched);
      this.tryPlace(solution.startOf(touched));
      this.tryPlace(prev[solution.endOf(touched)]);
    }
  }

  private tryNearRoutes(): void {
    const { solution, request } = this;
    const { width, stops } = this.neighbours;
    const delivery = this.model.partner[request];
    for (let i = 0; i < Math.min(width, NEAREST_TRIED_FOR_PAIRS); i++) {
      const nearPickup = solution.route[stops[request * width + i]];
      const nearDelivery = solution.route[stops[delivery * width + i]];
      if (nearPickup !== OUT) this.tryRoute(nearPickup);
      if (nearDelivery !== OUT) this.tryRoute(nearDelivery);
    }
    for (const route of solution.touched) if (solution.size[route] > 0) this.tryRoute(route);
  }

  private tryRoute(route: number): void {
    const { solution } = this;
    const end = solution.endOf(route);
    // Legs are stamped by the node that they leave, so the end's stamp is free to stand for the whole route.
    if (this.nodeStamps[end] === this.stamp || this.surchargeOf(route) >= Infinity) return;
    this.nodeStamps[end] = this.stamp;
    const isPair = this.model.partner[this.request] >= 0;
    for (let node = end - 1; node !== end; node = solution.next[node]) {
      if (isPair) this.tryPickup(node);
      else this.tryPlace(node);
    }
    if (this.model.hasReloads && !isPair && solution.size[route] > 0) this.tryTrips(route);
  }

  /** What a route charges for the request wherever in it it goes, or Infinity if it cannot take it. */
  private surchargeOf(route: number): number {
    if (this.routeStamps[route] !== this.stamp) {
      this.routeStamps[route] = this.stamp;
      this.surcharges[route] = this.findSurcharge(route);
    }
    return this.surcharges[route];
  }

  private findSurcharge(route: number): number {
    const { solution, model, request } = this;
    const { vehicle, mayServe, dwell } = solution.kinds[route];
    const partner = model.partner[request];
    const size = solution.size[route];
    const added = partner < 0 ? 1 : 2;
    if (size + added > vehicle.maxStops) return Infinity;
    if (mayServe && !(mayServe[request] && (partner < 0 || mayServe[partner]))) return Infinity;
    let surcharge = size === 0 ? vehicle.rates.fixed : 0;
    if (vehicle.rates.service > 0)
      surcharge += vehicle.rates.service * (dwell[request] + (partner < 0 ? 0 : dwell[partner]));
    if (!model.hasPeaks) {
      const overload = solution.overloadWith(route, request) - solution.overload[route];
      if (overload > 0) surcharge += overload * solution.overloadPrice;
    }
    const balance = solution.shareLimit?.balance;
    if (balance === "stops" || balance === "load") {
      const share = solution.shareOf(route);
      const more = added * (balance === "load" ? model.amount[request * model.dimensions] : 1);
      surcharge += solution.sharePenalty(share + more) - solution.sharePenalty(share);
    }
    return surcharge;
  }

  /** Tries a stop that is not in a pair after a node. */
  private tryPlace(after: number): void {
    if (this.nodeStamps[after] === this.stamp) return;
    this.nodeStamps[after] = this.stamp;
    const { solution, model, request: stop } = this;
    const before = solution.next[after];
    solution.work++;
    if (
      model.isTimed &&
      (solution.earliest[after] > model.close[stop] || model.open[stop] > solution.latest[before])
    )
      return;
    const route = solution.route[after];
    const surcharge = this.surchargeOf(route);
    if (surcharge >= this.cost && !this.isThorough) return;
    const kind = solution.kinds[route];
    const from = solution.place[after];
    const here = model.place[stop];
    const to = solution.place[before];
    const costIn = kind.legCost(from, here);
    const costOut = kind.legCost(here, to);
    const cost = surcharge + costIn + costOut - solution.legCost[after];
    solution.work += 2;
    if (!(cost < this.cost)) return;
    let delay = 0;
    if (model.isTimed) {
      const timeIn = kind.costIsTime ? costIn : between(kind.time, from, here);
      const timeOut = kind.costIsTime ? costOut : between(kind.time, here, to);
      const arrival = solution.earliest[after] + timeIn;
      if (arrival > model.close[stop]) return;
      if (Math.max(arrival, model.open[stop]) + kind.dwell[stop] + timeOut > solution.latest[before]) return;
      delay = timeIn + kind.dwell[stop] + timeOut - solution.legTime[after];
    }
    if (model.hasPeaks && !this.fitsBetweenPeaks(route, after)) return;
    this.offer(cost, delay, stop, after, stop, OUT);
  }

  private fitsBetweenPeaks(route: number, after: number): boolean {
    const { dimensions, delivery, pickup, capacity } = this.model;
    const { peakBefore, peakAfter } = this.solution;
    for (let d = 0; d < dimensions; d++) {
      const most = capacity[route * dimensions + d];
      if (peakBefore[after * dimensions + d] + delivery[this.request * dimensions + d] > most) return false;
      if (peakAfter[after * dimensions + d] + pickup[this.request * dimensions + d] > most) return false;
    }
    return true;
  }

  /** Tries the stop at the ends of each of a route's trips, and on a new trip before or after each. */
  private tryTrips(route: number): void {
    const { solution, request } = this;
    const { vehicle } = solution.kinds[route];
    const end = solution.endOf(route);
    const places = solution.reloads[route] < vehicle.maxReloads ? vehicle.reloadPlaces : [];
    for (let node = end - 1; node !== end; node = solution.next[node]) {
      if (node < this.model.stopCount) continue;
      if (node !== end - 1) this.tryPlace(solution.prev[node]);
      this.tryPlace(node);
      for (const place of places) this.tryTrip(request, reloadAt(place), node);
    }
    for (const place of places) this.tryTrip(reloadAt(place), request, solution.prev[end]);
  }

  /** Tries the stop and a reload, in the order given, after a node. */
  private tryTrip(first: number, second: number, after: number): void {
    const { solution, model, request } = this;
    const route = solution.route[after];
    const kind = solution.kinds[route];
    const from = solution.place[after];
    const a = this.placeOf(first);
    const b = this.placeOf(second);
    const to = solution.place[solution.next[after]];
    const legs = kind.legCost(from, a) + kind.legCost(a, b) + kind.legCost(b, to);
    const cost = this.surchargeOf(route) + legs - solution.legCost[after];
    solution.work += 4;
    if (!(cost < this.cost)) return;
    const [timeIn, timeBetween, timeOut] = [
      between(kind.time, from, a),
      between(kind.time, a, b),
      between(kind.time, b, to),
    ];
    const { reloadTime } = kind.vehicle;
    const arrival = solution.earliest[after] + timeIn + (first < 0 ? reloadTime + timeBetween : 0);
    const done = Math.max(arrival, model.open[request]) + kind.dwell[request];
    if (arrival > model.close[request]) return;
    if (done + (first < 0 ? 0 : timeBetween + reloadTime) + timeOut > solution.latest[solution.next[after]])
      return;
    for (let d = 0; d < model.dimensions; d++) {
      const i = request * model.dimensions + d;
      if (Math.max(model.delivery[i], model.pickup[i]) > model.capacity[route * model.dimensions + d]) return;
    }
    const delay = timeIn + timeBetween + timeOut + reloadTime + kind.dwell[request] - solution.legTime[after];
    this.offer(cost, delay, first, after, second, after);
  }

  /** Tries a pair's pickup after a node, and its delivery at every place from there on. */
  private tryPickup(after: number): void {
    const { solution, model, request: pickup } = this;
    const { next, place, latest, legTime, legCost } = solution;
    solution.work++;
    if (solution.earliest[after] > model.close[pickup] || model.open[pickup] > latest[next[after]]) return;
    const route = solution.route[after];
    const kind = solution.kinds[route];
    const delivery = model.partner[pickup];
    const timeIn = between(kind.time, place[after], place[pickup]);
    const arrival = solution.earliest[after] + timeIn;
    if (arrival > model.close[pickup]) return;
    const end = solution.endOf(route);
    const target = place[delivery];

    // The route so far leaves `from` at `time`, and has yet to pay for its leg to the node after `node`.
    let from = place[pickup];
    let time = Math.max(arrival, model.open[pickup]) + kind.dwell[pickup];
    let cost = this.surchargeOf(route) + kind.legCost(place[after], from);
    let delay = timeIn + kind.dwell[pickup] + kind.dwell[delivery];
    for (let node = after; time <= model.close[delivery] && this.hasRoomAfter(route, node); ) {
      const before = next[node];
      const to = place[before];
      solution.work += 3;
      if (model.open[delivery] <= latest[before]) {
        const total = cost + kind.legCost(from, target) + kind.legCost(target, to) - legCost[node];
        if (total < this.cost) {
          const timeTo = between(kind.time, from, target);
          const timeOut = between(kind.time, target, to);
          const done = Math.max(time + timeTo, model.open[delivery]) + kind.dwell[delivery];
          if (time + timeTo <= model.close[delivery] && done + timeOut <= latest[before])
            this.offer(total, delay + timeTo + timeOut - legTime[node], pickup, after, delivery, node);
        }
      }
      if (before === end) return;
      const leg = node === after ? between(kind.time, from, to) : legTime[node];
      if (node === after) {
        cost += kind.legCost(from, to) - legCost[node];
        delay += leg - legTime[node];
      }
      if (!this.isThorough && (cost >= this.cost || time + leg > latest[before])) return;
      if (time + leg > solution.close[before]) return;
      time = Math.max(time + leg, solution.open[before]) + solution.dwell[before];
      from = to;
      node = before;
    }
  }

  private hasRoomAfter(route: number, node: number): boolean {
    const { dimensions, pickup, capacity } = this.model;
    for (let d = 0; d < dimensions; d++) {
      const load = this.solution.load[node * dimensions + d] + pickup[this.request * dimensions + d];
      if (load > capacity[route * dimensions + d]) return false;
    }
    return true;
  }

  /**
   * Takes a place that has passed the quick tests, if it passes the rest.
   *
   * @param delay The driving and service that it adds.
   */
  private offer(
    cost: number,
    delay: number,
    first: number,
    firstAfter: number,
    second: number,
    secondAfter: number,
  ): void {
    const { solution } = this;
    const route = solution.route[firstAfter];
    const kind = solution.kinds[route];
    if (kind.hasRange && !this.staysInRange(kind, first, firstAfter, second, secondAfter)) return;
    let timeCost = 0;
    if (kind.needsScheduler) {
      if (!this.isThorough) {
        const { maxDuration, shift } = kind.vehicle;
        const busy = solution.busy[route] + delay;
        if (busy > Math.min(maxDuration, shift[1] - shift[0]) + TOLERANCE) return;
        timeCost =
          solution.valueOfTime(kind, Math.max(busy, solution.duration[route])) - solution.timeValue[route];
      }
      if (this.isExact && cost + timeCost < this.cost)
        timeCost = this.timeCost(route, first, firstAfter, second, secondAfter);
      if (!(cost + timeCost < this.cost)) return;
    }
    if (--this.untilBlink === 0) {
      this.untilBlink = 1 + this.random.below(2 * BLINK_PERIOD);
      if (!this.isThorough) return;
    }
    this.cost = cost + timeCost;
    this.estimatedTimeCost = timeCost;
    this.first = first;
    this.firstAfter = firstAfter;
    this.second = second;
    this.secondAfter = secondAfter;
  }

  private timeCost(
    route: number,
    first: number,
    firstAfter: number,
    second: number,
    secondAfter: number,
  ): number {
    const { solution } = this;
    const duration = solution.durationWith(route, first, firstAfter, second, secondAfter);
    if (duration === Infinity) return Infinity;
    return solution.valueOfTime(solution.kinds[route], duration) - solution.timeValue[route];
  }

  private staysInRange(
    kind: Kind,
    first: number,
    firstAfter: number,
    second: number,
    secondAfter: number,
  ): boolean {
    const { solution } = this;
    const { place, next } = solution;
    const route = solution.route[firstAfter];
    const growth = (metric: Metric): number => {
      const detour = (after: number, a: number, b: number): number => {
        const from = place[after];
        const to = place[next[after]];
        const old = solution.size[route] === 0 ? 0 : between(metric, from, to);
        return (
          between(metric, from, a) + (a === b ? 0 : between(metric, a, b)) + between(metric, b, to) - old
        );
      };
      const a = this.placeOf(first);
      const b = this.placeOf(second);
      if (secondAfter === OUT || secondAfter === firstAfter) return detour(firstAfter, a, b);
      return detour(firstAfter, a, a) + detour(secondAfter, b, b);
    };
    const { maxDriving, maxDistance } = kind.vehicle;
    if (solution.driving[route] + growth(kind.time) > maxDriving + TOLERANCE) return false;
    return !kind.distance || solution.distance[route] + growth(kind.distance) <= maxDistance + TOLERANCE;
  }

  private placeOf(visit: number): number {
    return visit < 0 ? reloadAt(visit) : this.model.place[visit];
  }
}
