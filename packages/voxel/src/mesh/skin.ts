import type { Steps } from "@karakuri/runtime";
import { emptyGrid, type Grid } from "../grid.ts";
import { forEachTriangle } from "./triangles.ts";

/** A face must reach this far into a voxel to touch it, so that one on its border does not take both sides. */
const REACH = 1 / 1024;
/** Faces move this far inwards, so that one on the border takes the inner side. It clears `REACH` at any slant. */
const INSET = 4 * REACH;

/** A triangle cut by four planes has at most seven corners. */
const MAX_CORNERS = 8;

/** Every voxel that a triangle touches. These hold together face to face wherever the mesh does. */
export function* rasteriseSkin(triangles: Float32Array, resolution: number): Steps<Grid> {
  const skin = emptyGrid(resolution);
  const rasteriser = new Rasteriser(skin, triangles);
  yield* forEachTriangle(triangles, (at) => rasteriser.draw(at));
  return skin;
}

class Polygon {
  readonly points = new Float64Array(3 * MAX_CORNERS);
  length = 0;

  /** The first and the last layer of voxels that it touches along an axis. */
  firstLayer(axis: number): number {
    let least = Infinity;
    for (let i = axis; i < this.length; i += 3) least = Math.min(least, this.points[i]);
    return Math.ceil(least + REACH) - 1;
  }

  lastLayer(axis: number): number {
    let most = -Infinity;
    for (let i = axis; i < this.length; i += 3) most = Math.max(most, this.points[i]);
    return Math.floor(most - REACH);
  }

  /** Becomes the part of another that lies on one side (1 or -1) of a plane. */
  cutFrom({ points, length }: Polygon, axis: number, plane: number, side: number): void {
    const kept = this.points;
    let count = 0;
    for (let to = 0, from = length - 3; to < length; from = to, to += 3) {
      const fromDepth = side * (points[from + axis] - plane);
      const toDepth = side * (points[to + axis] - plane);
      if (fromDepth < 0 !== toDepth < 0) {
        const share = fromDepth / (fromDepth - toDepth);
        for (let i = 0; i < 3; i++)
          kept[count++] = points[from + i] + share * (points[to + i] - points[from + i]);
      }
      if (toDepth >= 0) for (let i = 0; i < 3; i++) kept[count++] = points[to + i];
    }
    this.length = count;
  }
}

class Rasteriser {
  private readonly triangle = new Polygon();
  private readonly half = new Polygon();
  private readonly slab = new Polygon();
  private readonly column = new Polygon();
  private readonly normal = new Float64Array(3);
  /** Just inside the mesh's box, which no inset may leave. */
  private readonly least = [Infinity, Infinity, Infinity];
  private readonly most = [-Infinity, -Infinity, -Infinity];
  /** Against the normals, or along them if the mesh is inside out. */
  private readonly inset: number;

  constructor(
    private readonly skin: Grid,
    private readonly triangles: Float32Array,
  ) {
    let volume = 0;
    for (let at = 0; at < triangles.length; at += 9) {
      this.findNormal(at);
      volume += this.normal[0] * (triangles[at] + triangles[at + 3] + triangles[at + 6]);
      for (let i = 0; i < 9; i++) {
        this.least[i % 3] = Math.min(this.least[i % 3], triangles[at + i] + INSET);
        this.most[i % 3] = Math.max(this.most[i % 3], triangles[at + i] - INSET);
      }
    }
    this.inset = volume < 0 ? INSET : -INSET;
  }

  draw(at: number): void {
    const { triangle, triangles, normal, least, most } = this;
    const size = this.findNormal(at);
    if (size === 0) return;
    for (let i = 0; i < 9; i++) {
      const axis = i % 3;
      const moved = triangles[at + i] + (this.inset * normal[axis]) / size;
      triangle.points[i] = Math.max(least[axis], Math.min(most[axis], moved));
    }
    triangle.length = 9;
    const [first, last] = [triangle.firstLayer(0), triangle.lastLayer(0)];
    for (let x = first; x <= last; x++)
      this.drawSlab(first === last ? triangle : this.slice(this.slab, triangle, 0, x), x);
  }

  private drawSlab(slab: Polygon, x: number): void {
    const { cells, resolution } = this.skin;
    const [first, last] = [slab.firstLayer(1), slab.lastLayer(1)];
    for (let y = first; y <= last; y++) {
      const column = first === last ? slab : this.slice(this.column, slab, 1, y);
      const row = (x * resolution + y) * resolution;
      for (let z = column.firstLayer(2), end = column.lastLayer(2); z <= end; z++) cells[row + z] = 1;
    }
  }

  private slice(result: Polygon, polygon: Polygon, axis: number, layer: number): Polygon {
    this.half.cutFrom(polygon, axis, layer + REACH, 1);
    result.cutFrom(this.half, axis, layer + 1 - REACH, -1);
    return result;
  }

  /** Returns its length, which is twice the triangle's area. */
  private findNormal(at: number): number {
    const { triangles, normal } = this;
    for (let axis = 0; axis < 3; axis++) {
      const u = at + ((axis + 1) % 3);
      const v = at + ((axis + 2) % 3);
      normal[axis] =
        (triangles[u + 3] - triangles[u]) * (triangles[v + 6] - triangles[v]) -
        (triangles[v + 3] - triangles[v]) * (triangles[u + 6] - triangles[u]);
    }
    return Math.sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
  }
}
