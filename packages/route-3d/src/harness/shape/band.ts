import type { Point } from "@karakuri/voxel";
import type { Lead } from "../anchors/anchors.ts";
import type { FreeSpace, Obstacle } from "../free-space.ts";
import { lengthOf, radiusAt, type Segment, segmentsOf, turnAt } from "../geometry/polyline.ts";
import { between, cross, distance, dot, minus, pointAt, unit } from "../geometry/vector.ts";
import { MAX_ARC_TURN } from "../harness.ts";
import type { Contact } from "./band-energy.ts";

/** A leg needs this many segments to be able to bend at all. */
const LEAST_SEGMENTS = 4;
/** The cables near a band are picked out for this many segments at a time. */
const STRETCH_SEGMENTS = 4;
/** The band slides as it settles, so it may take this many times as long to get clear of a wall as it aims to. */
export const LEAD_TOLERANCE = 1.1;
/** Any vector that no cable is likely to follow. */
const ASKEW: Point = [0.31, 0.83, 0.46];

/** What stays the same while a band moves. */
export interface BandSetting {
  space: FreeSpace;
  leads: [Lead, Lead];
  /** The length from each terminal that may be nearer to a wall than the gap. */
  excused: number[];
  bendRadius: number;
  /** Rounds a point as it will be written. */
  round(point: Point): Point;
}

/** Where a band breaks a rule. */
export interface Strain {
  at: Point;
  /** The radius of the bend there, if that is what is wrong. */
  radius?: number;
}

/** A cable's centre line as a chain of nodes, some of which are pinned. */
export class Band {
  /** @param pins In order: the terminals, the ends of leads that have a direction, and the way points. */
  constructor(
    readonly setting: BandSetting,
    readonly points: Point[],
    readonly pins: number[],
  ) {}

  /** Joins legs end to end, and pins them where they meet. */
  static ofLegs(setting: BandSetting, legs: Point[][]): Band {
    const points = [legs[0][0]];
    const pins = [0, ...legs.map((leg) => points.push(...leg.slice(1)) - 1)];
    return new Band(setting, points, pins);
  }

  /** The same line in even segments. An old corner stays where cutting it would touch a wall. */
  resampled(spacing: number): Band {
    return this.withLegs((leg) => {
      const count = Math.max(LEAST_SEGMENTS, Math.round(lengthOf(leg) / spacing));
      return resample(leg, count, (from, to) => !this.touches(from, to));
    });
  }

  /** Halves the segments longer than `shortest` that lie within two of a node which turns by more than `turn`. */
  subdivided(turn: number, shortest: number): Band {
    const { points } = this;
    const isSharp = points.map((_, i) => turnAt(points, i) > turn);
    return this.withLegs((leg, first) => [
      leg[0],
      ...segmentsOf(leg).flatMap(([from, to], i) => {
        const isBent = isSharp.slice(Math.max(0, first + i - 1), first + i + 3).includes(true);
        return isBent && distance(from, to) > shortest ? [between(from, to, 0.5), to] : [to];
      }),
    ]);
  }

  /** Takes out the nodes that have crowded to within `least` of the one before, or of their leg's end. */
  thinned(least: number): Band {
    return this.withLegs((leg) => {
      const end = leg[leg.length - 1];
      const kept = [leg[0]];
      for (const [point, next] of segmentsOf(leg.slice(1))) {
        const last = kept[kept.length - 1];
        const isCrowded = distance(last, point) < least || (next === end && distance(point, end) < least);
        if (!isCrowded || this.touches(last, next)) kept.push(point);
      }
      return [...kept, end];
    });
  }

  /** Changes each leg but the leads that have a direction. `change` is also told where the leg starts. */
  withLegs(change: (leg: Point[], first: number) => Point[]): Band {
    const { setting, points, pins } = this;
    const [start, end] = setting.leads;
    const legs = pins.slice(1).map((pin, i) => {
      const leg = points.slice(pins[i], pin + 1);
      const isLead = (i === 0 && start.direction) || (pin === points.length - 1 && end.direction);
      return isLead ? leg : change(leg, pins[i]);
    });
    return Band.ofLegs(setting, legs);
  }

  touchesWall(): boolean {
    return segmentsOf(this.points).some(([from, to]) => this.touches(from, to));
  }

  /** The tightest bend if it is too tight, or else a place that is too near a wall or a cable. */
  strain(): Strain | undefined {
    const { points, setting } = this;
    const written = points.map(setting.round);
    const radii = points.map((_, i) => radiusAt(written, i));
    const radius = Math.min(...radii);
    if (radius < setting.bendRadius) return { at: points[radii.indexOf(radius)], radius };
    const corner = setting.bendRadius > 0 && points.find((_, i) => turnAt(points, i) > 0.99 * MAX_ARC_TURN);
    if (corner) return { at: corner };
    const ranges = this.rangesMindingWalls(setting.excused.map((length) => length * LEAD_TOLERANCE));
    const { walls, gap } = setting.space;
    const near = segmentsOf(points).find(([from, to], i) => {
      const [first, last] = ranges[i];
      if (first <= last && !walls.isClear(between(from, to, first), between(from, to, last), gap))
        return true;
      return !setting.space.missesCables(from, to) || this.touches(from, to);
    });
    return near && { at: between(...near, 0.5) };
  }

  /**
   * The planes that part each segment from the nearest wall, and from each cable near it.
   *
   * @param margins What each segment is to keep beyond the gaps.
   * @param lookahead How much further off than that to look.
   */
  contacts(margins: number[], lookahead: number): Contact[] {
    const { walls, gap, cables } = this.setting.space;
    const ranges = this.rangesMindingWalls(this.setting.excused);
    const contacts: Contact[] = [];
    const { probe } = walls;
    let near = cables;
    for (const [segment, ends] of segmentsOf(this.points).entries()) {
      const margin = margins[segment];
      if (segment % STRETCH_SEGMENTS === 0) near = this.cablesNear(segment, margin + lookahead);
      const touch = ({ tree, spacing }: Obstacle, first: number, last: number, reach: number): number => {
        probe.aim(between(...ends, first), between(...ends, last), reach);
        tree.measure(probe, 0);
        if (probe.distance >= reach) return reach;
        const share = first + probe.share * (last - first);
        const nearest = pointAt(probe.nearest, 0);
        const normal = normalFrom(nearest, ends, share);
        contacts.push({ segment, share, normal, offset: dot(normal, nearest) + spacing + margin });
        return probe.distance;
      };
      // A segment that lies flat on something needs a plane at its node as well as at its nearest point.
      const touchBoth = (obstacle: Obstacle, first: number, last: number): void =>
        void touch(
          obstacle,
          first,
          last,
          touch(obstacle, first, first, obstacle.spacing + margin + lookahead),
        );
      const [first, last] = ranges[segment];
      if (first <= last) touchBoth({ tree: walls.tree, spacing: gap }, first, last);
      for (const cable of near) touchBoth(cable, 0, 1);
    }
    return contacts;
  }

  /** The cables that may come within their spacing, and `reach` more, of the stretch from a node. */
  private cablesNear(first: number, reach: number): Obstacle[] {
    const { walls, cables } = this.setting.space;
    const { probe } = walls;
    const stretch = this.points.slice(first, first + STRETCH_SEGMENTS + 1);
    const [from, to] = [stretch[0], stretch[stretch.length - 1]];
    // The stretch lies within the ellipsoid that has its ends for foci.
    const bulge = Math.sqrt(Math.max(0, lengthOf(stretch) ** 2 - distance(from, to) ** 2)) / 2;
    probe.aim(from, to, 0);
    return cables.filter(({ tree, spacing }) => {
      const most = spacing + reach + bulge;
      probe.distance = most;
      tree.measure(probe, most);
      return probe.distance < most;
    });
  }

  /** For each segment, the first and last share of it that must keep the gap. They are out of order if none must. */
  private rangesMindingWalls([head, tail]: number[]): [number, number][] {
    const total = lengthOf(this.points);
    let start = 0;
    return segmentsOf(this.points).map(([from, to]) => {
      const length = distance(from, to);
      const range: [number, number] = [
        Math.max(0, (head - start) / length),
        Math.min(1, (total - tail - start) / length),
      ];
      start += length;
      return range;
    });
  }

  /** A terminal on or under a surface touches it, and so is tested from its foot. */
  private touches(from: Point, to: Point): boolean {
    return this.setting.space.walls.touches(this.offWall(from), this.offWall(to));
  }

  private offWall(point: Point): Point {
    return this.setting.leads.find(({ at, foot }) => distance(at, point) < distance(at, foot))?.foot ?? point;
  }
}

/** From an obstacle's point towards a segment, or across the segment if the two meet. */
function normalFrom(nearest: Point, [from, to]: Segment, share: number): Point {
  const away = minus(between(from, to, share), nearest);
  const along = minus(to, from);
  return unit(dot(away, away) > 1e-18 * dot(along, along) ? away : cross(along, ASKEW));
}

function resample(line: Point[], count: number, mayJoin: (from: Point, to: Point) => boolean): Point[] {
  const step = lengthOf(line) / count;
  const points = [line[0]];
  let corner = 0;
  let cornerAt = 0;
  for (let i = 1; i <= count; i++) {
    const passed: Point[] = [];
    while (corner < line.length - 2 && cornerAt + distance(line[corner], line[corner + 1]) < i * step) {
      cornerAt += distance(line[corner], line[corner + 1]);
      passed.push(line[++corner]);
    }
    const [from, to] = [line[corner], line[corner + 1]];
    const point =
      i === count ? line[line.length - 1] : between(from, to, (i * step - cornerAt) / distance(from, to));
    if (passed.length > 0 && !mayJoin(points[points.length - 1], point)) points.push(...passed);
    points.push(point);
  }
  return points;
}
