import type { Point } from "@karakuri/voxel";
import type { BoxTree } from "./box-tree.ts";
import type { Probe } from "./probe.ts";
import { cross, minus, moved, pointAt, unit } from "./vector.ts";

/** Odd slants, so that a line seldom runs along a face or through an edge. */
const VOTING_LINES: Point[] = [
  [0.9721, 0.1873, 0.1409],
  [-0.1571, 0.9667, 0.2017],
  [0.1319, -0.1723, 0.9761],
  [0.5417, 0.6133, -0.5749],
  [-0.6271, 0.5209, 0.5791],
];

/** The triangles that cables keep clear of, and the solid that they bound. */
export class Walls {
  /**
   * @param span Longer than any line within the scene.
   * @param tolerance Nearer than this is touching.
   */
  constructor(
    readonly tree: BoxTree,
    readonly probe: Probe,
    readonly span: number,
    private readonly tolerance: number,
  ) {}

  /** From a segment to the nearest wall, or `reach` if none is nearer. The probe then tells where. */
  distance(from: Point, to: Point, reach: number): number {
    this.probe.aim(from, to, reach);
    this.tree.measure(this.probe, this.tolerance);
    return this.probe.distance;
  }

  isClear(from: Point, to: Point, gap: number): boolean {
    this.probe.aim(from, to, gap);
    this.tree.measure(this.probe, gap);
    return this.probe.distance >= gap;
  }

  touches(from: Point, to: Point): boolean {
    return !this.isClear(from, to, this.tolerance);
  }

  /** How far along a segment it passes through walls, from 0 to 1; negative where it enters from the front. */
  crossings(from: Point, to: Point): number[] {
    this.probe.aim(from, to, this.tolerance);
    return this.tree.crossings(this.probe);
  }

  /**
   * Whether a point lies in the solid, by a vote of lines through it. One that leaves as often as it enters goes
   * by the winding number, which unites shells that overlap; one that meets a flipped face goes by parity.
   */
  isSolidAt(point: Point): boolean {
    let votes = 0;
    for (const line of VOTING_LINES) {
      const [ahead, behind] = [1, -1].map((way) =>
        this.crossings(point, moved(point, line, way * this.span)),
      );
      // The inside of an open tray is no solid.
      if (ahead.length === 0 || behind.length === 0) return false;
      if (windingOf(ahead) === windingOf(behind)) votes += windingOf(ahead) === 0 ? -2 : 2;
      else if (ahead.length % 2 === behind.length % 2) votes += ahead.length % 2 === 0 ? -1 : 1;
    }
    return votes > 0;
  }

  /** The corners of the triangle that starts at a place in the list, by default the one last found nearest. */
  triangle(at: number = this.tree.found): Point[] {
    return [0, 3, 6].map((corner) => pointAt(this.tree.corners, at + corner));
  }
}

function windingOf(crossings: number[]): number {
  return crossings.reduce((sum, share) => sum + Math.sign(share), 0);
}

export function normalOf([a, b, c]: Point[]): Point {
  return unit(cross(minus(b, a), minus(c, a)));
}

export function centreOf([a, b, c]: Point[]): Point {
  return [(a[0] + b[0] + c[0]) / 3, (a[1] + b[1] + c[1]) / 3, (a[2] + b[2] + c[2]) / 3];
}
