import type { Steps } from "@karakuri/runtime";
import type { Point } from "@karakuri/voxel";
import { type Anchors, segmentsOfAnchors } from "./anchors/anchors.ts";
import { FreeSpace, type Obstacle } from "./free-space.ts";
import { BoxTree } from "./geometry/box-tree.ts";
import { lengthOf, segmentsOf } from "./geometry/polyline.ts";
import { between } from "./geometry/vector.ts";
import type { Walls } from "./geometry/walls.ts";
import type { Cable, HarnessRules } from "./harness.ts";
import type { Roadmap } from "./roadmap/roadmap.ts";
import { type Attempt, type Job, type Router, stopsOnRoadmap } from "./routers/router.ts";

const MAX_PASSES = 4;
/** Passes end with one that gains less than this share of the cost. */
const LEAST_GAIN = 0.002;
/** A route within this factor of the least that it could cost is left alone. */
const CLOSE_ENOUGH = 1.005;
/** Others are moved for a cable only if they cost it more than this factor. */
const WORTH_RIPPING_UP = 1.1;
const MAX_RIPPED_UP = 8;
/** With more nets than this, those that no wall hinders are laid first, as they take least time. */
const MANY_NETS = 100;

/** One cable of a layout. */
export interface Net {
  cable: Cable;
  anchors: Anchors;
  points?: Point[];
  /** Its route with no others in the way, once that has been looked for. */
  alone?: Attempt;
}

export interface Tools {
  rules: HarnessRules;
  walls: Walls;
  roadmap: Roadmap;
  router: Router;
}

/**
 * Lays cables one at a time, each clear of those before, and then improves the whole by rip-up and reroute. It may be
 * stopped between any two steps, and `best` is then valid.
 */
export class Layout {
  /** For each net, its route in the best layout so far. */
  best: (Point[] | undefined)[];
  private readonly anchorTrees: Map<Net, BoxTree>;
  private readonly routeTrees = new Map<Net, BoxTree>();
  /** Thick cables first, as they have the fewest ways; then short ones, which are least in the way. */
  private readonly order: Net[];

  constructor(
    private readonly nets: Net[],
    private readonly tools: Tools,
  ) {
    const { rules } = tools;
    this.best = nets.map(() => undefined);
    this.anchorTrees = new Map(nets.map((net) => [net, BoxTree.ofSegments(segmentsOfAnchors(net.anchors))]));
    const isOpen = ({ anchors }: Net): boolean =>
      segmentsOf(stopsOnRoadmap(anchors)).every((ends) => !tools.walls.touches(...ends));
    const sorted = nets.toSorted(
      (a, b) => rules.gapOf(b.cable) - rules.gapOf(a.cable) || this.leastLength(a) - this.leastLength(b),
    );
    const mayRunOutOfTime = nets.length > MANY_NETS;
    this.order = mayRunOutOfTime
      ? [...sorted.filter(isOpen), ...sorted.filter((net) => !isOpen(net))]
      : sorted;
  }

  /** Whether every cable has a route, and none could be shorter. */
  get isOptimal(): boolean {
    const isLeast = (net: Net, points?: Point[]): boolean =>
      points !== undefined && lengthOf(points) < this.leastLength(net) + this.tools.rules.tolerance;
    return this.tools.rules.bendCost === 0 && this.nets.every((net, i) => isLeast(net, this.best[i]));
  }

  *layFirst(): Steps<void> {
    for (const net of this.order) {
      this.lay(net, (yield* this.tools.router.route(this.jobFor(net, false))).points);
      this.keep();
    }
  }

  *improve(): Steps<void> {
    for (let pass = 0; pass < MAX_PASSES; pass++) {
      const before = this.costOf(this.nets);
      for (const net of this.order.filter(({ points }) => !points)) yield* this.fitIn(net, pass);
      const isComplete = this.nets.every(({ points, alone }) => points || (alone && !alone.points));
      for (const net of this.order.filter(({ points }) => points)) yield* this.shorten(net, pass);
      if (isComplete && this.costOf(this.nets) > before * (1 - LEAST_GAIN)) return;
    }
  }

  private *fitIn(net: Net, pass: number): Steps<void> {
    const alone = yield* this.routeAlone(net);
    if (!alone) return;
    const rivals = this.makeRoomAlong(net, alone, pass);
    this.lay(
      net,
      rivals.length === 0 ? alone : (yield* this.tools.router.route(this.jobFor(net, true))).points,
    );
    if (!net.points) yield* this.ripUp(net, alone, rivals);
    this.keep();
  }

  private *shorten(net: Net, pass: number): Steps<void> {
    const { points } = net;
    if (!points || this.costOfLine(points) < CLOSE_ENOUGH * this.leastLength(net)) return;
    const alone = yield* this.routeAlone(net);
    if (!alone || this.costOfLine(points) < CLOSE_ENOUGH * this.costOfLine(alone)) return;
    const isFarOff = (): boolean => this.costOf([net]) > WORTH_RIPPING_UP * this.costOfLine(alone);
    const rivals = isFarOff()
      ? this.makeRoomAlong(net, alone, pass)
      : this.clashesOf(net, alone).map(([other]) => other);
    const found =
      rivals.length === 0 ? alone : (yield* this.tools.router.route(this.jobFor(net, true))).points;
    if (found && this.costOfLine(found) < this.costOfLine(points)) this.lay(net, found);
    this.keep();
    if (isFarOff()) yield* this.ripUp(net, alone, rivals);
    this.keep();
  }

  /** Gives a net the route that it would like, and finds new ones for those that lay there, unless that is worse. */
  private *ripUp(net: Net, wanted: Point[], rivals: Net[]): Steps<void> {
    if (rivals.length > MAX_RIPPED_UP) return;
    const moved = [net, ...rivals];
    const saved = moved.map(({ points }) => points);
    const cost = this.costOf(moved);
    let spareLosses = net.points ? 0 : 1;
    for (const rival of rivals) this.lay(rival, undefined);
    this.lay(net, wanted);
    for (const rival of rivals) {
      this.lay(rival, (yield* this.tools.router.route(this.jobFor(rival, true))).points);
      if (!rival.points && --spareLosses < 0) break;
    }
    // Losing one cable for another is no gain, but the next pass may then find room for both.
    if (spareLosses >= 0 && (!saved[0] || this.costOf(moved) < cost)) return;
    for (const [i, other] of moved.entries()) this.lay(other, saved[i]);
  }

  private *routeAlone(net: Net): Steps<Point[] | undefined> {
    const { router } = this.tools;
    const job = this.jobFor(net, true, this.anchorTrees);
    if (!net.alone) {
      const attempt = yield* router.route(job);
      const isShutIn = !attempt.points && !attempt.strain && !net.points;
      net.alone = isShutIn && (yield* router.openUp(job)) ? yield* router.route(job) : attempt;
    }
    return net.alone.points;
  }

  /** Makes the roadmap finer where others hold a narrow part of a net's way, and returns all that are in that way. */
  private makeRoomAlong(net: Net, way: Point[], pass: number): Net[] {
    const { rules, walls, roadmap } = this.tools;
    const clashes = this.clashesOf(net, way);
    for (const [other, places] of clashes) {
      const spacing = rules.spacingOf(net.cable, other.cable);
      for (const place of places.filter((at) => !walls.isClear(at, at, 2 * spacing))) {
        roadmap.refine(place, spacing, spacing / (pass === 0 ? 2 : 4));
      }
    }
    return clashes.map(([other]) => other);
  }

  /** The nets whose routes a line comes too near, and where. */
  private clashesOf(net: Net, line: Point[]): [Net, Point[]][] {
    const { rules, walls } = this.tools;
    const { probe } = walls;
    return this.nets.flatMap((other): [Net, Point[]][] => {
      const tree = this.routeTrees.get(other);
      if (other === net || !tree) return [];
      const spacing = rules.spacingOf(net.cable, other.cable) - rules.tolerance;
      const places = segmentsOf(line).flatMap(([from, to]) => {
        probe.aim(from, to, spacing);
        tree.measure(probe, 0);
        return probe.distance < spacing ? [between(from, to, probe.share)] : [];
      });
      return places.length > 0 ? [[other, places]] : [];
    });
  }

  private jobFor(net: Net, isThorough: boolean, trees: Map<Net, BoxTree> = this.routeTrees): Job {
    const { rules, walls } = this.tools;
    const { cable, anchors } = net;
    const others = this.nets.flatMap((other): Obstacle[] => {
      const tree = trees.get(other) ?? this.anchorTrees.get(other);
      return tree && other !== net
        ? [{ tree, spacing: rules.spacingOf(cable, other.cable) - rules.tolerance }]
        : [];
    });
    return {
      cable,
      anchors,
      isThorough,
      space: new FreeSpace(walls, rules.gapOf(cable) - rules.tolerance, others),
    };
  }

  /** A net's anchors stay free for it, even where its route does not use them. */
  private lay(net: Net, points: Point[] | undefined): void {
    net.points = points;
    if (!points) this.routeTrees.delete(net);
    else
      this.routeTrees.set(
        net,
        BoxTree.ofSegments([...segmentsOf(points), ...segmentsOfAnchors(net.anchors)]),
      );
  }

  /** Every finished move leaves a layout with no fewer routes. */
  private keep(): void {
    this.best = this.nets.map(({ points }) => points);
  }

  private costOf(nets: Net[]): number {
    return nets.reduce((sum, { points }) => sum + (points ? this.costOfLine(points) : 0), 0);
  }

  private costOfLine(points: Point[]): number {
    return lengthOf(points) + this.tools.router.bendCost * (points.length - 2);
  }

  private leastLength({ anchors: { leads, spots } }: Net): number {
    const { router } = this.tools;
    return segmentsOf([leads[0].at, ...spots, leads[1].at]).reduce(
      (sum, ends) => sum + router.leastLength(...ends),
      0,
    );
  }
}
