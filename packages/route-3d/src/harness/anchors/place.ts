import type { Steps } from "@karakuri/runtime";
import { type Point, showPoint } from "@karakuri/voxel";
import { showPair } from "../../problem/problem.ts";
import { distance, dot, minus, moved, unit } from "../geometry/vector.ts";
import type { Walls } from "../geometry/walls.ts";
import { type Cable, type Harness, type HarnessRules, stopsOf, type Terminal } from "../harness.ts";
import { type Anchors, Flaw, type Lead } from "./anchors.ts";
import { DIRECTIONS, Sides, type WayOut } from "./sides.ts";

/** A cable keeps a terminal's direction for this share of the scene, where there is room and it has no bend radius. */
const STRAIGHT_SHARE = 1 / 50;
/** Where routes follow the axes, a slanted lead must be this many times shorter to be preferred. */
const SLANT_COST = 10;
/** Cables that share a way point lie this much wider apart than they must, so that they can pass at an angle. */
const BUNDLE_LOOSENESS = 1.15;
/** They lie side by side, since a step along their way costs this many times as much. */
const LENGTHWISE_COST = 4;
const MAX_BUNDLE_STEPS = 12;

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
  private readonly sides: Sides;

  constructor(
    private readonly harness: Harness,
    private readonly rules: HarnessRules,
    private readonly walls: Walls,
  ) {
    this.sides = new Sides(rules, walls);
  }

  claimTerminals(cable: Cable): undefined {
    const { from, to, via, flaw } = cable;
    if (flaw) throw new Flaw(flaw);
    if (via.length === 0 && distance(from.at, to.at) < this.sides.lift) {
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
    const out = this.sides.wayOut(terminal, "terminal");
    const isSlanted = (way: Point): boolean =>
      !this.harness.smooth && !way.some((part) => Math.abs(part) === 1);
    const costOf = ({ end }: Lead): number =>
      distance(at, end) * (isSlanted(unit(minus(end, at))) ? SLANT_COST : 1);
    const lead = (direction ? [direction] : [...DIRECTIONS, ...(out ? [out.normal] : [])])
      .flatMap((way) => this.leadAlong(cable, terminal, way, out) ?? [])
      .sort((a, b) => costOf(a) - costOf(b))
      .find(({ end }) => !this.rivalOf(cable, at, end));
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
    const foot = this.sides.footOf(terminal.at, way, out);
    if (!foot) return undefined;
    for (
      let length = Math.ceil(distance(terminal.at, foot) / grain) * grain;
      length < rules.leadOf(cable);
    ) {
      const end = moved(terminal.at, way, length);
      const shortfall = gap - rules.tolerance - walls.distance(end, end, gap);
      if (shortfall <= 0) return walls.touches(foot, end) ? undefined : { ...terminal, foot, end };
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
    for (
      let length = Math.min(wanted, most);
      length > Math.max(distance(at, end), this.sides.lift);
      length /= 2
    ) {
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
    const out = this.sides.wayOut({ at: point }, "way point");
    const isInSight = (near: Point): boolean => {
      const foot = this.sides.footOf(point, unit(minus(near, point)), out);
      return foot !== undefined && !walls.touches(foot, near);
    };
    const isByWall = out !== undefined || !walls.isClear(point, point, gap - rules.tolerance);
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
            isInSight(near),
        );
      if (spot) return spot;
    }
    throw new Flaw(`there is no room at its way point ${showPoint(point)}`, bundle === 0);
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

/** The points with whole coordinates in a ball round the origin. */
function offsetsWithin(radius: number): Point[] {
  const most = Math.floor(radius);
  const range = Array.from({ length: 2 * most + 1 }, (_, i) => i - most);
  return range
    .flatMap((x) => range.flatMap((y) => range.map((z): Point => [x, y, z])))
    .filter((offset) => dot(offset, offset) <= radius * radius);
}
