import type { Random, Steps } from "@karakuri/runtime";
import type { Point } from "@karakuri/voxel";
import type { Lead } from "../anchors/anchors.ts";
import { cornersOnly, lengthOf, type Segment, segmentsOf } from "../geometry/polyline.ts";
import { between, distance, minus, moved, unit } from "../geometry/vector.ts";
import type { Cable, HarnessRules } from "../harness.ts";
import type { Roadmap } from "../roadmap/roadmap.ts";
import { Band, LEAD_TOLERANCE, type Strain } from "../shape/band.ts";
import { relax } from "../shape/relax.ts";
import { type Attempt, type Job, Router, stopsOnRoadmap } from "./router.ts";

/** A smooth cable gets clear of its terminal's wall within this many times the least length that it could. */
const LEAD_STRETCH = 1.6;
/** What is tried, in turn, for a cable that is too stiff for its shortest way. */
const REMEDIES = ["none", "longer leads", "loop", "shun", "random loop", "shun", "random loop"] as const;
/** A loop starts out this many bend radii long. */
const LOOP_RADII = 3;
const LOOP_POINT_TRIES = 20;

type Remedy = (typeof REMEDIES)[number];

/** Routes taut cables that keep their bend radius. */
export class SmoothRouter extends Router {
  readonly bendCost = 0;

  constructor(
    roadmap: Roadmap,
    rules: HarnessRules,
    private readonly random: Random,
  ) {
    super(roadmap, rules);
  }

  leastLength(from: Point, to: Point): number {
    return distance(from, to);
  }

  *route(job: Job): Steps<Attempt> {
    const { anchors, cable, space, isThorough } = job;
    const { leads } = anchors;
    const stops = stopsOnRoadmap(anchors);
    const bendRadius = cable.bendRadius ?? 0;
    const round = (point: Point): Point => this.rules.rounded(point);
    const strains: Strain[] = [];
    for (const remedy of isThorough ? REMEDIES : REMEDIES.slice(0, 1)) {
      const excused = leads.map((lead) => this.excusedLength(cable, lead, remedy !== "none"));
      const setting = { space, leads, excused, bendRadius, round };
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
        const part = yield* this.search.find({ ...this.requestFor(job, from, to), isSlanted: true, shunned });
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
