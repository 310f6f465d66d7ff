import type { Point } from "@karakuri/voxel";
import { between, cross, distance, dot, minus } from "../geometry/vector.ts";

const GOLDEN = (Math.sqrt(5) - 1) / 2;

export function distanceToSegment(point: Point, from: Point, to: Point): number {
  const along = minus(to, from);
  const share = dot(minus(point, from), along) / (dot(along, along) || 1);
  return distance(point, between(from, to, Math.min(Math.max(share, 0), 1)));
}

export function distanceToTriangle(point: Point, [a, b, c]: Point[]): number {
  const normal = cross(minus(b, a), minus(c, a));
  const isWithin = (from: Point, to: Point): boolean =>
    dot(cross(minus(to, from), minus(point, from)), normal) > 0;
  if (isWithin(a, b) && isWithin(b, c) && isWithin(c, a)) {
    return Math.abs(dot(minus(point, a), normal)) / Math.sqrt(dot(normal, normal));
  }
  return Math.min(
    distanceToSegment(point, a, b),
    distanceToSegment(point, b, c),
    distanceToSegment(point, c, a),
  );
}

/**
 * A point of a segment that is nearer than `least` to a convex shape, if there is one. The distance is convex along
 * the segment, so a golden-section search finds its minimum, and it changes no faster than the point moves.
 */
export function pointNearerThan(
  least: number,
  from: Point,
  to: Point,
  distanceTo: (point: Point) => number,
  precision: number,
): Point | undefined {
  for (let [low, high] = [from, to]; ; ) {
    const [left, right] = [between(low, high, 1 - GOLDEN), between(low, high, GOLDEN)];
    const [atLeft, atRight] = [distanceTo(left), distanceTo(right)];
    const nearest = Math.min(atLeft, atRight);
    if (nearest < least) return atLeft < atRight ? left : right;
    const width = distance(low, high);
    if (width < precision || nearest - (1 - GOLDEN) * width >= least) return undefined;
    if (atLeft < atRight) high = right;
    else low = left;
  }
}

/** The radius of the circle through three points. */
export function circumradius(a: Point, b: Point, c: Point): number {
  const normal = cross(minus(b, a), minus(c, b));
  return (distance(a, b) * distance(b, c) * distance(a, c)) / (2 * Math.sqrt(dot(normal, normal)));
}
