import { finish, GrowingList, type Steps } from "@karakuri/runtime";
import type { Segment } from "./polyline.ts";
import type { Probe } from "./probe.ts";

const LEAF_SHAPES = 4;
const SEGMENT_NUMBERS = 6;
const TRIANGLE_NUMBERS = 9;
/** Deeper than this, shapes are halved by count, so that the stack below is always enough. */
const MAX_SPATIAL_DEPTH = 40;
/** An empty box runs from this down to its negative. Infinity would make its gap no number. */
const FAR = 1e100;
const BOX_WORK = 1;

/** The nodes that a search has yet to visit, and the square of how far off each is at least. */
const stack = new Int32Array(2 * MAX_SPATIAL_DEPTH);
const gaps = new Float64Array(stack.length);

/** A bounding volume hierarchy of triangles or of segments. */
export class BoxTree {
  /** Where in `corners` the shape starts that the last search found nearest. */
  found = -1;
  /** For each node, its least and greatest x, y and z. */
  private readonly boxes = new GrowingList(Float64Array, SEGMENT_NUMBERS);
  /** For each node, a leaf's range in `order`; or its first child, which the second follows, and -1. */
  private readonly ranges = new GrowingList(Int32Array, 2);
  private readonly order: Int32Array;

  private constructor(
    readonly corners: Float64Array,
    private readonly numbersEach: number,
  ) {
    this.order = new Int32Array(corners.length / numbersEach).map((_, shape) => shape * numbersEach);
  }

  static *ofTriangles(corners: Float64Array): Steps<BoxTree> {
    const tree = new BoxTree(corners, TRIANGLE_NUMBERS);
    yield* tree.build();
    return tree;
  }

  static ofSegments(segments: Segment[]): BoxTree {
    const tree = new BoxTree(Float64Array.from(segments.flat(2)), SEGMENT_NUMBERS);
    finish(tree.build());
    return tree;
  }

  /** Shows the probe every shape that may be nearer than its distance, until one is nearer than `enough`. */
  measure(probe: Probe, enough: number): void {
    const { corners, order } = this;
    const ranges = this.ranges.items;
    const boxes = this.boxes.items;
    probe.work += BOX_WORK / 2;
    gaps[0] = gapSquared(probe, boxes, 0);
    stack[0] = 0;
    let depth = 1;
    while (depth > 0) {
      const node = stack[--depth];
      if (gaps[depth] >= probe.distance * probe.distance || !enters(probe, boxes, node)) continue;
      const first = ranges[2 * node];
      const end = ranges[2 * node + 1];
      if (end < 0) {
        probe.work += BOX_WORK;
        const firstGap = gapSquared(probe, boxes, first);
        const secondGap = gapSquared(probe, boxes, first + 1);
        const nearer = secondGap < firstGap ? 1 : 0;
        stack[depth + nearer] = first + 1;
        gaps[depth + nearer] = secondGap;
        stack[depth + 1 - nearer] = first;
        gaps[depth + 1 - nearer] = firstGap;
        depth += 2;
      }
      for (let i = first; i < end; i++) {
        const before = probe.distance;
        if (this.numbersEach === TRIANGLE_NUMBERS) probe.measureTriangle(corners, order[i]);
        else probe.measureSegment(corners, order[i], order[i] + 3);
        if (probe.distance < before) this.found = order[i];
        if (probe.distance < enough) return;
      }
    }
  }

  /** Where the probe passes through triangles, as `Probe.crossing` gives it. */
  crossings(probe: Probe, node = 0, shares: number[] = []): number[] {
    probe.work += BOX_WORK;
    if (gapSquared(probe, this.boxes.items, node) > probe.distance ** 2) return shares;
    if (!enters(probe, this.boxes.items, node)) return shares;
    const first = this.ranges.items[2 * node];
    const end = this.ranges.items[2 * node + 1];
    if (end < 0) return this.crossings(probe, first + 1, this.crossings(probe, first, shares));
    for (let i = first; i < end; i++) {
      const share = probe.crossing(this.corners, this.order[i]);
      if (!Number.isNaN(share)) shares.push(share);
    }
    return shares;
  }

  private *build(): Steps<void> {
    const { order, ranges } = this;
    const centres = new Float64Array(3 * order.length).map((_, i) => this.centre(Math.floor(i / 3), i % 3));
    const pending = [[this.addNode(0, order.length), 0]];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const [node, depth] = next;
      const [first, end] = [ranges.items[2 * node], ranges.items[2 * node + 1]];
      if (end - first <= LEAF_SHAPES) continue;
      const cut = depth < MAX_SPATIAL_DEPTH ? this.partition(centres, first, end) : first;
      const middle = cut > first && cut < end ? cut : (first + end) >> 1;
      const child = this.addNode(first, middle);
      pending.push([child, depth + 1], [this.addNode(middle, end), depth + 1]);
      ranges.items[2 * node] = child;
      ranges.items[2 * node + 1] = -1;
      if (end - first > LEAF_SHAPES ** 4) yield first / order.length;
    }
    for (let node = ranges.length / 2 - 1; node >= 0; node--) this.fitBox(node);
  }

  private centre(shape: number, axis: number): number {
    const at = shape * this.numbersEach + axis;
    const [a, b, c] = [this.corners[at], this.corners[at + 3], this.corners[at + this.numbersEach - 3]];
    return (Math.min(a, b, c) + Math.max(a, b, c)) / 2;
  }

  private addNode(first: number, end: number): number {
    for (let i = 0; i < 6; i++) this.boxes.push(i < 3 ? FAR : -FAR);
    this.ranges.push(first);
    this.ranges.push(end);
    return this.ranges.length / 2 - 1;
  }

  /** Parts a range at the middle of its centres' widest spread, and returns where the upper part starts. */
  private partition(centres: Float64Array, first: number, end: number): number {
    const { order } = this;
    let [widest, axis, middle] = [-1, 0, 0];
    for (let tried = 0; tried < 3; tried++) {
      let [low, high] = [Infinity, -Infinity];
      for (let at = 3 * first + tried; at < 3 * end; at += 3) {
        if (centres[at] < low) low = centres[at];
        if (centres[at] > high) high = centres[at];
      }
      if (high - low > widest) [widest, axis, middle] = [high - low, tried, (low + high) / 2];
    }
    let cut = first;
    for (let i = first; i < end; i++) {
      if (centres[3 * i + axis] >= middle) continue;
      swap(order, i, cut);
      for (let k = 0; k < 3; k++) swap(centres, 3 * i + k, 3 * cut + k);
      cut++;
    }
    return cut;
  }

  /** A node's children come after it, and are fitted first. */
  private fitBox(node: number): void {
    const boxes = this.boxes.items;
    const [first, end] = [this.ranges.items[2 * node], this.ranges.items[2 * node + 1]];
    const include = (numbers: Float64Array, from: number, count: number): void => {
      for (let i = 0; i < count; i++) {
        const at = 6 * node + (i % 3);
        boxes[at] = Math.min(boxes[at], numbers[from + i]);
        boxes[at + 3] = Math.max(boxes[at + 3], numbers[from + i]);
      }
    };
    if (end < 0) include(boxes, 6 * first, 12);
    for (let i = first; i < end; i++) include(this.corners, this.order[i], this.numbersEach);
  }
}

/** Twice the positive part, with no branch to mispredict. */
const doubledExcess = (value: number): number => value + Math.abs(value);

/** Between a node's box and the probe's. */
function gapSquared({ low, high }: Probe, boxes: Float64Array, node: number): number {
  const at = 6 * node;
  const x = doubledExcess(boxes[at] - high[0]) + doubledExcess(low[0] - boxes[at + 3]);
  const y = doubledExcess(boxes[at + 1] - high[1]) + doubledExcess(low[1] - boxes[at + 4]);
  const z = doubledExcess(boxes[at + 2] - high[2]) + doubledExcess(low[2] - boxes[at + 5]);
  return (x * x + y * y + z * z) / 4;
}

/**
 * A long, slanted segment fills little of its own box. This tells whether it can enter a node's, grown by the probe's
 * distance, by the three separating axes that lie across it.
 */
function enters(
  { start, along, distance, lengthSquared, across }: Probe,
  boxes: Float64Array,
  node: number,
): boolean {
  if (lengthSquared < distance * distance) return true;
  const at = 6 * node;
  const x = (boxes[at] + boxes[at + 3]) / 2 - start[0];
  const y = (boxes[at + 1] + boxes[at + 4]) / 2 - start[1];
  const z = (boxes[at + 2] + boxes[at + 5]) / 2 - start[2];
  const halfX = (boxes[at + 3] - boxes[at]) / 2;
  const halfY = (boxes[at + 4] - boxes[at + 1]) / 2;
  const halfZ = (boxes[at + 5] - boxes[at + 2]) / 2;
  const runX = Math.abs(along[0]);
  const runY = Math.abs(along[1]);
  const runZ = Math.abs(along[2]);
  return (
    Math.abs(y * along[2] - z * along[1]) <= halfY * runZ + halfZ * runY + distance * across[0] &&
    Math.abs(z * along[0] - x * along[2]) <= halfZ * runX + halfX * runZ + distance * across[1] &&
    Math.abs(x * along[1] - y * along[0]) <= halfX * runY + halfY * runX + distance * across[2]
  );
}

function swap(items: Int32Array | Float64Array, i: number, j: number): void {
  const item = items[i];
  items[i] = items[j];
  items[j] = item;
}
