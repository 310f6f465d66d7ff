import type { Point } from "@karakuri/voxel";
import type { FreeSpace } from "../free-space.ts";
import { cornersOnly, lengthOf } from "../geometry/polyline.ts";
import { AXES } from "../geometry/vector.ts";

const ORDERS = [
  [0, 1, 2],
  [0, 2, 1],
  [1, 0, 2],
  [1, 2, 0],
  [2, 0, 1],
  [2, 1, 0],
];
/** A shortcut spans at most this many corners, unless it reaches the end. */
const MAX_SPAN = 12;

export interface Squaring {
  space: FreeSpace;
  bendCost: number;
  /** Corners that are moved come to rest on multiples of this. */
  grain: number;
  /** The points before and after the way, where it goes on: a bend into them counts too. */
  before: Point[];
  after: Point[];
}

/** The shortest ways between two points that follow the axes, one axis at a time. */
export function squareJoins(from: Point, to: Point): Point[][] {
  const orders = ORDERS.map((order) => order.filter((axis) => from[axis] !== to[axis]));
  return [...new Map(orders.map((order) => [order.join(""), order])).values()].map((order) => {
    const points = [from];
    for (const axis of order) points.push(points[points.length - 1].with(axis, to[axis]) as Point);
    return points;
  });
}

/** Shortens and straightens a way that follows the axes, until no shortcut or slide gains. */
export function tightenSquare(way: Point[], squaring: Squaring): Point[] {
  const { space, bendCost, grain, before, after } = squaring;
  const costOf = (points: Point[]): number =>
    lengthOf(points) + bendCost * cornersOnly([...before, ...points, ...after]).length;
  let best = cornersOnly(way);
  let bestCost = costOf(best);
  /** Puts a line in place of the corners from `first` to `last`, if that is cheaper and the line is free. */
  const replace = (first: number, last: number, line: Point[]): boolean => {
    const changed = [...best.slice(0, first), ...line, ...best.slice(last + 1)];
    const cost = costOf(changed);
    if (cost > bestCost - Math.min(grain, bendCost) / 2 || !space.holdsLine(line)) return false;
    [best, bestCost] = [cornersOnly(changed), cost];
    return true;
  };
  const improvesAt = (first: number): boolean => {
    for (let last = best.length - 1; last > first + 1; last = Math.min(last - 1, first + MAX_SPAN)) {
      if (squareJoins(best[first], best[last]).some((line) => replace(first, last, line))) return true;
    }
    return AXES.some((axis) =>
      slidesFrom(best, first, axis, squaring).some((line) => replace(first, first + line.length - 1, line)),
    );
  };
  for (let isImproved = true; isImproved; ) {
    isImproved = false;
    for (let first = 0; first < best.length - 2; first++) while (improvesAt(first)) isImproved = true;
  }
  return best;
}

/**
 * Where a way steps along an axis, runs level and steps along it again, the level part can slide: into line with
 * either neighbour or, at the bottom of a U, as far in as there is room.
 */
function slidesFrom(points: Point[], first: number, axis: number, { space, grain }: Squaring): Point[][] {
  const level = points[first + 1]?.[axis];
  const last = points.findIndex((point, i) => i > first && point[axis] !== level);
  if (last < 0 || points[first][axis] === level) return [];
  const slidTo = (at: number): Point[] => [
    points[first],
    ...points.slice(first + 1, last).map((point) => point.with(axis, at) as Point),
    points[last],
  ];
  const [near, far] = [points[first][axis], points[last][axis]].sort(
    (a, b) => Math.abs(a - level) - Math.abs(b - level),
  );
  const slides = [slidTo(near), slidTo(far)];
  if (near > level !== far > level) return slides;
  let [free, barred] = [level, near];
  // The first try is the least step, which ends the matter for a part that is already tight.
  for (let at = level + Math.sign(near - level) * grain; ; at = (free + barred) / 2) {
    const rounded = Math.round(at / grain) * grain;
    if ((rounded - free) * (barred - rounded) <= 0) return [...slides, slidTo(free)];
    if (space.holdsLine(slidTo(rounded))) free = rounded;
    else barred = rounded;
  }
}
