import type { Steps } from "@karakuri/runtime";
import { type Point, showPoint } from "@karakuri/voxel";
import { showPair } from "../problem/problem.ts";
import type { Segment } from "./geometry/polyline.ts";
import { distance, dot, minus, moved, pointAt, unit } from "./geometry/vector.ts";
import { centreOf, normalOf, type Walls } from "./geometry/walls.ts";
import { type Cable, type Harness, type HarnessRules, stopsOf, type Terminal } from "./harness.ts";

/** A point this many tolerances off a surface is surely on one side of it. */
const LIFT = 20;
/** A lead comes out of a wall within the length that it would need at this slope. */
const LEAST_CLIMB = 0.4;
/** A cable keeps a terminal's direction for this share of the scene, where there is room and it has no bend radius. */
const STRAIGHT_SHARE = 1 / 50;
/** Where routes follow the axes, a slanted lead must be this many times shorter to be preferred. */
const SLANT_COST = 10;
/** Cables that share a way point lie this much wider apart than they must, so that they can pass at an angle. */
const BUNDLE_LOOSENESS = 1.15;
/** They lie side by side, since a step along their way costs this many times as much. */
const LENGTHWISE_COST = 4;
const MAX_BUNDLE_STEPS = 12;

const SHIFTS = [0, 1, -1];
const DIRECTIONS = SHIFTS.flatMap((x) => SHIFTS.flatMap((y) => SHIFTS.map((z) => unit([x, y, z])))).slice(1);

/** The straight start of a cable, from a terminal to where it is clear of the walls. */
export interface Lead extends Terminal {
  /** Where it is out of the wall: the terminal itself, unless that lies on or under a surface. */
  foot: Point;
  end: Point;
}

/** The parts of a cable's route that are settled before any search, and kept free for it. */
export interface Anchors {
  leads: [Lead, Lead];
  /** Where it passes its way points. */
  spots: Point[];
}

/** Why a cable can have no route. */
export class Flaw {
  /** @param isItsOwn False if it clashes with another cable, which might have been left out in its place. */
  constructor(
    readonly reason: string,
    readonly isItsOwn = true,
  ) {}
}

export function segmentsOfAnchors({ leads, spots }: Anchors): Segment[] {
  return [...leads.map(({ at, end }): Segment => [at, end]), ...spots.map((spot): Segment => [spot, spot])];
}

/** All terminals are claimed before any lead, and all leads before any way point. */
export function* placeAnchors(
  harness: Harness,
  rules: HarnessRules,
  walls: Walls,
): Steps<(Anchors | Flaw)[]> {
  const { cables } = harness;
  const placer = new AnchorPlacer(harness, rules, walls);
  const refusals = cables.map((cable) => attempt(() => placer.claimTerminals(cable)));
  const leads: ([Lead, Lead] | Flaw)[] = [];
  for (const [i, cable] of cables.entries()) {
    leads.push(refusals[i] ?? attempt(() => placer.leadsOf(cable)));
    yield 0;
  }
  const placed: (Anchors | Flaw)[] = [];
  for (const [i, own] of leads.entries()) {
    placed.push(
      own instanceof Flaw ? own : attempt(() => ({ leads: own, spots: placer.spotsOf(cables[i]) })),
    );
    yield 0;
  }
  return placed;
}

function attempt<Result>(job: () => Result): Result | Flaw {
  try {
    return job();
  } catch (error) {
    if (error instanceof Flaw) return error;
    throw error;
  }
}

class AnchorPlacer {
  private readonly claims: { cable: Cable; ends: Float64Array }[] = [];
  private readonly lift: number;

  constructor(
    private readonly harness: Harness,
    private readonly rules: HarnessRules,
    private readonly walls: Walls,
  ) {
    this.lift = LIFT * rules.tolerance;
  }

  claimTerminals(cable: Cable): undefined {
    const { from, to, via, flaw } = cable;
    if (flaw) throw new Flaw(flaw);
    if (via.length === 0 && distance(from.at, to.at) < this.lift) {
      throw new Flaw(`both its terminals are at ${showPoint(from.at)}`);
    }
    for (const { at } of [from, to]) {
      const other = this.rivalOf(cable, at, at);
      if (!other) continue;
      const name = showPair("cables", this.harness.cables.indexOf(other) + 1, other.name);
      const spacing = Number(this.rules.spacingOf(cable, other).toPrecision(4));
      throw new Flaw(`its terminal ${showPoint(at)} is within ${spacing} of a terminal of ${name}`, false);
    }
    for (const { at } of [from, to]) this.claim(cable, at, at);
  }

  leadsOf(cable: Cable): [Lead, Lead] {
    const stops = stopsOf(cable);
    return [
      this.leadFrom(cable, cable.from, stops[1]),
      this.leadFrom(cable, cable.to, stops[stops.length - 2]),
    ];
  }

  spotsOf(cable: Cable): Point[] {
    const stops = stopsOf(cable);
    return cable.via.map((point, i) => {
      const heading = unit(moved(unit(minus(point, stops[i])), unit(minus(stops[i + 2], point))));
      const spot = this.spotNear(cable, point, heading);
      this.claim(cable, spot, spot);
      return spot;
    });
  }

  private leadFrom(cable: Cable, terminal: Terminal, next: Point): Lead {
    const { at, direction } = terminal;
    const out = this.wayOut(terminal, "terminal");
    const isSlanted = (way: Point): boolean =>
      !this.harness.smooth && !way.some((part) => Math.abs(part) === 1);
    const costOf = ({ end }: Lead): number =>
      distance(at, end) * (isSlanted(unit(minus(end, at))) ? SLANT_COST : 1);
    const [lead] = (direction ? [direction] : [...DIRECTIONS, ...(out ? [out.normal] : [])])
      .flatMap((way) => this.leadAlong(cable, terminal, way, out) ?? [])
      .sort((a, b) => costOf(a) - costOf(b));
    if (!lead) {
      const how = direction ? "in its direction" : "at its diameter and the clearance";
      throw new Flaw(`there is no room to leave its terminal ${showPoint(at)} ${how}`);
    }
    if (direction) lead.end = this.straightOn(cable, lead, direction, distance(at, next) / 3);
    this.claim(cable, at, lead.end);
    return lead;
  }

  /** The shortest lead in one direction, if there is one. */
  private leadAlong(cable: Cable, terminal: Terminal, way: Point, out: WayOut | undefined): Lead | undefined {
    const { rules, walls } = this;
    const { grain } = rules;
    const gap = rules.gapOf(cable);
    const climb = out ? dot(way, out.normal) : 1;
    // On an edge the way may lead off the other face. From under a surface it must not lead deeper.
    if (out && out.depth > this.lift && climb < -LEAST_CLIMB / 2) return undefined;
    const rise = out ? (out.depth + this.lift) / Math.max(climb, LEAST_CLIMB) : 0;
    const foot = moved(terminal.at, way, rise);
    for (let length = Math.ceil(rise / grain) * grain; length < rules.leadOf(cable); ) {
      const end = moved(terminal.at, way, length);
      const shortfall = gap - rules.tolerance - walls.distance(end, end, gap);
      if (shortfall <= 0) {
        const isBarred =
          walls.touches(foot, end) || this.rivalOf(cable, terminal.at, end) || walls.isSolidAt(foot);
        return isBarred ? undefined : { ...terminal, foot, end };
      }
      length += Math.ceil(Math.max(shortfall, gap / 20) / grain) * grain;
    }
    return undefined;
  }

  /** Where a lead ends that is long enough to show its direction. */
  private straightOn(cable: Cable, { at, end }: Lead, direction: Point, most: number): Point {
    const { rules, walls } = this;
    const { grain } = rules;
    const wanted = Math.max(
      rules.spacingOf(cable, cable),
      cable.bendRadius ? 0 : STRAIGHT_SHARE * rules.size,
    );
    for (let length = Math.min(wanted, most); length > Math.max(distance(at, end), this.lift); length /= 2) {
      const further = moved(at, direction, Math.ceil(length / grain) * grain);
      const isClear = walls.isClear(end, further, rules.gapOf(cable) - rules.tolerance);
      if (isClear && !this.rivalOf(cable, at, further)) return further;
    }
    if (distance(at, end) > 0) return end;
    throw new Flaw(`there is no room to leave its terminal ${showPoint(at)} in its direction`);
  }

  /** The way point itself or, where a wall or another cable is too near it, the nearest place that is free. */
  private spotNear(cable: Cable, point: Point, heading: Point): Point {
    const { rules, walls } = this;
    const gap = rules.gapOf(cable);
    const out = this.wayOut({ at: point }, "way point");
    const foot = out ? moved(point, out.normal, out.depth + this.lift) : point;
    const isByWall = !walls.isClear(point, point, gap - rules.tolerance);
    if (!isByWall && !this.rivalOf(cable, point, point)) return point;

    const bundle = rules.bundleAt(cable, point);
    const reach = bundle + (isByWall ? rules.leadOf(cable) : 0);
    const costOf = (offset: Point): number =>
      Math.sqrt(dot(offset, offset)) + (bundle > 0 ? LENGTHWISE_COST * Math.abs(dot(offset, heading)) : 0);
    for (let step = (BUNDLE_LOOSENESS * gap) / 3; step < reach; step *= 2) {
      const spot = offsetsWithin(Math.min(reach / step, MAX_BUNDLE_STEPS))
        .map((offset) => ({ offset, cost: costOf(offset) }))
        .sort((a, b) => a.cost - b.cost)
        .map(({ offset }) => moved(point, offset, step))
        .find(
          (near) =>
            walls.isClear(near, near, gap) &&
            !this.rivalOf(cable, near, near, BUNDLE_LOOSENESS) &&
            !walls.touches(foot, near),
        );
      if (spot) return spot;
    }
    throw new Flaw(`there is no room at its way point ${showPoint(point)}`, bundle === 0);
  }

  /** For a point on or just under a surface, the side that is open. It throws where that is in doubt. */
  private wayOut({ at, direction }: Terminal, noun: string): WayOut | undefined {
    const { walls, lift, rules } = this;
    const depth = walls.distance(at, at, rules.sink);
    const surface = pointAt(walls.probe.nearest, 0);
    const flaw = (what: string): Flaw => new Flaw(`its ${noun} ${showPoint(at)} ${what}`);
    if (depth > lift) {
      if (!walls.isSolidAt(at)) return undefined;
      const normal = unit(minus(surface, at));
      const isShallow = depth < rules.sink && !walls.touches(at, moved(at, normal, -2 * depth));
      if (isShallow && !walls.isSolidAt(moved(surface, normal, lift))) return { normal, depth };
      throw flaw("lies in a wall");
    }
    const sides = this.openSides(at, walls.triangle());
    if (sides.length === 0) throw flaw("lies in a wall");
    const [normal, other] = direction
      ? sides.toSorted((a, b) => dot(b, direction) - dot(a, direction))
      : sides;
    if (other && !direction)
      throw flaw("lies on a sheet with no thickness; move it to the side that is meant");
    return { normal, depth };
  }

  /** The ways off a triangle that lead into the open, from a point on it. */
  private openSides(at: Point, triangle: Point[]): Point[] {
    const { walls, lift } = this;
    const normal = normalOf(triangle);
    // On an edge, both sides of the point itself may be open or may touch another face.
    const within = moved(
      at,
      unit(minus(centreOf(triangle), at)),
      Math.min(10 * lift, distance(at, centreOf(triangle))),
    );
    const faces = [1, -1].map((side) => moved([0, 0, 0], normal, side));
    const open = faces.filter((way) => !walls.isSolidAt(moved(within, way, 2 * lift)));
    if (open.length > 0) return open;
    // The triangle is hidden where two parts of an assembly meet, but the point may lie on their seam.
    const isOpen = (near: Point): boolean => walls.isClear(near, near, lift) && !walls.isSolidAt(near);
    const sum = DIRECTIONS.filter((way) => isOpen(moved(at, way, 4 * lift))).reduce(
      (a, b) => moved(a, b),
      [0, 0, 0],
    );
    return dot(sum, sum) > 0.5 ? [unit(sum)] : [];
  }

  private claim(cable: Cable, from: Point, to: Point): void {
    this.claims.push({ cable, ends: Float64Array.of(...from, ...to) });
  }

  /** Another cable whose anchors are too near a segment. */
  private rivalOf(cable: Cable, from: Point, to: Point, looseness = 1): Cable | undefined {
    const { probe } = this.walls;
    probe.aim(from, to, 0);
    return this.claims.find(({ cable: other, ends }) => {
      const spacing = looseness * this.rules.spacingOf(cable, other) - this.rules.tolerance;
      probe.distance = spacing;
      if (other !== cable) probe.measureSegment(ends, 0, 3);
      return probe.distance < spacing;
    })?.cable;
  }
}

interface WayOut {
  normal: Point;
  /** How far the point is from the surface. */
  depth: number;
}

/** The points with whole coordinates in a ball round the origin. */
function offsetsWithin(radius: number): Point[] {
  const most = Math.floor(radius);
  const range = Array.from({ length: 2 * most + 1 }, (_, i) => i - most);
  return range
    .flatMap((x) => range.flatMap((y) => range.map((z): Point => [x, y, z])))
    .filter((offset) => dot(offset, offset) <= radius * radius);
}
