import type { Point } from "@karakuri/voxel";
import { distance, minus, unit } from "./vector.ts";

/** Less than this many radians is rounding noise. */
const STRAIGHT = 1e-9;

export type Segment = [Point, Point];

export function segmentsOf(points: Point[]): Segment[] {
  return points.slice(1).map((to, i) => [points[i], to]);
}

export function lengthOf(points: Point[]): number {
  return segmentsOf(points).reduce((sum, [from, to]) => sum + distance(from, to), 0);
}

/** The angle through which a line turns at a point, in radians. It is 0 at the ends. */
export function turnAt(points: Point[], i: number): number {
  if (i <= 0 || i >= points.length - 1) return 0;
  const chord = distance(unit(minus(points[i], points[i - 1])), unit(minus(points[i + 1], points[i])));
  return 2 * Math.asin(Math.min(chord / 2, 1));
}

/** The radius of the arc that turns as much as the line does at a point, over half of each segment there. */
export function radiusAt(points: Point[], i: number): number {
  const turn = turnAt(points, i);
  if (turn === 0) return Infinity;
  return lengthOf(points.slice(i - 1, i + 2)) / (2 * turn);
}

/** The same line without repeated points, or points where it runs straight on. */
export function cornersOnly(points: Point[]): Point[] {
  const distinct = points.filter((point, i) => i === 0 || distance(point, points[i - 1]) > 0);
  return distinct.filter((_, i) => i === 0 || i === distinct.length - 1 || turnAt(distinct, i) > STRAIGHT);
}
