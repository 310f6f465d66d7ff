import { List } from "./list";
import { Kind, Node } from "./node";
import { kinds, stops } from "./problem";

const WIDTH: i32 = 64;
const NARROW_WIDTH: i32 = 32;
const MOST_STOPS_FOR_FULL_WIDTH: i32 = 5000;
/** How much the least wait between two stops counts against them, beside the drive. */
const WAIT_WEIGHT: f64 = 0;

/** How many neighbours each stop has. */
export let width: i32 = 0;

/** The stops in the order of the axis along which they spread most. */
const sorted = new List<Node>();
let axis: usize = 0;
/** One kind for each way of pricing a leg. */
const pricings = new List<Kind>();
const scores = new StaticArray<f64>(256);

function along(stop: Node): f64 {
  return load<f64>(changetype<usize>(stop) + axis);
}

function prepare(): void {
  width = min(stops.length > MOST_STOPS_FOR_FULL_WIDTH ? NARROW_WIDTH : WIDTH, stops.length - 1);
  let widest: usize = 0;
  let greatest: f64 = -1;
  for (axis = offsetof<Node>("x"); axis <= offsetof<Node>("z"); axis += 8) {
    let spread: f64 = 0;
    for (let i = 0; i < stops.length; i++) spread += abs(along(stops.at(i)) - along(stops.at(0)));
    if (spread > greatest) widest = axis;
    greatest = max(greatest, spread);
  }
  axis = widest;
  const order = new StaticArray<Node>(stops.length);
  for (let i = 0; i < stops.length; i++) order[i] = stops.at(i);
  order.sort((a: Node, b: Node): i32 => i32(along(a) > along(b)) - i32(along(a) < along(b)));
  for (let i = 0; i < stops.length; i++) sorted.push(order[i]);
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
    const stop = sorted.at(rank);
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
  let worst: f64 = Infinity;
  let count = 0;
  for (let left = rank - 1, right = rank + 1; left >= 0 || right < sorted.length; ) {
    const leftGap = left >= 0 ? along(stop) - along(sorted.at(left)) : Infinity;
    const rightGap = right < sorted.length ? along(sorted.at(right)) - along(stop) : Infinity;
    const other = leftGap < rightGap ? sorted.at(left--) : sorted.at(right++);
    if (metric.matrix === 0 && min(leftGap, rightGap) * metric.factor >= worst) return;
    let score = metric.between(stop, other);
    if (metric.matrix !== 0) score = min(score, metric.between(other, stop));
    score += WAIT_WEIGHT * max(0, max(other.open - stop.close, stop.open - other.close) - score);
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
