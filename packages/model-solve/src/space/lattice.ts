import { type Box, forEachRun, type Grid, type Point } from "@karakuri/voxel";
import { slice, widen } from "./box.ts";

/**
 * Numbers the voxels of a cube, and a wall one voxel thick around it, as *cells*. Every voxel then has all
 * its neighbours at fixed offsets, and a walk ends at the wall with no test of bounds.
 */
export class Lattice {
  readonly side: number;
  readonly size: number;
  readonly strides: Point;
  /** Offsets to the 6 cells that share a face: -x, +x, -y, +y, -z, +z. */
  readonly faces: Int32Array;
  /** Offsets to the 18 cells within a bot's reach. */
  readonly near: Int32Array;
  readonly origin: number;

  constructor(readonly resolution: number) {
    this.side = resolution + 2;
    this.size = this.side ** 3;
    this.strides = [this.side * this.side, this.side, 1];
    this.origin = this.cell(0, 0, 0);
    const faces = this.strides.flatMap((stride) => [-stride, stride]);
    const edges = faces.flatMap((first, i) => faces.slice((i | 1) + 1).map((second) => first + second));
    this.faces = Int32Array.from(faces);
    this.near = Int32Array.from([...faces, ...edges]);
  }

  cell(x: number, y: number, z: number): number {
    return ((x + 1) * this.side + y + 1) * this.side + z + 1;
  }

  x(cell: number): number {
    return ((cell / this.strides[0]) | 0) - 1;
  }

  y(cell: number): number {
    return (((cell / this.side) | 0) % this.side) - 1;
  }

  z(cell: number): number {
    return (cell % this.side) - 1;
  }

  point(cell: number): Point {
    return [this.x(cell), this.y(cell), this.z(cell)];
  }

  offset(from: number, to: number): Point {
    return [this.x(to) - this.x(from), this.y(to) - this.y(from), this.z(to) - this.z(from)];
  }

  /** The offset of one voxel along the axis on which two different cells lie. */
  direction(from: number, to: number): number {
    const distance = Math.abs(to - from);
    const stride = distance < this.side ? 1 : distance < this.strides[0] ? this.side : this.strides[0];
    return to > from ? stride : -stride;
  }

  forEachCell({ min, max }: Box, visit: (cell: number) => void): void {
    for (let x = min[0]; x <= max[0]; x++) {
      for (let y = min[1]; y <= max[1]; y++) {
        const last = this.cell(x, y, max[2]);
        for (let cell = this.cell(x, y, min[2]); cell <= last; cell++) visit(cell);
      }
    }
  }

  fill(values: Uint8Array | Int32Array, { min, max }: Box, value: number): void {
    for (let x = min[0]; x <= max[0]; x++) {
      for (let y = min[1]; y <= max[1]; y++) {
        values.fill(value, this.cell(x, y, min[2]), this.cell(x, y, max[2]) + 1);
      }
    }
  }

  /** Visits the cells outside a box that share a face with it, each with its neighbour inside. */
  forEachAround(box: Box, visit: (cell: number, inner: number) => void): void {
    for (let face = 0; face < this.faces.length; face++) {
      const axis = face >> 1;
      const at = (face & 1 ? box.max : box.min)[axis];
      const outward = this.faces[face];
      this.forEachCell(slice(box, axis, at, at), (inner) => visit(inner + outward, inner));
    }
  }

  /** The least box that holds some cells, of which there is at least one. */
  boundsOf(cells: readonly number[]): Box {
    const box = { min: this.point(cells[0]), max: this.point(cells[0]) };
    for (const cell of cells) {
      widen(box, 0, this.x(cell));
      widen(box, 1, this.y(cell));
      widen(box, 2, this.z(cell));
    }
    return box;
  }

  get cube(): Box {
    const last = this.resolution - 1;
    return { min: [0, 0, 0], max: [last, last, last] };
  }

  /** 1 for each cell that is Full in a grid. */
  mask(grid: Grid): Uint8Array {
    const mask = new Uint8Array(this.size);
    forEachRun(grid, (x, y, z, length) => {
      const start = this.cell(x, y, z);
      mask.fill(1, start, start + length);
    });
    return mask;
  }
}
