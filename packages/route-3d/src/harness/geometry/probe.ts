import type { Point } from "@karakuri/voxel";

/** A line through an edge meets both of its triangles, whatever the rounding. */
const EDGE_TOLERANCE = 1e-12;
const TRIANGLE_WORK = 1;
const EDGE_WORK = 0.7;

const clampShare = (share: number): number => (share > 0 ? Math.min(share, 1) : 0);

/**
 * A segment, which may be a point, and the nearest thing to it of those that it has been shown. The formulas are
 * those of Ericson's Real-Time Collision Detection, chapter 5.
 */
export class Probe {
  readonly start = new Float64Array(3);
  readonly along = new Float64Array(3);
  /** The segment's length, as seen along each axis. */
  readonly across = new Float64Array(3);
  /** The segment's box. */
  readonly low = new Float64Array(3);
  readonly high = new Float64Array(3);
  /** To the nearest thing so far. It begins as the reach. */
  distance = 0;
  /** How far along the segment that thing is nearest, from 0 to 1. */
  share = 0;
  readonly nearest = new Float64Array(3);
  /** Counts the tests made, for a budget. */
  work = 0;
  lengthSquared = 0;
  /** Of the triangle last shown, at twice its area. */
  private readonly normal = new Float64Array(3);

  aim(from: Point, to: Point, reach: number): void {
    this.lengthSquared = 0;
    for (let axis = 0; axis < 3; axis++) {
      this.start[axis] = from[axis];
      this.along[axis] = to[axis] - from[axis];
      this.low[axis] = Math.min(from[axis], to[axis]);
      this.high[axis] = Math.max(from[axis], to[axis]);
      this.lengthSquared += this.along[axis] * this.along[axis];
    }
    for (let axis = 0; axis < 3; axis++) {
      this.across[axis] = Math.sqrt(Math.max(0, this.lengthSquared - this.along[axis] * this.along[axis]));
    }
    this.distance = reach;
  }

  /** Measures to the segment between the points at two places in a list. */
  measureSegment(corners: Float64Array, from: number, to: number): void {
    const { start, along, lengthSquared } = this;
    const ex = corners[to] - corners[from];
    const ey = corners[to + 1] - corners[from + 1];
    const ez = corners[to + 2] - corners[from + 2];
    const rx = start[0] - corners[from];
    const ry = start[1] - corners[from + 1];
    const rz = start[2] - corners[from + 2];
    const edgeSquared = ex * ex + ey * ey + ez * ez;
    const alongEdge = along[0] * ex + along[1] * ey + along[2] * ez;
    const alongOffset = along[0] * rx + along[1] * ry + along[2] * rz;
    const edgeOffset = ex * rx + ey * ry + ez * rz;
    const skew = lengthSquared * edgeSquared - alongEdge * alongEdge;
    const first = skew > 0 ? clampShare((alongEdge * edgeOffset - alongOffset * edgeSquared) / skew) : 0;
    // `clampShare` takes 0 / 0 for 0, which serves segments of no length.
    const onEdge = clampShare((alongEdge * first + edgeOffset) / edgeSquared);
    const share = clampShare((alongEdge * onEdge - alongOffset) / lengthSquared);
    this.work += EDGE_WORK;
    this.offer(
      share,
      corners[from] + onEdge * ex,
      corners[from + 1] + onEdge * ey,
      corners[from + 2] + onEdge * ez,
    );
  }

  /** Measures to the triangle whose nine numbers start at a place in a list. */
  measureTriangle(corners: Float64Array, at: number): void {
    const { start, along, normal } = this;
    const height = this.heightOver(corners, at);
    const rise = normal[0] * along[0] + normal[1] * along[1] + normal[2] * along[2];
    const normalSquared = normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2];
    if (normalSquared > 0) {
      // Where the segment comes nearest to the triangle's plane.
      const share = clampShare(-height / rise);
      const least = (height + share * rise) / normalSquared;
      if (least * least * normalSquared >= this.distance * this.distance) return;
      const x = start[0] + share * along[0] - least * normal[0];
      const y = start[1] + share * along[1] - least * normal[1];
      const z = start[2] + share * along[2] - least * normal[2];
      if (this.holds(corners, at, x, y, z)) {
        this.offer(share, x, y, z);
        return;
      }
      if (this.lengthSquared > 0) {
        if (share > 0) this.measureEnd(corners, at, 0, height / normalSquared);
        if (share < 1) this.measureEnd(corners, at, 1, (height + rise) / normalSquared);
      }
    }
    this.measureSegment(corners, at, at + 3);
    this.measureSegment(corners, at + 3, at + 6);
    this.measureSegment(corners, at + 6, at);
  }

  /** How far along the segment it passes through a triangle, or NaN. Negative if that is from the front. */
  crossing(corners: Float64Array, at: number): number {
    const { start, along, normal } = this;
    const height = this.heightOver(corners, at);
    const share = -height / (normal[0] * along[0] + normal[1] * along[1] + normal[2] * along[2]);
    if (!(share > 0 && share <= 1)) return Number.NaN;
    const x = start[0] + share * along[0];
    const y = start[1] + share * along[1];
    const z = start[2] + share * along[2];
    return this.holds(corners, at, x, y, z) ? -Math.sign(height) * share : Number.NaN;
  }

  private measureEnd(corners: Float64Array, at: number, share: number, normals: number): void {
    const { start, along, normal } = this;
    const x = start[0] + share * along[0] - normals * normal[0];
    const y = start[1] + share * along[1] - normals * normal[1];
    const z = start[2] + share * along[2] - normals * normal[2];
    if (this.holds(corners, at, x, y, z)) this.offer(share, x, y, z);
  }

  /** Finds a triangle's normal, and returns its product with the way from the triangle to the start. */
  private heightOver(corners: Float64Array, at: number): number {
    const { start, normal } = this;
    const ux = corners[at + 3] - corners[at];
    const uy = corners[at + 4] - corners[at + 1];
    const uz = corners[at + 5] - corners[at + 2];
    const vx = corners[at + 6] - corners[at];
    const vy = corners[at + 7] - corners[at + 1];
    const vz = corners[at + 8] - corners[at + 2];
    normal[0] = uy * vz - uz * vy;
    normal[1] = uz * vx - ux * vz;
    normal[2] = ux * vy - uy * vx;
    this.work += TRIANGLE_WORK;
    return (
      normal[0] * (start[0] - corners[at]) +
      normal[1] * (start[1] - corners[at + 1]) +
      normal[2] * (start[2] - corners[at + 2])
    );
  }

  /** Whether a point of the triangle's plane is on the inner side of each edge. */
  private holds(corners: Float64Array, at: number, x: number, y: number, z: number): boolean {
    const { normal } = this;
    const least = -EDGE_TOLERANCE * (normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
    for (let to = at, from = at + 6; to < at + 9; from = to, to += 3) {
      const ex = corners[to] - corners[from];
      const ey = corners[to + 1] - corners[from + 1];
      const ez = corners[to + 2] - corners[from + 2];
      const px = x - corners[from];
      const py = y - corners[from + 1];
      const pz = z - corners[from + 2];
      const side =
        normal[0] * (ey * pz - ez * py) + normal[1] * (ez * px - ex * pz) + normal[2] * (ex * py - ey * px);
      if (side < least) return false;
    }
    return true;
  }

  private offer(share: number, x: number, y: number, z: number): void {
    const { start, along, nearest } = this;
    const dx = start[0] + share * along[0] - x;
    const dy = start[1] + share * along[1] - y;
    const dz = start[2] + share * along[2] - z;
    const squared = dx * dx + dy * dy + dz * dz;
    if (squared >= this.distance * this.distance) return;
    this.distance = Math.sqrt(squared);
    this.share = share;
    nearest[0] = x;
    nearest[1] = y;
    nearest[2] = z;
  }
}
