import { type Steps, withRoom } from "@karakuri/runtime";
import type { Point } from "@karakuri/voxel";
import FlatQueue from "flatqueue";
import type { FreeSpace } from "../free-space.ts";
import { distance, manhattan } from "../geometry/vector.ts";
import { squareJoins } from "../shape/square.ts";
import { NONE, type Roadmap } from "./roadmap.ts";

const START = -2;
const NO_AXIS = 3;
const NODES_BETWEEN_PAUSES = 256;
const NODE_WORK = 12;
/** A step through a place to shun costs this many times its length more. */
const SHUNNING_COST = 8;

export interface Ball {
  centre: Point;
  radius: number;
}

export interface WayRequest {
  from: Point;
  to: Point;
  space: FreeSpace;
  /** Whether the way may leave the axes. */
  isSlanted: boolean;
  bendCost: number;
  /** Above 1, the search is quicker and the way may be up to this factor longer than the shortest. */
  heuristicWeight: number;
  shunned: Ball[];
}

/**
 * A* on a roadmap. For slanted ways it is Lazy Theta* (Nash, Koenig and Tovey, 2010): a node takes its neighbour's
 * parent for its own, and the line of sight is tested only when the node is expanded.
 */
export class WaySearch {
  /** The middle and the length of each link that the last search found barred. */
  barred: Ball[] = [];
  private costs = new Float64Array(0);
  /** For each node, the one before it on its way; and the neighbour that reached it, with its cost from there. */
  private parents = new Int32Array(0);
  private neighbours = new Int32Array(0);
  private linkCosts = new Float64Array(0);
  private axes = new Uint8Array(0);
  /** `stamp` once a node is reached, and one more once it is expanded. */
  private stamps = new Int32Array(0);
  private stamp = 0;

  /** @param maxGap The most that any cable keeps from walls. */
  constructor(
    private readonly roadmap: Roadmap,
    private readonly maxGap: number,
  ) {}

  /** The corners of a way between two points, both included. */
  *find(request: WayRequest): Steps<Point[] | undefined> {
    const { roadmap } = this;
    const { from, to, space, shunned } = request;
    const direct = shunned.length === 0 && join(request, from, to);
    if (direct) return direct;

    this.reset();
    const { costs, parents, neighbours, linkCosts, stamps, stamp } = this;
    const queue = new FlatQueue<number>();
    const exits = new Set(roadmap.nodesNear(to).filter((node) => join(request, roadmap.pointOf(node), to)));
    for (const node of exits.size > 0 ? roadmap.nodesNear(from) : []) {
      const point = roadmap.pointOf(node);
      if (!join(request, from, point)) continue;
      costs[node] = linkCosts[node] = (request.isSlanted ? distance : manhattan)(from, point);
      parents[node] = neighbours[node] = START;
      this.axes[node] = NO_AXIS;
      stamps[node] = stamp;
      queue.push(node, costs[node] + estimate(request, point, NO_AXIS));
    }
    for (let node = queue.pop(), count = 1; node !== undefined; node = queue.pop(), count++) {
      if (count % NODES_BETWEEN_PAUSES === 0) yield 0;
      if (stamps[node] !== stamp) continue;
      const point = roadmap.pointOf(node);
      if (parents[node] !== neighbours[node] && !this.sees(request, parents[node], point)) {
        parents[node] = neighbours[node];
        costs[node] = linkCosts[node];
      }
      stamps[node] = stamp + 1;
      if (exits.has(node)) return this.trace(request, node);
      space.walls.probe.work += NODE_WORK;
      this.expand(request, node, point, queue);
    }
    return undefined;
  }

  private reset(): void {
    const { count } = this.roadmap;
    this.costs = withRoom(this.costs, count);
    this.parents = withRoom(this.parents, count);
    this.neighbours = withRoom(this.neighbours, count);
    this.linkCosts = withRoom(this.linkCosts, count);
    this.axes = withRoom(this.axes, count);
    this.stamps = withRoom(this.stamps, count);
    this.stamp += 2;
    this.barred = [];
  }

  private pointOf({ from }: WayRequest, node: number): Point {
    return node === START ? from : this.roadmap.pointOf(node);
  }

  private sees(request: WayRequest, parent: number, point: Point): boolean {
    const { space, shunned } = request;
    const start = this.pointOf(request, parent);
    const { probe } = space.walls;
    const entersBall = ({ centre, radius }: Ball): boolean => {
      probe.aim(start, point, radius);
      probe.measureSegment(Float64Array.from(centre), 0, 0);
      return probe.distance < radius;
    };
    return !shunned.some(entersBall) && space.holds(start, point);
  }

  private expand(request: WayRequest, node: number, point: Point, queue: FlatQueue<number>): void {
    const { roadmap, costs, stamps, stamp, axes } = this;
    const { isSlanted, bendCost, shunned } = request;
    const parent = isSlanted ? this.parents[node] : node;
    const parentPoint = this.pointOf(request, parent);
    const isShunned = shunned.some(({ centre, radius }) => distance(centre, point) < radius);
    for (let direction = 0; direction < 6; direction++) {
      const next = roadmap.links[6 * node + direction];
      if (next === NONE || stamps[next] === stamp + 1) continue;
      const axis = direction >> 1;
      const nextPoint = roadmap.pointOf(next);
      const length = Math.abs(nextPoint[axis] - point[axis]);
      const bend = axes[node] === axis || axes[node] === NO_AXIS ? 0 : bendCost;
      const linkCost = costs[node] + length * (isShunned ? 1 + SHUNNING_COST : 1) + bend;
      const isDirect = isSlanted && !isShunned;
      const cost = isDirect
        ? (parent === START ? 0 : costs[parent]) + distance(parentPoint, nextPoint)
        : linkCost;
      if (stamps[next] === stamp && cost >= costs[next]) continue;
      if (!this.isOpen(request.space, 3 * (direction & 1 ? next : node) + axis, point, nextPoint)) continue;
      costs[next] = cost;
      stamps[next] = stamp;
      axes[next] = axis;
      this.parents[next] = isDirect ? parent : node;
      this.neighbours[next] = node;
      this.linkCosts[next] = linkCost;
      queue.push(next, cost + estimate(request, nextPoint, axis));
    }
  }

  private isOpen(space: FreeSpace, link: number, from: Point, to: Point): boolean {
    const { wallGaps } = this.roadmap;
    if (wallGaps[link] < 0) wallGaps[link] = space.walls.distance(from, to, this.maxGap);
    if (wallGaps[link] >= space.gap) return space.missesCables(from, to);
    const centre = from.map((at, axis) => (at + to[axis]) / 2) as Point;
    this.barred.push({ centre, radius: distance(from, to) / 2 });
    return false;
  }

  private trace(request: WayRequest, last: number): Point[] {
    const points: Point[] = [];
    for (let node = last; node !== START; node = this.parents[node]) points.push(this.roadmap.pointOf(node));
    points.reverse();
    const start = request.isSlanted ? [request.from] : (join(request, request.from, points[0]) ?? []);
    return [...start, ...points, ...(join(request, points[points.length - 1], request.to) ?? [])];
  }
}

/** A way with no detour, if one is free. */
function join({ space, isSlanted }: WayRequest, from: Point, to: Point): Point[] | undefined {
  return (isSlanted ? [[from, to]] : squareJoins(from, to)).find((points) => space.holdsLine(points));
}

function estimate(
  { to, isSlanted, bendCost, heuristicWeight }: WayRequest,
  point: Point,
  axis: number,
): number {
  if (isSlanted) return heuristicWeight * distance(point, to);
  // A gap within a bend's cost is closed when the way is tightened.
  let bends = 0;
  for (let other = 0; other < 3; other++) {
    if (other !== axis) bends += Math.min(Math.abs(to[other] - point[other]), bendCost);
  }
  return heuristicWeight * manhattan(point, to) + bends;
}
