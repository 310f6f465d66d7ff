import { type Steps, stage } from "@karakuri/runtime";
import { emptyGrid, type Grid } from "@karakuri/voxel";
import { forEachTriangle } from "@karakuri/voxel/mesh";
import { stridesOf } from "./neighbours.ts";

/** In `crossings`, bit `axis` says that the mesh passes between a voxel's centre and the one before it. */
export interface Sampling {
  solid: Grid;
  crossings: Uint8Array;
}

/** The rays along one axis, one through each row of voxel centres. */
interface Rays {
  axis: number;
  /** For each voxel, the faces entered less the faces left since the centre before it. */
  turns: Int8Array;
  /** The same for each whole ray. */
  totals: Int8Array;
}

/**
 * Finds the voxel centres that lie inside a mesh, by a vote of rays along the three axes, after Nooruddin and
 * Turk's parity count. A ray that leaves as often as it enters has two votes, by the winding number, which
 * unites overlapping shells. One that meets a flipped face has one, by parity. One that passes a hole has none.
 */
export function* findInside(triangles: Float32Array, resolution: number): Steps<Sampling> {
  const solid = emptyGrid(resolution);
  const crossings = new Uint8Array(solid.cells.length);
  const votes = new Int8Array(solid.cells.length);
  for (let axis = 0; axis < 3; axis++) {
    const rays = { axis, turns: new Int8Array(votes.length), totals: new Int8Array(resolution ** 2) };
    const caster = new RayCaster(rays, crossings, resolution);
    const casting = forEachTriangle(triangles, (at) => caster.cross(triangles, at));
    yield* stage(axis / 3, (axis + 1) / 3, casting);
    addVotes(votes, rays, resolution);
  }
  fillElected(solid, votes);
  return { solid, crossings };
}

function fillElected({ cells }: Grid, votes: Int8Array): void {
  for (let cell = 0; cell < votes.length; cell++) if (votes[cell] > 0) cells[cell] = 1;
}

/** Goes through the cells in their own order, with a running sum for each ray. */
function addVotes(votes: Int8Array, { axis, turns, totals }: Rays, resolution: number): void {
  const windings = new Int8Array(totals.length);
  const rayStrides = [0, 0, 0];
  rayStrides[(axis + 1) % 3] = resolution;
  rayStrides[(axis + 2) % 3] = 1;
  const [xStride, yStride, zStride] = rayStrides;
  for (let x = 0, cell = 0; x < resolution; x++) {
    for (let y = 0; y < resolution; y++) {
      for (let z = 0, ray = x * xStride + y * yStride; z < resolution; z++, cell++, ray += zStride) {
        const winding = windings[ray] + turns[cell];
        windings[ray] = winding;
        votes[cell] += voteOf(winding, totals[ray]);
      }
    }
  }
}

function voteOf(winding: number, total: number): number {
  if (total === 0) return winding !== 0 ? 2 : -2;
  if ((total & 1) !== 0) return 0;
  return (winding & 1) !== 0 ? 1 : -1;
}

/** Notes where each triangle crosses the rays of one axis. `u` and `v` are the other two axes, and `w` is it. */
class RayCaster {
  private readonly strides: number[];
  /** The triangle's corners, anticlockwise in (u, v), with the centres of voxels at whole numbers. */
  private readonly u = new Float64Array(3);
  private readonly v = new Float64Array(3);
  private readonly w = new Float64Array(3);

  constructor(
    private readonly rays: Rays,
    private readonly crossings: Uint8Array,
    private readonly resolution: number,
  ) {
    this.strides = [1, 2, 0].map((turn) => stridesOf(resolution)[(rays.axis + turn) % 3]);
  }

  cross(triangles: Float32Array, at: number): void {
    const { u, v } = this;
    for (let corner = 0; corner < 3; corner++) this.load(corner, triangles, at + 3 * corner);
    const area = this.edge(0, u[2], v[2]);
    if (area === 0) return;
    if (area < 0) {
      this.load(1, triangles, at + 6);
      this.load(2, triangles, at + 3);
    }
    const last = Math.max(u[0], u[1], u[2]);
    for (let row = Math.ceil(Math.min(u[0], u[1], u[2])); row <= last; row++) this.crossRow(row, area);
  }

  private load(corner: number, triangles: Float32Array, at: number): void {
    const { axis } = this.rays;
    this.u[corner] = triangles[at + ((axis + 1) % 3)] - 0.5;
    this.v[corner] = triangles[at + ((axis + 2) % 3)] - 0.5;
    this.w[corner] = triangles[at + axis] - 0.5;
  }

  /** Twice the area between an edge and a point: positive on the triangle's side. */
  private edge(from: number, pointU: number, pointV: number): number {
    const { u, v } = this;
    const to = from === 2 ? 0 : from + 1;
    return (u[to] - u[from]) * (pointV - v[from]) - (v[to] - v[from]) * (pointU - u[from]);
  }

  /**
   * An edge's span is half open in u, and a row's in v. So a ray through an edge or corner meets exactly one of
   * the triangles that share it, since each works out the same bound from the edge's lower end.
   */
  private crossRow(row: number, area: number): void {
    const { u, v } = this;
    let start = 0;
    let end = 0;
    for (let from = 0, to = 1; from < 3; from++, to = (to + 1) % 3) {
      const rising = u[from] < u[to];
      const low = rising ? from : to;
      const high = rising ? to : from;
      if (row < u[low] || row >= u[high]) continue;
      const bound = Math.ceil(v[low] + ((row - u[low]) * (v[high] - v[low])) / (u[high] - u[low]));
      if (rising) start = bound;
      else end = bound;
    }
    for (let column = start; column < end; column++) this.mark(row, column, area);
  }

  private mark(row: number, column: number, area: number): void {
    const { w, strides, rays } = this;
    const weighted =
      w[0] * this.edge(1, row, column) + w[1] * this.edge(2, row, column) + w[2] * this.edge(0, row, column);
    const cell = row * strides[0] + column * strides[1] + Math.ceil(weighted / Math.abs(area)) * strides[2];
    const turn = area < 0 ? 1 : -1;
    rays.turns[cell] += turn;
    rays.totals[row * this.resolution + column] += turn;
    this.crossings[cell] |= 1 << rays.axis;
  }
}
