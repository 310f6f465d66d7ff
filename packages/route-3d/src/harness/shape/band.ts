import type { Point } from "@karakuri/voxel";
import type { Lead } from "../anchors.ts";
import type { FreeSpace, Obstacle } from "../free-space.ts";
import { lengthOf, radiusAt, type Segment, segmentsOf, turnAt } from "../geometry/polyline.ts";
import { between, cross, distance, dot, minus, pointAt, unit } from "../geometry/vector.ts";
import { MAX_ARC_TURN } from "../harness.ts";
import type { Contact } from "./band-energy.ts";

/** A leg needs this many segments to be able to bend at all. */
const LEAST_SEGMENTS = 4;
/** Any vector that no cable is likely to follow. */
const ASKEW: Point = [0.31, 0.83, 0.46];

/** What stays the same while a band moves. */
export interface BandSetting {
  space: FreeSpace;
  leads: [Lead, Lead];
  /** The length from each terminal that may be nearer to a wall than the gap. */
  excused: [number, number];
  bendRadius: number;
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

  get legs(): Point[][] {
    return this.pins.slice(1).map((pin, i) => this.points.slice(this.pins[i], pin + 1));
  }

  /** The same line in even segments. An old corner stays where cutting it would touch a wall. */
  resampled(spacing: number): Band {
    const { leads, space } = this.setting;
    const legs = this.legs.map((leg, i, all) => {
      if ((i === 0 && leads[0].direction) || (i === all.length - 1 && leads[1].direction)) return leg;
      const count = Math.max(LEAST_SEGMENTS, Math.round(lengthOf(leg) / spacing));
      return resample(leg, count, (from, to) => !space.walls.touches(this.offWall(from), this.offWall(to)));
    });
    return Band.ofLegs(this.setting, legs);
  }

  touchesWall(): boolean {
    const { walls } = this.setting.space;
    return segmentsOf(this.points).some(([from, to]) => walls.touches(this.offWall(from), this.offWall(to)));
  }

  /** The tightest bend if it is too tight, or else a place that is too near a wall or a cable. */
  strain(): Strain | undefined {
    const { points, setting } = this;
    const radii = points.map((_, i) => radiusAt(points, i));
    const radius = Math.min(...radii);
    if (radius < setting.bendRadius) return { at: points[radii.indexOf(radius)], radius };
    const corner = setting.bendRadius > 0 && points.find((_, i) => turnAt(points, i) > 0.99 * MAX_ARC_TURN);
    if (corner) return { at: corner };
    const ranges = this.rangesMindingWalls();
    const { walls, gap } = setting.space;
    const near = segmentsOf(points).find(([from, to], i) => {
      const [first, last] = ranges[i];
      if (first <= last && !walls.isClear(between(from, to, first), between(from, to, last), gap))
        return true;
      return !setting.space.missesCables(from, to) || walls.touches(this.offWall(from), this.offWall(to));
    });
    return near && { at: between(...near, 0.5) };
  }

  /**
   * The planes that part each segment from the nearest wall, and from each cable near it.
   *
   * @param margin What to keep beyond the gaps.
   * @param lookahead How much further off than that to look.
   */
  contacts(margin: number, lookahead: number): Contact[] {
    const { walls, gap, cables } = this.setting.space;
    const ranges = this.rangesMindingWalls();
    const contacts: Contact[] = [];
    const { probe } = walls;
    for (const [segment, ends] of segmentsOf(this.points).entries()) {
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
      probe.aim(...ends, 0);
      const near = cables.filter(({ tree, spacing }) => {
        const reach = spacing + margin + lookahead;
        probe.distance = reach;
        tree.measure(probe, reach);
        return probe.distance < reach;
      });
      for (const cable of near) touchBoth(cable, 0, 1);
    }
    return contacts;
  }

  /** For each segment, the first and last share of it that must keep the gap. They are out of order if none must. */
  private rangesMindingWalls(): [number, number][] {
    const [head, tail] = this.setting.excused;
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
