import { type Attributes, element, type Markup } from "../drawing/markup.ts";
import type { Pixel } from "../drawing/shapes.ts";
import { along, mix, SHADOW } from "../drawing/theme.ts";
import { Batches, type Coverage, project, type Stamp } from "./lattice.ts";
import type { Volume } from "./scene.ts";

export interface VoxelStyle {
  /** From the floor to `height`. */
  colours: string[];
  height: number;
  /** Outlines each voxel. Otherwise neighbours along z merge. */
  edges: boolean;
}

const [X, Y, Z] = [project(1, 0, 0), project(0, 1, 0), project(0, 0, 1)];

/** The three faces that the eye sees, by their axis: a corner, two sides, and how far they are in shade. */
const FACES = [
  { corner: X, u: Y, v: Z, shade: 0.4 },
  { corner: Y, u: X, v: Z, shade: 0 },
  { corner: Z, u: X, v: Y, shade: 0.17 },
];
const Z_AXIS = 2;
const BANDS = 48;
/** How much darker a face is with 0, 1, or more voxels standing along its edges. */
const NOOK_SHADES = [0, 0.07, 0.15];

function liesOn({ corner, u, v }: (typeof FACES)[number], x: number, y: number): boolean {
  const [dx, dy] = [x - corner[0], y - corner[1]];
  const cross = (a: Pixel, b: Pixel): number => a[0] * b[1] - a[1] * b[0];
  return [cross([dx, dy], v), cross(u, [dx, dy])].every((area) => {
    const share = area / cross(u, v);
    return share >= 0 && share < 1;
  });
}

/** Draws the faces of a volume that can be seen, one diagonal slice `x + y = level` at a time, nearest first. */
export class VoxelPainter {
  /** How many shapes it has drawn. */
  shapes = 0;
  private readonly stamps: Stamp[];
  private readonly strides: number[];
  private readonly paints = new Map<number, Attributes>();
  private readonly ends = new Batches();
  private readonly flanks = new Batches();

  constructor(
    private readonly volume: Volume,
    private readonly style: VoxelStyle,
    private readonly coverage: Coverage,
  ) {
    this.stamps = FACES.map((face) => coverage.stamp((x, y) => liesOn(face, x, y)));
    this.strides = [volume.size[1] * volume.size[2], volume.size[2], 1];
  }

  /** Anything else in the slice belongs over its `ends`, which face along z, and under its `flanks`. */
  paint(level: number): { ends: Markup[]; flanks: Markup[] } {
    const [width, height] = this.volume.size;
    for (let x = Math.max(0, level - height + 1); x <= Math.min(level, width - 1); x++) {
      for (let axis = 0; axis < FACES.length; axis++) this.paintRow(x, level - x, axis);
    }
    const pathsOf = (batches: Batches): Markup[] =>
      batches.take().map(([key, d]) => element("path", { d, ...this.paintOf(key) }));
    return { ends: pathsOf(this.ends), flanks: pathsOf(this.flanks) };
  }

  private paintRow(x: number, y: number, axis: number): void {
    const { size, cells } = this.volume;
    const row = x * this.strides[0] + y * this.strides[1];
    const across = this.strides[axis];
    const isOutermost = axis !== Z_AXIS && [x, y][axis] === size[axis] - 1;
    const merges = axis !== Z_AXIS && !this.style.edges;
    let [runKey, runStart, runLength] = [-1, 0, 0];
    for (let z = size[2] - 1; z >= 0; z--) {
      if (cells[row + z] === 0) continue;
      const isOuter = isOutermost || (axis === Z_AXIS && z === size[2] - 1);
      if (!isOuter && cells[row + z + across] !== 0) continue;
      const origin = this.coverage.originOf(x, y, z);
      if (!this.coverage.shows(origin, this.stamps[axis])) continue;
      this.coverage.cover(origin, this.stamps[axis]);
      const key = this.keyOf(y, axis, isOuter ? 0 : this.neighbours(row + z + across, axis));
      if (!(merges && key === runKey && z === runStart - 1)) {
        if (runLength > 0) this.addFace(runKey, axis, project(x, y, runStart), runLength);
        [runKey, runLength] = [key, 0];
      }
      runStart = z;
      runLength++;
    }
    if (runLength > 0) this.addFace(runKey, axis, project(x, y, runStart), runLength);
  }

  /** The Full cells beside the one that a face looks into. */
  private neighbours(cell: number, axis: number): number {
    const { size, cells } = this.volume;
    let count = 0;
    for (let other = 0; other < FACES.length; other++) {
      if (other === axis) continue;
      const stride = this.strides[other];
      const position = Math.floor(cell / stride) % size[other];
      if (position > 0) count += cells[cell - stride];
      if (position < size[other] - 1) count += cells[cell + stride];
    }
    return Math.min(count, NOOK_SHADES.length - 1);
  }

  private addFace(key: number, axis: number, [x, y]: Pixel, length: number): void {
    const { corner, u, v } = FACES[axis];
    const sides = `${u[0]} ${u[1]} ${v[0] * length} ${v[1] * length} ${-u[0]} ${-u[1]}`.replaceAll(" -", "-");
    (axis === Z_AXIS ? this.ends : this.flanks).add(key, `M${x + corner[0]} ${y + corner[1]}l${sides}z`);
    this.shapes++;
  }

  private keyOf(y: number, axis: number, nook: number): number {
    const { colours, height } = this.style;
    const band = colours.length > 1 ? Math.round((BANDS * y) / Math.max(height - 1, 1)) : 0;
    return (band * FACES.length + axis) * NOOK_SHADES.length + nook;
  }

  private paintOf(key: number): Attributes {
    let paint = this.paints.get(key);
    if (paint) return paint;
    const face = Math.floor(key / NOOK_SHADES.length);
    const { colours, edges } = this.style;
    const lit = colours.length > 1 ? along(colours, Math.floor(face / FACES.length) / BANDS) : colours[0];
    const shade = FACES[face % FACES.length].shade + NOOK_SHADES[key % NOOK_SHADES.length];
    // An outline of the face's own colour closes the hairlines that smoothing leaves between shapes.
    paint = { fill: mix(lit, SHADOW, shade), stroke: mix(lit, SHADOW, shade + (edges ? 0.09 : 0)) };
    this.paints.set(key, paint);
    return paint;
  }
}
