import { InputError } from "@karakuri/core";
import type { Point } from "@karakuri/voxel";
import type { Mesh } from "@karakuri/voxel/mesh";
import type { RuleOptions } from "../problem/problem.ts";
import { boxOf, distance, longestSide } from "./geometry/vector.ts";

export const MAX_CABLES = 1000;
export const MAX_WAY_POINTS = 100;

/** These are shares of the scene's longest side. */
const HAIR = 1 / 2000;
const SINK = 1 / 500;
const TOLERANCE = 1e-6;
/** Nothing that a cable must keep to may be larger than this many times the scene. */
const MAX_SIZES = 100;
/** A cable has this many times its gap in which to get clear of the wall that a terminal is on. */
const LEAD_GAPS = 3;
/** Points that turn by more than this many radians draw a corner, and no arc. */
export const MAX_ARC_TURN = Math.PI / 6;

export interface Terminal {
  at: Point;
  /** The way in which the cable leaves it, at length 1. */
  direction?: Point;
}

export interface Cable {
  name?: string;
  from: Terminal;
  to: Terminal;
  /** The points to pass, in order. */
  via: Point[];
  diameter?: number;
  bendRadius?: number;
  /** The input's other columns. */
  properties?: Record<string, string>;
  /** Why it can have no route, if that was plain on reading it. */
  flaw?: string;
}

/** Cables among triangles, in the part's own units and axes, with no grid to keep to. */
export interface Harness {
  kind: "harness";
  name?: string;
  cables: Cable[];
  mesh?: Mesh;
  /** Whether cables may leave the axes. */
  smooth: boolean;
}

/** What the routes of a harness must keep to, in its units. */
export class HarnessRules {
  readonly all: boolean;
  readonly clearance: number;
  readonly bendCost: number;
  /** Holds the walls, the terminals and the way points. */
  readonly box: { min: Point; max: Point };
  readonly size: number;
  /** The thickness of a cable that has no diameter. */
  readonly hair: number;
  /** How deep a terminal may lie under a wall's surface, as rounding and facets put it. */
  readonly sink: number;
  /** Lengths that differ by less are equal. */
  readonly tolerance: number;
  /** A round length, finer than a hair, on whose multiples corners are put. */
  readonly grain: number;
  /** What each cable keeps from walls, in rising order. */
  readonly gaps: number[];

  constructor(
    private readonly harness: Harness,
    options: RuleOptions,
  ) {
    const { cables, mesh } = harness;
    this.all = options.all ?? true;
    this.box = boxOf(mesh?.corners ?? [], cables.flatMap(stopsOf).flat());
    this.size = longestSide(this.box) || 1;
    this.clearance = this.checked(options.clearance, "clearance");
    this.bendCost = options.bendCost ?? 0;
    for (const { diameter, bendRadius } of cables) {
      this.checked(diameter, "diameter");
      this.checked(bendRadius, "bend radius");
    }
    this.hair = HAIR * this.size;
    this.sink = SINK * this.size;
    this.tolerance = TOLERANCE * this.size;
    this.grain = 10 ** Math.floor(Math.log10(this.hair / 2));
    this.gaps = cables.map((cable) => this.gapOf(cable)).sort((a, b) => a - b);
  }

  /** A point with no more digits than the tolerance calls for. */
  rounded(point: Point): Point {
    const digits = Math.min(Math.max(1 - Math.floor(Math.log10(this.tolerance)), 0), 100);
    return point.map((at) => Number(at.toFixed(digits)) + 0) as Point;
  }

  radiusOf({ diameter }: Cable): number {
    return Math.max(diameter || this.hair, 100 * this.tolerance) / 2;
  }

  /** The least distance from a cable's centre line to a wall. */
  gapOf(cable: Cable): number {
    return this.radiusOf(cable) + this.clearance;
  }

  /** The least distance between two cables' centre lines. */
  spacingOf(a: Cable, b: Cable): number {
    return this.radiusOf(a) + this.gapOf(b);
  }

  /** The length of cable from a terminal that may lie nearer to a wall than its gap. */
  leadOf(cable: Cable): number {
    return LEAD_GAPS * (this.gapOf(cable) + this.sink);
  }

  /** How far beside a way point a cable may pass for the sake of the others that share it. */
  bundleAt(cable: Cable, point: Point): number {
    const shares = (other: Cable): boolean =>
      other !== cable &&
      stopsOf(other).some((stop) => distance(stop, point) < 2 * this.spacingOf(cable, other));
    return this.harness.cables
      .filter(shares)
      .reduce((sum, other) => sum + 2 * this.spacingOf(cable, other), 0);
  }

  private checked(length = 0, what: string): number {
    if (length >= 0 && length <= MAX_SIZES * this.size) return length;
    const size = Number(this.size.toPrecision(4));
    throw new InputError(`the ${what} is ${length}, in a scene ${size} across; are they in the same unit?`);
  }
}

/** A cable's terminals and way points, in order. */
export function stopsOf({ from, via, to }: Cable): Point[] {
  return [from.at, ...via, to.at];
}
