import { Random, type Steps } from "@karakuri/runtime";
import type { Point } from "@karakuri/voxel";
import type { Anchors, Lead } from "./anchors/anchors.ts";
import type { FreeSpace, Obstacle } from "./free-space.ts";
import { BoxTree } from "./geometry/box-tree.ts";
import { cornersOnly, lengthOf, type Segment, segmentsOf } from "./geometry/polyline.ts";
import { between, distance, minus, moved, unit } from "./geometry/vector.ts";
import type { Cable, HarnessRules } from "./harness.ts";
import type { Roadmap } from "./roadmap/roadmap.ts";
import { type Ball, type WayRequest, WaySearch } from "./roadmap/way-search.ts";
import { Band, LEAD_TOLERANCE, type Strain } from "./shape/band.ts";
import { relax } from "./shape/relax.ts";
import { tightenSquare } from "./shape/square.ts";

/** A first route is wanted soon, and a later one short. */
const QUICK_WEIGHT = 1.4;
const THOROUGH_WEIGHT = 1.1;
/** On the roadmap a bend costs at least this share of a coarse cell, or ways would be staircases. */
const LEAST_BEND_CELLS = 0.2;
/** A smooth cable gets clear of its terminal's wall within this many times the least length that it could. */
const LEAD_STRETCH = 1.6;
/** The roadmap is made finer along the walls that stop a search this many times. */
const MAX_REFINEMENTS = 3;
/** What is tried, in turn, for a cable that is too stiff for its shortest way. */
const REMEDIES = ["none", "longer leads", "loop", "shun", "random loop", "shun", "random loop"] as const;
/** A loop starts out this many bend radii long. */
const LOOP_RADII = 3;
const LOOP_POINT_TRIES = 20;

type Remedy = (typeof REMEDIES)[number];

/** A cable, and all that its route must respect. */
export interface Job {
  cable: Cable;
  anchors: Anchors;
  space: FreeSpace;
  /** Whether to spend more time on a shorter route, and on one that is hard to find. */
  isThorough: boolean;
}

/** Without `points`, a cable has no route: either no way is wide enough or, on each that is, it has a `strain`. */
export interface Attempt {
  points?: Point[];
  strain?: Strain;
}

/** Finds one cable's route: a way on the roadmap for each leg, which is then pulled tight. */
export class Router {
  /** The extra length that is worth going to save a bend. */
  readonly bendCost: number;
  private readonly search: WaySearch;
  private readonly random: Random;

  constructor(
    private readonly roadmap: Roadmap,
    private readonly rules: HarnessRules,
    private readonly isSmooth: boolean,
    maxGap: number,
    seed: number,
  ) {
    this.search = new WaySearch(roadmap, maxGap);
    this.random = new Random(seed);
    this.bendCost = isSmooth ? 0 : Math.max(rules.bendCost, rules.hair);
  }

  *route(job: Job): Steps<Attempt> {
    return this.isSmooth ? yield* this.routeSmooth(job) : { points: yield* this.routeSquare(job) };
  }

  /**
   * Makes the roadmap finer round the anchors, and along the walls that hem in a cable which has no way.
   *
   * @returns Whether it then has one.
   */
  *openUp(job: Job): Steps<boolean> {
    const { roadmap, search } = this;
    const stops = stopsOnRoadmap(job.anchors);
    for (const [i, to] of stops.slice(1).entries()) {
      for (let round = 0; ; round++) {
        const request = { ...this.requestFor(job, stops[i], to), isSlanted: false };
        if (yield* search.find(request)) break;
        const { barred } = search;
        if (round === MAX_REFINEMENTS || roadmap.fullness >= 1) return false;
        if (yield* search.find({ ...request, from: to, to: stops[i] })) break;
        for (const stop of [stops[i], to])
          roadmap.refine(stop, 0, Math.min(job.space.gap, roadmap.pitch) / 2 ** round);
        for (const { centre, radius } of barred.length < search.barred.length ? barred : search.barred) {
          roadmap.refine(centre, radius / 2, radius * 1.01, 0);
          yield 0;
        }
      }
    }
    return true;
  }

  private requestFor({ space, isThorough }: Job, from: Point, to: Point, shunned: Ball[] = []): WayRequest {
    return {
      from,
      to,
      space,
      shunned,
      isSlanted: this.isSmooth,
      bendCost: this.isSmooth ? 0 : Math.max(this.bendCost, LEAST_BEND_CELLS * this.roadmap.pitch),
      heuristicWeight: isThorough ? THOROUGH_WEIGHT : QUICK_WEIGHT,
    };
  }

  private *routeSquare(job: Job): Steps<Point[] | undefined> {
    const { anchors, cable } = job;
    const [start, end] = anchors.leads;
    const stops = stopsOnRoadmap(anchors);
    const spacing = this.rules.spacingOf(cable, cable);
    let points = cornersOnly([start.at, start.end]);
    for (const [i, to] of stops.slice(1).entries()) {
      const before = points.slice(-2, -1);
      const after = i === stops.length - 2 && distance(end.at, to) > 0 ? [end.at] : [];
      const reach = Math.min(spacing, distance(stops[i], to) / 2);
      const own = [
        ...before.map((far) => stub(stops[i], far, reach)),
        ...after.map((far) => stub(to, far, reach)),
      ];
      const space = job.space.with(
        own.filter(({ tree, spacing }) =>
          [stops[i], to].every((stop) => isBeyond(job.space, tree, stop, spacing)),
        ),
      );
      const way = yield* this.search.find({ ...this.requestFor(job, stops[i], to), space });
      if (!way) return undefined;
      const squaring = { space, before, after, bendCost: this.bendCost, grain: this.rules.grain };
      points = cornersOnly([...points, ...tightenSquare(way, squaring)]);
    }
    return cornersOnly([...points, end.at]);
  }

  private *routeSmooth(job: Job): Steps<Attempt> {
    const { anchors, cable, space, isThorough } = job;
    const { leads } = anchors;
    const stops = stopsOnRoadmap(anchors);
    const bendRadius = cable.bendRadius ?? 0;
    const strains: Strain[] = [];
    for (const remedy of isThorough ? REMEDIES : REMEDIES.slice(0, 1)) {
      const excused = leads.map((lead) => this.excusedLength(cable, lead, remedy !== "none")) as [
        number,
        number,
      ];
      const setting = {
        space,
        leads,
        excused,
        bendRadius,
        round: (point: Point): Point => this.rules.rounded(point),
      };
      const straight = Band.ofLegs(setting, withLeads(leads, segmentsOf(stops), false));
      const line = cornersOnly(straight.points);
      if (line.length === 2 && !straight.strain()) return { points: line };

      const ways = yield* this.waysFor(job, remedy, strains);
      if (!ways && remedy === "none") return {};
      if (!ways) continue;
      const slack = Band.ofLegs(setting, withLeads(leads, ways, true));
      const taut = yield* relax(slack, this.random);
      const strain = taut.strain();
      if (!strain) return { points: taut.points };
      if (bendRadius === 0) return { points: cornersOnly(slack.points) };
      strains.push(strain);
    }
    const radiusOf = ({ radius = bendRadius }: Strain): number => radius;
    return { strain: strains.reduce((a, b) => (radiusOf(b) > radiusOf(a) ? b : a)) };
  }

  /** A way for each leg of a smooth cable, changed by a remedy for the strains of earlier tries. */
  private *waysFor(job: Job, remedy: Remedy, strains: Strain[]): Steps<Point[][] | undefined> {
    const legs = segmentsOf(stopsOnRoadmap(job.anchors));
    const bendRadius = job.cable.bendRadius ?? 0;
    const radius = Math.max(bendRadius, this.roadmap.pitch);
    const shunned = remedy === "shun" ? strains.map(({ at }) => ({ centre: at, radius })) : [];
    const strained = remedy === "loop" || remedy === "random loop" ? strains[0].at : undefined;
    const detourOf = ([from, to]: Segment): number =>
      strained ? distance(from, strained) + distance(strained, to) - distance(from, to) : 0;
    const [nearest] = legs.toSorted((a, b) => detourOf(a) - detourOf(b));
    const ways: Point[][] = [];
    for (const leg of legs) {
      const turningPoint = strained && leg === nearest ? this.loopPoint(job, leg, strained, remedy) : [];
      const way: Point[] = [];
      for (const [from, to] of segmentsOf([leg[0], ...turningPoint, leg[1]])) {
        const part = yield* this.search.find(this.requestFor(job, from, to, shunned));
        if (!part) return undefined;
        way.push(...part);
      }
      ways.push(way);
    }
    return ways;
  }

  /** A free point in sight of a strain, far enough out for a loop to turn round it, if there is one. */
  private loopPoint({ space, cable }: Job, leg: Segment, strained: Point, remedy: Remedy): Point[] {
    const { random } = this;
    const outwards = unit(minus(strained, between(...leg, 0.5)));
    for (let tries = 0; tries < LOOP_POINT_TRIES; tries++) {
      const spread = remedy === "loop" ? tries / LOOP_POINT_TRIES : LOOP_POINT_TRIES;
      const way = unit(moved(outwards, [random.gaussian(), random.gaussian(), random.gaussian()], spread));
      const point = moved(strained, way, LOOP_RADII * (cable.bendRadius ?? 0));
      if (space.holds(point, point) && !space.walls.touches(strained, point)) return [point];
    }
    return [];
  }

  private excusedLength(cable: Cable, { at, end, direction }: Lead, isGenerous: boolean): number {
    const { rules } = this;
    const least = distance(at, end);
    const most = rules.leadOf(cable) / LEAD_TOLERANCE - rules.tolerance;
    if (direction || least === 0) return Math.min(least, most);
    return isGenerous ? most : Math.min(Math.max(LEAD_STRETCH * least, 2 * rules.sink), most);
  }
}

function stopsOnRoadmap({ leads, spots }: Anchors): Point[] {
  return [leads[0].end, ...spots, leads[1].end];
}

/**
 * Carries ways on to the terminals. A lead with a direction is a leg of its own, and so is pinned.
 *
 * @param keepsEnds Whether the other leads' ends stay as corners.
 */
function withLeads(leads: [Lead, Lead], ways: Point[][], keepsEnds: boolean): Point[][] {
  const extend = (legs: Point[][], { at, end, direction }: Lead): Point[][] =>
    direction ? [[at, end], ...legs] : legs.with(0, [at, ...legs[0].slice(keepsEnds ? 0 : 1)]);
  const reversed = (legs: Point[][]): Point[][] => legs.map((leg) => leg.toReversed()).reverse();
  return reversed(extend(reversed(extend(ways, leads[0])), leads[1]))
    .map(cornersOnly)
    .filter((leg) => lengthOf(leg) > 0);
}

/** The cable's own last segment, short of where the next leg joins it, so that the leg cannot double back along it. */
function stub(joint: Point, far: Point, spacing: number): Obstacle {
  const reach = Math.min(spacing, distance(joint, far));
  const near = between(joint, far, reach / distance(joint, far));
  return { tree: BoxTree.ofSegments([[near, far]]), spacing: 0.99 * reach };
}

function isBeyond({ walls: { probe } }: FreeSpace, tree: BoxTree, point: Point, spacing: number): boolean {
  probe.aim(point, point, spacing);
  tree.measure(probe, spacing);
  return probe.distance >= spacing;
}
