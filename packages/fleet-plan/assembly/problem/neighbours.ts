import { List } from "./list";
import { Kind, Node } from "./node";
import { kinds, stops } from "./problem";

const WIDTH: i32 = 96;
const NARROW_WIDTH: i32 = 40;
const MOST_STOPS_FOR_FULL_WIDTH: i32 = 5000;

/** How many neighbours each stop has. */
export let width: i32 = 0;

/** The stops in the order of the axis along which they spread most; where each is on that axis, and on the next. */
let sorted = new StaticArray<Node>(0);
const along = new List<f64>();
const across = new List<f64>();
let mainAxis: i32 = 0;
/** One kind for each way of pricing a leg. */
const pricings = new List<Kind>();
const scores = new StaticArray<f64>(WIDTH);

function coordinate(stop: Node, axis: i32): f64 {
  return axis === 0 ? stop.x : axis === 1 ? stop.y : stop.z;
}

function spread(axis: i32): f64 {
  let sum: f64 = 0;
  for (let i = 0; i < stops.length; i++)
    sum += abs(coordinate(stops.at(i), axis) - coordinate(stops.at(0), axis));
  return sum;
}

function prepare(): void {
  width = min(stops.length > MOST_STOPS_FOR_FULL_WIDTH ? NARROW_WIDTH : WIDTH, stops.length - 1);
  const axes = [0, 1, 2].sort((a: i32, b: i32): i32 => i32(Math.sign(spread(b) - spread(a))));
  mainAxis = axes[0];
  sorted = new StaticArray<Node>(stops.length);
  for (let i = 0; i < stops.length; i++) sorted[i] = stops.at(i);
  sorted.sort((a: Node, b: Node): i32 => i32(Math.sign(coordinate(a, mainAxis) - coordinate(b, mainAxis))));
  for (let i = 0; i < stops.length; i++) {
    along.push(coordinate(sorted[i], axes[0]));
    across.push(coordinate(sorted[i], axes[1]));
  }
  for (let k = 0; k < kinds.length; k++) if (!isPriced(kinds.at(k))) pricings.push(kinds.at(k));
}

function isPriced(kind: Kind): bool {
  for (let i = 0; i < pricings.length; i++) {
    const other = pricings.at(i);
    if (other.cost === kind.cost && other.rate <= kind.rate && other.extraRate === 0) return true;
  }
  return false;
}

/** Finds the neighbours of some of the stops. Call it for each part of them in turn. */
export function findNeighbours(first: i32, end: i32): void {
  if (first === 0) prepare();
  for (let rank = first; rank < end; rank++) {
    const stop = sorted[rank];
    stop.neighbours = new StaticArray<Node>(width);
    stop.gaps = new StaticArray<f32>(width);
    if (width > 0) findNearest(stop, rank);
    for (let i = 0; i < width; i++) stop.gaps[i] = f32(gapBetween(stop, stop.neighbours[i]));
  }
}

/** Goes outwards along the axis. Between points, that can end once the axis alone is too far. */
function findNearest(stop: Node, rank: i32): void {
  const metric = kinds.at(0).cost;
  const nearest = stop.neighbours;
  const scale = metric.matrix === 0 ? metric.factor : 0;
  let worst: f64 = Infinity;
  let count = 0;
  for (let left = rank - 1, right = rank + 1; left >= 0 || right < sorted.length; ) {
    const goesLeft = right === sorted.length || (left >= 0 && rank - left < right - rank);
    const at = goesLeft ? left-- : right++;
    const ahead = scale * (along.at(at) - along.at(rank));
    const aside = scale * (across.at(at) - across.at(rank));
    if (abs(ahead) >= worst) {
      if (goesLeft) left = -1;
      else right = sorted.length;
    }
    if (ahead * ahead + aside * aside >= worst * worst) continue;
    const other = sorted[at];
    let score = metric.between(stop, other);
    if (metric.matrix !== 0) score = min(score, metric.between(other, stop));
    if (count === width && score >= worst) continue;
    let i = min(count, width - 1);
    for (; i > 0 && scores[i - 1] > score; i--) {
      scores[i] = scores[i - 1];
      nearest[i] = nearest[i - 1];
    }
    scores[i] = score;
    nearest[i] = other;
    if (count < width) count++;
    if (count === width) worst = scores[width - 1];
  }
}

function gapBetween(a: Node, b: Node): f64 {
  let gap: f64 = Infinity;
  for (let i = 0; i < pricings.length; i++) {
    const kind = pricings.at(i);
    gap = min(gap, min(kind.legCost(a, b), kind.legCost(b, a)));
  }
  return gap;
}
