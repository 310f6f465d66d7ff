import { AXES } from "@karakuri/places/weights";
import type { NearestList } from "./nearest-list.ts";
import { BOX, type Points } from "./points.ts";

export const LEAF_SIZE = 8;

/** Asks for neighbours on every side. Quadrants 0 to 3 turn about the point in the tree's two widest axes. */
export const ALL_ROUND = -1;

/** Finds near points in up to three dimensions. Node 1 is the root, and node i has children 2i and 2i + 1. */
export class KdTree {
  /** The points' original indices, leaf by leaf. The tree knows a point by its place in this list. */
  readonly order: Int32Array;
  readonly boxCount: number;
  private readonly xyz: Float64Array;
  /** For each node, the least and the greatest value on each axis. */
  private readonly boxes: Float64Array;
  private readonly across: number;
  private readonly up: number;

  /** Puts the points in the tree's order. */
  constructor(points: Points) {
    const count = points.order.length;
    this.xyz = points.xyz;
    this.order = points.order;
    this.boxCount = Math.ceil((4 * count) / LEAF_SIZE) + 2;
    this.boxes = new Float64Array(BOX * this.boxCount);
    this.split(points, 1, 0, count);
    [this.across, this.up] = [0, 1, 2].sort((a, b) => this.width(1, b) - this.width(1, a));
  }

  /** Offers `found` the other points in a quadrant of `point`, by squared distance. */
  nearest(point: number, quadrant: number, found: NearestList): void {
    this.visit(1, 0, this.order.length, point, quadrant, found);
  }

  inQuadrant(point: number, other: number, quadrant: number): boolean {
    const { xyz, across, up } = this;
    const dx = xyz[AXES * other + across] - xyz[AXES * point + across];
    const dy = xyz[AXES * other + up] - xyz[AXES * point + up];
    return reaches(quadrant, dx, dx, dy, dy);
  }

  private visit(
    node: number,
    from: number,
    to: number,
    point: number,
    quadrant: number,
    found: NearestList,
  ): void {
    if (quadrant !== ALL_ROUND && !this.overlaps(node, point, quadrant)) return;
    if (to - from <= LEAF_SIZE) {
      this.visitLeaf(from, to, point, quadrant, found);
      return;
    }
    const middle = (from + to) >> 1;
    const left = this.squaredGap(2 * node, point);
    const right = this.squaredGap(2 * node + 1, point);
    const leftFirst = left === right ? point < middle : left < right;
    if (leftFirst && left < found.worst) this.visit(2 * node, from, middle, point, quadrant, found);
    if (right < found.worst) this.visit(2 * node + 1, middle, to, point, quadrant, found);
    if (!leftFirst && left < found.worst) this.visit(2 * node, from, middle, point, quadrant, found);
  }

  private visitLeaf(from: number, to: number, point: number, quadrant: number, found: NearestList): void {
    const { xyz } = this;
    for (let other = from; other < to; other++) {
      const dx = xyz[AXES * other] - xyz[AXES * point];
      const dy = xyz[AXES * other + 1] - xyz[AXES * point + 1];
      const dz = xyz[AXES * other + 2] - xyz[AXES * point + 2];
      const square = dx * dx + dy * dy + dz * dz;
      if (square >= found.worst || other === point) continue;
      if (quadrant === ALL_ROUND || this.inQuadrant(point, other, quadrant)) found.offer(other, square);
    }
  }

  /** From a point to the box of a node. */
  squaredGap(node: number, point: number): number {
    let sum = 0;
    for (let axis = 0; axis < AXES; axis++) {
      const value = this.xyz[AXES * point + axis];
      const below = this.boxes[BOX * node + 2 * axis] - value;
      const above = value - this.boxes[BOX * node + 2 * axis + 1];
      if (below > 0) sum += below * below;
      else if (above > 0) sum += above * above;
    }
    return sum;
  }

  private overlaps(node: number, point: number, quadrant: number): boolean {
    const { boxes, xyz, across, up } = this;
    const x = xyz[AXES * point + across];
    const y = xyz[AXES * point + up];
    const xs = BOX * node + 2 * across;
    const ys = BOX * node + 2 * up;
    return reaches(quadrant, boxes[xs] - x, boxes[xs + 1] - x, boxes[ys] - y, boxes[ys + 1] - y);
  }

  private width(node: number, axis: number): number {
    return this.boxes[BOX * node + 2 * axis + 1] - this.boxes[BOX * node + 2 * axis];
  }

  private split(points: Points, node: number, from: number, to: number): void {
    const widest = points.measure(from, to, this.boxes, BOX * node);
    if (to - from <= LEAF_SIZE) return;
    const middle = (from + to) >> 1;
    points.select(widest, middle, from, to - 1);
    this.split(points, 2 * node, from, middle);
    this.split(points, 2 * node + 1, middle, to);
  }
}

/** Whether a box reaches into a quadrant of the origin. Each quadrant owns one half-axis; none owns the origin. */
function reaches(quadrant: number, left: number, right: number, bottom: number, top: number): boolean {
  if (quadrant === 0) return right > 0 && top >= 0;
  if (quadrant === 1) return left <= 0 && top > 0;
  if (quadrant === 2) return left < 0 && bottom <= 0;
  return right >= 0 && bottom < 0;
}
