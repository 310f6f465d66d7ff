import { List, none } from "./list";

export type Numbers = StaticArray<f64>;

/** A stop, a reload, or a route's start or end. The fields that an insertion reads first share a cache line. */
export class Node {
  next: Node = none<Node>();
  prev: Node = none<Node>();
  route: Route = none<Route>();
  /** The insertion that last tried the place after this node. */
  stamp: i32 = 0;
  /** Of the leg that leaves here. */
  legCost: f64 = 0;
  /** The earliest departure, and the latest arrival that makes the rest no later than it is. */
  earliest: f64 = 0;
  latest: f64 = 0;
  x: f64 = 0;
  y: f64 = 0;
  z: f64 = 0;
  /** Negative for the free start or end of an open route. */
  place: i32 = -1;
  /** A stop's index, `DEPOT` or `RELOAD`. */
  index: i32 = DEPOT;
  legTime: f64 = 0;
  /** From the first opening to the last closing. */
  open: f64 = 0;
  close: f64 = f64.MAX_VALUE;
  /** The least time spent here, by the route's vehicle. */
  dwell: f64 = 0;
  /** For each dimension: the load on leaving, and the trip's greatest up to here and from here on. */
  load: Numbers = none<Numbers>();
  peakBefore: Numbers = none<Numbers>();
  peakAfter: Numbers = none<Numbers>();

  // Of a stop alone.
  partner: Node = none<Node>();
  /** The stop itself, or its pair's pickup. */
  request: Node = none<Node>();
  delivery: Numbers = none<Numbers>();
  pickup: Numbers = none<Numbers>();
  /** Both together. */
  amount: Numbers = none<Numbers>();
  /** Opening and closing times, ended by a window that never comes. */
  windows: Numbers = none<Numbers>();
  /** By the vehicle's type. A setup that is sure to be needed counts as service. */
  service: Numbers = none<Numbers>();
  setup: Numbers = none<Numbers>();
  leastService: f64 = Infinity;
  release: f64 = 0;
  /** What it counts to leave the request out. */
  worth: f64 = 0;
  /** The steps that it has spent unserved. */
  absences: f64 = 0;
  /** The nearest stops, nearest first, and the least that a leg to or from each can cost. */
  neighbours: StaticArray<Node> = none<StaticArray<Node>>();
  gaps: StaticArray<f32> = none<StaticArray<f32>>();

  @inline get isStop(): bool {
    return this.index >= 0;
  }

  @inline get isPaired(): bool {
    return this.partner !== none<Node>();
  }
}

export const DEPOT: i32 = -1;
export const RELOAD: i32 = -2;

/** A vehicle, and what an insertion needs to know of its route. */
export class Route {
  /** What is left of the first capacity. */
  room: f64 = 0;
  /** What the route charges the request of the insertion `stamp`, wherever in it that goes. */
  surcharge: f64 = 0;
  stamp: i32 = 0;
  kind: Kind = none<Kind>();
  start: Node = none<Node>();
  end: Node = none<Node>();
  vehicle: i32 = 0;
  /** Stops. */
  size: i32 = 0;
  reloads: i32 = 0;
  isTouched: bool = false;
  isSound: bool = true;
  /** For each dimension, all that is carried. */
  carried: Numbers = none<Numbers>();
  /** In mean loads. */
  overload: f64 = 0;
  /** How far time must be turned back to keep every window (Nagata, Bräysy and Dullaert, 2010). */
  warp: f64 = 0;
  legCost: f64 = 0;
  cost: f64 = 0;
  /** The cost with every penalty, or Infinity if a hard limit is broken. */
  value: f64 = 0;
  driving: f64 = 0;
  distance: f64 = 0;
  service: f64 = 0;
  /** Known only where the scheduler is needed. `busy` leaves out waiting. */
  duration: f64 = 0;
  busy: f64 = 0;
  timeValue: f64 = 0;
}

/** The route of a node that is in none. */
export const OUT = new Route();

/** As in `src/metric.ts`, but with the points in the nodes. */
export class Metric {
  /** 0 where legs are between points. */
  matrix: usize = 0;
  size: i32 = 0;
  bend: f64 = 0;
  factor: f64 = 1;
  steps: f64 = 0;
  step: f64 = 0;
  bias: f64 = 0;

  @inline between(from: Node, to: Node): f64 {
    if ((from.place | to.place) < 0) return 0;
    if (this.matrix !== 0)
      return load<f64>(this.matrix + 8 * (from.place * this.size + to.place)) * this.factor;
    const dx = from.x - to.x;
    const dy = from.y - to.y;
    const dz = from.z - to.z;
    const square = dx * dx + dy * dy + dz * dz;
    const length = sqrt(square) * (1 + this.bend * square) * this.factor;
    return this.steps === 0 ? length : floor(length * this.steps + this.bias) * this.step;
  }
}

export class Break {
  duration: f64 = 0;
  windows: Numbers = none<Numbers>();
  /** A route goes without if it ends by `first`, or starts from `last`. Both are out of reach if none may. */
  first: f64 = 0;
  last: f64 = 0;
  /** Empty for no limit. */
  maxLoad: Numbers = none<Numbers>();
}

/** Vehicles that are alike in every way. Its limits include the tolerance. */
export class Kind {
  /** A leg costs `rate` times its `cost`, plus `extraRate` times its `distance`. */
  cost: Metric = none<Metric>();
  time: Metric = none<Metric>();
  distance: Metric = none<Metric>();
  costIsTime: bool = false;
  /** Whether earliest and latest times leave something out, so that only the scheduler can pass a route. */
  needsScheduler: bool = false;
  hasRange: bool = false;
  rate: f64 = 0;
  extraRate: f64 = 0;
  fixedCost: f64 = 0;
  serviceRate: f64 = 0;
  dutyRate: f64 = 0;
  type: i32 = 0;
  capacity: Numbers = none<Numbers>();
  /** By stop. None where no stop needs a skill. */
  mayServe: StaticArray<bool> = none<StaticArray<bool>>();
  /** Nodes that are in no route, and stand for those places. */
  start: Node = none<Node>();
  end: Node = none<Node>();
  reloadPlaces: Numbers = none<Numbers>();
  reloadTime: f64 = 0;
  breaks: StaticArray<Break> = none<StaticArray<Break>>();
  maxStops: f64 = 0;
  maxReloads: f64 = 0;
  maxDuration: f64 = 0;
  maxDriving: f64 = 0;
  maxDistance: f64 = 0;
  /** Its vehicles that are at hand and have no stops. */
  idle: List<Route> = new List<Route>();

  @inline legCost(from: Node, to: Node): f64 {
    const cost = this.rate * this.cost.between(from, to);
    return this.extraRate === 0 ? cost : cost + this.extraRate * this.legDistance(from, to);
  }

  legTime(from: Node, to: Node): f64 {
    return this.time.between(from, to);
  }

  legDistance(from: Node, to: Node): f64 {
    return this.distance.between(from, to);
  }

  @inline serves(stop: Node): bool {
    return this.mayServe === none<StaticArray<bool>>() || this.mayServe[stop.index];
  }
}
