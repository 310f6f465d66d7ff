import type { Point } from "@karakuri/voxel";

export const AXES = [0, 1, 2];

export function minus(a: Point, b: Point): Point {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

/** `from` plus `times` a step. */
export function moved(from: Point, step: Point, times = 1): Point {
  return [from[0] + times * step[0], from[1] + times * step[1], from[2] + times * step[2]];
}

export function between(a: Point, b: Point, share: number): Point {
  return moved(a, minus(b, a), share);
}

export function dot(a: Point, b: Point): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Point, b: Point): Point {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function distance(a: Point, b: Point): number {
  return Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);
}

export function manhattan(a: Point, b: Point): number {
  return Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) + Math.abs(a[2] - b[2]);
}

/** The vector at length 1, or zero if it is zero. */
export function unit(vector: Point): Point {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return [vector[0] / length, vector[1] / length, vector[2] / length];
}

export function pointAt(numbers: Float64Array, at: number): Point {
  return [numbers[at], numbers[at + 1], numbers[at + 2]];
}

/** The least box round some points, given as x, y and z in turn. */
export function boxOf(...lists: ArrayLike<number>[]): { min: Point; max: Point } {
  const min: Point = [Infinity, Infinity, Infinity];
  const max: Point = [-Infinity, -Infinity, -Infinity];
  for (const numbers of lists) {
    for (let i = 0; i < numbers.length; i++) {
      min[i % 3] = Math.min(min[i % 3], numbers[i]);
      max[i % 3] = Math.max(max[i % 3], numbers[i]);
    }
  }
  return { min, max };
}

export function longestSide({ min, max }: { min: Point; max: Point }): number {
  return Math.max(0, ...minus(max, min));
}
