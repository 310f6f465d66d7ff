import type { Point } from "@karakuri/voxel";
import { AXES, between, boxOf, distance, longestSide, pointAt } from "../geometry/vector.ts";

const BUCKETS_ACROSS = 32;

/** Finds the triangles or segments whose boxes are near a segment, by an even grid of buckets. */
export class ShapeIndex {
  private readonly buckets: number[][] = Array.from({ length: BUCKETS_ACROSS ** 3 }, () => []);
  private readonly side: number;

  /** What lies outside `scene` goes in its outermost buckets. */
  constructor(
    private readonly numbers: Float64Array,
    private readonly cornersEach: number,
    private readonly scene: { min: Point; max: Point },
  ) {
    this.side = (longestSide(scene) || 1) / BUCKETS_ACROSS;
    for (let shape = 0; shape < numbers.length / (3 * cornersEach); shape++) {
      const { min, max } = boxOf(numbers.subarray(3 * cornersEach * shape, 3 * cornersEach * (shape + 1)));
      this.forEachBucket(min, max, (bucket) => bucket.push(shape));
    }
  }

  cornersOf(shape: number): Point[] {
    return AXES.slice(0, this.cornersEach).map((i) =>
      pointAt(this.numbers, 3 * (this.cornersEach * shape + i)),
    );
  }

  near(from: Point, to: Point, reach: number): number[] {
    const shapes = new Set<number>();
    const pieces =
      Math.min(Math.ceil(distance(from, to) / Math.max(this.side / 4, reach)), 4 * BUCKETS_ACROSS) || 1;
    for (let piece = 0; piece < pieces; piece++) {
      const box = boxOf(between(from, to, piece / pieces), between(from, to, (piece + 1) / pieces));
      const min = box.min.map((at) => at - reach);
      const max = box.max.map((at) => at + reach);
      this.forEachBucket(min, max, (bucket) => {
        for (const shape of bucket) if (this.overlaps(shape, min, max)) shapes.add(shape);
      });
    }
    return [...shapes];
  }

  private overlaps(shape: number, min: number[], max: number[]): boolean {
    const { numbers, cornersEach } = this;
    for (let axis = 0, at = 3 * cornersEach * shape; axis < 3; axis++, at++) {
      const [a, b, c] = [numbers[at], numbers[at + 3], numbers[at + 3 * cornersEach - 3]];
      if (Math.min(a, b, c) > max[axis] || Math.max(a, b, c) < min[axis]) return false;
    }
    return true;
  }

  private forEachBucket(min: number[], max: number[], visit: (bucket: number[]) => void): void {
    const indexOf = (at: number, axis: number): number =>
      Math.min(Math.max(Math.floor((at - this.scene.min[axis]) / this.side), 0), BUCKETS_ACROSS - 1);
    const [first, last] = [min.map(indexOf), max.map(indexOf)];
    for (let x = first[0]; x <= last[0]; x++) {
      for (let y = first[1]; y <= last[1]; y++) {
        for (let z = first[2]; z <= last[2]; z++)
          visit(this.buckets[(x * BUCKETS_ACROSS + y) * BUCKETS_ACROSS + z]);
      }
    }
  }
}
