import type { Point } from "@karakuri/voxel";

export const WALL = 1;
export const PADDING = 2;

/**
 * A grid laid out for searching. Padding surrounds it, so that a step needs no test of its coordinates. It is
 * plain data, which can be posted to a worker.
 */
export interface Lattice {
  readonly size: Readonly<Point>;
  readonly strides: Readonly<Point>;
  /** What a step along each axis adds to a cell: 0 where the grid is one cell thick and has no padding. */
  readonly steps: Readonly<Point>;
  /** The cell at (0,0,0). */
  readonly origin: number;
  /** `WALL`, `PADDING`, or 0 for an open cell. */
  readonly walls: Uint8Array;
  readonly openCells: number;
}

/** Pairs of cells to connect: pair `i` runs from `from[i]` to `to[i]`. */
export interface Terminals {
  readonly from: Int32Array;
  readonly to: Int32Array;
}

/** For each pair, the cells of its route, from either end, if it has one. */
export type Paths = (Int32Array | undefined)[];

/** @param walls 1 for a wall, at `(x * size[1] + y) * size[2] + z`. */
export function makeLattice(size: Readonly<Point>, walls?: Uint8Array): Lattice {
  const [sizeX, sizeY, sizeZ] = size;
  // One cell of padding at the end of a row also stands before the next row.
  const padded = (side: number): number => (side > 1 ? side + 1 : 1);
  const strides: Point = [padded(sizeY) * padded(sizeZ), padded(sizeZ), 1];
  const steps = strides.map((stride, axis) => (size[axis] > 1 ? stride : 0)) as Point;
  const origin = Math.max(...steps);
  const cells = new Uint8Array(sizeX * strides[0] + 2 * origin).fill(PADDING);
  let openCells = 0;
  for (let x = 0, source = 0; x < sizeX; x++) {
    for (let y = 0; y < sizeY; y++) {
      const row = origin + x * strides[0] + y * strides[1];
      for (let z = 0; z < sizeZ; z++, source++) {
        cells[row + z] = walls?.[source] ? WALL : 0;
        if (cells[row + z] === 0) openCells++;
      }
    }
  }
  return { size, strides, steps, origin, walls: cells, openCells };
}

export function cellAt({ origin, strides }: Lattice, [x, y, z]: Readonly<Point>): number {
  return origin + x * strides[0] + y * strides[1] + z;
}

export function pointOf({ origin, strides }: Lattice, cell: number): Point {
  const index = cell - origin;
  const inPlane = index % strides[0];
  return [(index / strides[0]) | 0, (inPlane / strides[1]) | 0, inPlane % strides[1]];
}

/** The steps between two cells, if nothing stands in the way. */
export function manhattan(lattice: Lattice, a: number, b: number): number {
  const p = pointOf(lattice, a);
  const q = pointOf(lattice, b);
  return Math.abs(p[0] - q[0]) + Math.abs(p[1] - q[1]) + Math.abs(p[2] - q[2]);
}

/** What to add to a cell to reach each neighbour: +x, -x, +y, -y, +z, -z. */
export function neighbourSteps({ steps: [x, y, z] }: Lattice): Int32Array {
  return Int32Array.of(x, -x, y, -y, z, -z);
}

export function countRoutes(paths: Paths): number {
  return paths.reduce((count, path) => count + (path ? 1 : 0), 0);
}

/** Numbers the connected parts of the open cells, from 1. */
export function labelComponents(lattice: Lattice): Int32Array {
  const { walls } = lattice;
  const steps = neighbourSteps(lattice);
  const labels = new Int32Array(walls.length);
  const queue = new Int32Array(lattice.openCells);
  for (let seed = 0, label = 0; seed < walls.length; seed++) {
    if (walls[seed] !== 0 || labels[seed] !== 0) continue;
    labels[seed] = ++label;
    queue[0] = seed;
    for (let head = 0, tail = 1; head < tail; head++) {
      for (let k = 0; k < 6; k++) {
        const next = queue[head] + steps[k];
        if (walls[next] !== 0 || labels[next] !== 0) continue;
        labels[next] = label;
        queue[tail++] = next;
      }
    }
  }
  return labels;
}

/** Cuts out every loop, and every detour between two cells that lie side by side. */
export function withoutDetours(lattice: Lattice, path: Int32Array): Int32Array {
  const steps = neighbourSteps(lattice);
  const lastVisit = new Map<number, number>();
  for (let i = 0; i < path.length; i++) lastVisit.set(path[i], i);
  const end = path[path.length - 1];
  const kept = [path[0]];
  for (let cell = path[0]; cell !== end; kept.push(cell)) {
    let farthest = 0;
    for (const step of steps) {
      if (step !== 0) farthest = Math.max(farthest, lastVisit.get(cell + step) ?? 0);
    }
    cell = path[farthest];
  }
  return Int32Array.from(kept);
}

export function countBends(path: Int32Array): number {
  let bends = 0;
  for (let i = 2; i < path.length; i++) if (path[i] - path[i - 1] !== path[i - 1] - path[i - 2]) bends++;
  return bends;
}
