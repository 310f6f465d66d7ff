import type { Distance, Metric } from "@karakuri/places/weights";
import { type KdTree, LEAF_SIZE } from "../graph/kd-tree.ts";
import { NONE } from "../graph/links.ts";
import type { NearestList } from "../graph/nearest-list.ts";

/** A little less than the metres to a radian of the unit sphere, anywhere and by any of the formulas. */
const LEAST_RADIUS_METRES = 6.3e6;
/** Points that lie `gap` apart in the k-d tree cost at least `scale × gap − rounding`. */
const LEAST_COSTS: Record<Metric, [scale: number, rounding: number]> = {
  EUC_2D: [1, 0.5],
  EUC_3D: [1, 0.5],
  CEIL_2D: [1, 0],
  ATT: [1 / Math.sqrt(10), 0],
  MAN_2D: [1, 0.5],
  MAN_3D: [1, 0.5],
  MAX_2D: [1 / Math.sqrt(2), 0.5],
  MAX_3D: [1 / Math.sqrt(3), 0.5],
  GEO: [LEAST_RADIUS_METRES / 1000, 0],
  euclidean: [1, 0],
  geodesic: [LEAST_RADIUS_METRES, 0],
  hubeny: [LEAST_RADIUS_METRES, 0],
  lambert: [LEAST_RADIUS_METRES, 0],
};

/** Finds exits in a k-d tree, passing over the boxes that are too far, too penalized or of the same component. */
export class PointExits {
  private work = 0;
  private readonly tree: KdTree;
  private readonly distance: Distance;
  private readonly scale: number;
  private readonly rounding: number;
  /** For each box of the tree, its least penalty, and its points' component or `NONE` if they differ. */
  private readonly boxPenalties: Float64Array;
  private readonly boxLabels: Int32Array;
  private labels: Int32Array = new Int32Array(0);
  private penalties: Float64Array = new Float64Array(0);

  constructor(tree: KdTree, metric: Metric, distance: Distance) {
    this.tree = tree;
    this.distance = distance;
    [this.scale, this.rounding] = LEAST_COSTS[metric];
    this.boxPenalties = new Float64Array(tree.boxCount);
    this.boxLabels = new Int32Array(tree.boxCount);
  }

  prepare(labels: Int32Array, penalties: Float64Array): void {
    this.labels = labels;
    this.penalties = penalties;
    this.summarize(1, 0, this.tree.order.length);
  }

  find(node: number, found: NearestList): number {
    this.work = 0;
    this.visit(1, 0, this.tree.order.length, node, found);
    return this.work;
  }

  private scan(from: number, to: number, node: number, found: NearestList): void {
    const { labels, penalties, distance } = this;
    for (let other = from, end = Math.min(to, labels.length); other < end; other++) {
      if (labels[other] === labels[node]) continue;
      found.offer(other, distance(node, other) + penalties[node] + penalties[other]);
    }
    this.work += to - from;
  }

  private visit(box: number, from: number, to: number, node: number, found: NearestList): void {
    if (to - from <= LEAF_SIZE) {
      this.scan(from, to, node, found);
      return;
    }
    const middle = (from + to) >> 1;
    const left = this.leastCost(2 * box, node);
    const right = this.leastCost(2 * box + 1, node);
    if (left <= right && left < found.worst) this.visit(2 * box, from, middle, node, found);
    if (right < found.worst) this.visit(2 * box + 1, middle, to, node, found);
    if (left > right && left < found.worst) this.visit(2 * box, from, middle, node, found);
    this.work += 4;
  }

  private leastCost(box: number, node: number): number {
    if (this.boxLabels[box] === this.labels[node]) return Infinity;
    const cost = Math.max(0, this.scale * Math.sqrt(this.tree.squaredGap(box, node)) - this.rounding);
    return cost + this.penalties[node] + this.boxPenalties[box];
  }

  private summarize(box: number, from: number, to: number): void {
    const { labels, penalties, boxLabels, boxPenalties } = this;
    if (to - from <= LEAF_SIZE) {
      boxLabels[box] = labels[from];
      boxPenalties[box] = Infinity;
      for (let node = from; node < Math.min(to, labels.length); node++) {
        if (labels[node] !== boxLabels[box]) boxLabels[box] = NONE;
        boxPenalties[box] = Math.min(boxPenalties[box], penalties[node]);
      }
      return;
    }
    const middle = (from + to) >> 1;
    this.summarize(2 * box, from, middle);
    this.summarize(2 * box + 1, middle, to);
    boxLabels[box] = boxLabels[2 * box] === boxLabels[2 * box + 1] ? boxLabels[2 * box] : NONE;
    boxPenalties[box] = Math.min(boxPenalties[2 * box], boxPenalties[2 * box + 1]);
  }
}
