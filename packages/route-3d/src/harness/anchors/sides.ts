import { type Point, showPoint } from "@karakuri/voxel";
import { distance, dot, minus, moved, pointAt, unit } from "../geometry/vector.ts";
import { centreOf, normalOf, type Walls } from "../geometry/walls.ts";
import type { HarnessRules, Terminal } from "../harness.ts";
import { Flaw } from "./anchors.ts";

/** A point this many tolerances off a surface is surely on one side of it. */
const LIFT = 20;
/** A lead comes out of a wall within the length that it would need at this slope. */
const LEAST_CLIMB = 0.4;

const SHIFTS = [0, 1, -1];
/** Along the axes and the diagonals. */
export const DIRECTIONS = SHIFTS.flatMap((x) =>
  SHIFTS.flatMap((y) => SHIFTS.map((z) => unit([x, y, z]))),
).slice(1);

export interface WayOut {
  normal: Point;
  /** How far the point is from the surface. */
  depth: number;
}

/** Tells which side of a wall a point is on, where it lies on the surface or just under it. */
export class Sides {
  readonly lift: number;

  constructor(
    private readonly rules: HarnessRules,
    private readonly walls: Walls,
  ) {
    this.lift = LIFT * rules.tolerance;
  }

  /** Where a line from a point has come out of its wall, unless it goes further in. */
  footOf(point: Point, way: Point, out: WayOut | undefined): Point | undefined {
    if (!out) return point;
    // From an edge a line may lead off the other face, and so not climb from this one.
    const climb = dot(way, out.normal);
    const foot = moved(point, way, (out.depth + this.lift) / Math.max(climb, LEAST_CLIMB));
    const leadsDeeper = climb < -LEAST_CLIMB / 2 && out.depth > this.lift;
    return leadsDeeper || this.walls.isSolidAt(foot) ? undefined : foot;
  }

  /** For a point on or just under a surface, the side that is open. It throws where that is in doubt. */
  wayOut({ at, direction }: Terminal, noun: string): WayOut | undefined {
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
}
