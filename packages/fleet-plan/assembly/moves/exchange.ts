// Changes to whole routes, which ruin and recreate could reach only by way of much worse plans.
import { List, none } from "../problem/list";
import { width } from "../problem/neighbours";
import { Node, OUT, Route } from "../problem/node";
import { dimensions, hasPairs, hasPeaks, hasWindows, kinds, loadScale } from "../problem/problem";
import { link, unlink } from "../routes/solution";
import { terms } from "../routes/value";
import { idleRoute } from "./insert";
import { below, uniform } from "./random";

const TAIL_SWAP_RATE: f64 = 0.1;
const SPLITTING_RATE: f64 = 0.01;
const VEHICLE_SWAP_RATE: f64 = 0.05;
/** Without windows, a swap is the best of a few draws from the nearest stops. */
const DRAWS: i32 = 8;
const NEAREST_DRAWN: i32 = 16;
const REVERSAL_RATE: f64 = 0.2;
/** The ruin that follows may mend an overload, so it counts for only this share of its price. */
const OVERLOAD_DISCOUNT: f64 = 0.5;
/** With windows, it is the best of these, but for one in `BLINK_PERIOD`. */
const NEAREST_TIMED: i32 = 40;
const BLINK_PERIOD: i32 = 8;

const ours = new List<Node>();
const theirs = new List<Node>();

/**
 * Now and then, recombines the seed's route with another, splits it, or gives it another vehicle. Returns whether the
 * vehicles may have what they get.
 */
export function exchange(seed: Node, seeds: List<Node>): bool {
  const draw = uniform();
  if (draw > 1 - VEHICLE_SWAP_RATE)
    return kinds.length === 1 || swapVehicles(seed, seeds.at(below(seeds.length)));
  if (draw > TAIL_SWAP_RATE + SPLITTING_RATE || hasPairs || width === 0) return true;
  if (draw > TAIL_SWAP_RATE) {
    const idle = idleRoute();
    return idle === OUT || swapTails(seed, idle.start);
  }
  return hasWindows ? swapTailsInTime(seed) : swapTailsByLoad(seed);
}

/** Leads from the seed to a near stop, and on from there forwards or backwards. */
function swapTailsByLoad(seed: Node): bool {
  const kind = seed.route.kind;
  const ourHead = loadUpTo(seed);
  const ourTail = totalLoad(seed.route) - ourHead;
  let best = none<Node>();
  let least: f64 = Infinity;
  let isBackwards = false;
  for (let i = 0; i < DRAWS; i++) {
    const near = seed.neighbours[below(min(width, NEAREST_DRAWN))];
    if (i === 0 && near.route === seed.route && uniform() < REVERSAL_RATE) return cross(seed, near);
    if (near.route === OUT || near.route === seed.route) continue;
    for (let way = 0; way < 2; way++) {
      const parted = way === 0 ? near.prev : near;
      const head = loadUpTo(parted);
      const gained = way === 0 ? totalLoad(near.route) - head : head;
      const overload =
        excess(seed.route, ourHead + gained) + excess(near.route, ourTail + totalLoad(near.route) - gained);
      const otherLeg = way === 0 ? kind.legCost(near.prev, seed.next) : kind.legCost(seed.next, near.next);
      const cost =
        kind.legCost(seed, near) +
        otherLeg -
        parted.legCost +
        OVERLOAD_DISCOUNT * terms.overloadPrice * overload;
      if (!(cost < least)) continue;
      least = cost;
      best = near;
      isBackwards = way === 1;
    }
  }
  terms.work += DRAWS * seed.route.size;
  return best === none<Node>() || (isBackwards ? cross(seed, best) : swapTails(seed, best.prev));
}

/** These three look at the first kind of load only, and only where it adds up. */
function loadUpTo(last: Node): f64 {
  let load: f64 = 0;
  for (let node = last; node.isStop && dimensions > 0; node = node.prev) load += node.amount[0];
  return load;
}

function totalLoad(route: Route): f64 {
  return dimensions > 0 ? route.carried[0] : 0;
}

function excess(route: Route, load: f64): f64 {
  return hasPeaks || dimensions === 0 ? 0 : max(0, load - route.kind.capacity[0]) * loadScale[0];
}

function swapVehicles(seed: Node, stranger: Node): bool {
  const idle = kinds.at(below(kinds.length)).idle;
  const other = idle.length > 0 && below(2) === 0 ? idle.last() : stranger.route;
  return other === OUT || other.kind === seed.route.kind || swapTails(seed.route.start, other.start);
}

/** Few tails fit each other's windows, so this looks for the cheapest swap that leads from the seed to a near stop. */
function swapTailsInTime(seed: Node): bool {
  const kind = seed.route.kind;
  let best = none<Node>();
  let least: f64 = f64.MAX_VALUE;
  for (let i = 0; i < min(width, NEAREST_TIMED); i++) {
    const near = seed.neighbours[i];
    if (near.route === OUT || near.route === seed.route || below(BLINK_PERIOD) === 0) continue;
    const other = near.prev;
    const warp =
      max(0, seed.earliest + kind.legTime(seed, near) - near.latest) +
      max(0, other.earliest + kind.legTime(other, seed.next) - seed.next.latest);
    const cost =
      kind.legCost(seed, near) + kind.legCost(other, seed.next) - other.legCost + warp * terms.warpPrice;
    if (cost < least) best = other;
    least = min(least, cost);
  }
  terms.work += 3 * NEAREST_TIMED;
  return best === none<Node>() || swapTails(seed, best);
}

/** What follows `a` and what follows `b`, in two routes, change places. */
function swapTails(a: Node, b: Node): bool {
  take(a, a.route.end.prev, ours);
  take(b, b.route.end.prev, theirs);
  return put(theirs, a) && put(ours, b);
}

/** Joins `a` to `b`, and what followed each to the other, turning round all that must be. */
function cross(a: Node, b: Node): bool {
  const start = b.route.start;
  if (a.route === b.route) return precedes(a, b) ? reverseBetween(a, b) : reverseBetween(b, a);
  take(a, a.route.end.prev, ours);
  take(start, b, theirs);
  ours.reverse();
  theirs.reverse();
  return put(theirs, a) && put(ours, start);
}

function precedes(a: Node, b: Node): bool {
  let node = a;
  while (node !== b && node !== a.route.end) node = node.next;
  return node === b;
}

function reverseBetween(after: Node, last: Node): bool {
  take(after, last, ours);
  ours.reverse();
  return put(ours, after);
}

function take(after: Node, last: Node, nodes: List<Node>): void {
  nodes.length = 0;
  for (let node = after; node !== last; node = node.next) nodes.push(node.next);
  for (let i = 0; i < nodes.length; i++) unlink(nodes.at(i));
}

function put(nodes: List<Node>, first: Node): bool {
  const kind = first.route.kind;
  let after = first;
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes.at(i);
    if (node.isStop ? !kind.serves(node) : !kind.reloadPlaces.includes(node.place)) return false;
    link(node, after);
    after = node;
  }
  return first.route.reloads <= kind.maxReloads;
}
