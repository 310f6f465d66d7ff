export type Point = [x: number, y: number, z: number];

/** A cube of voxels. y is up, and y = 0 is the floor. */
export interface Grid {
  /** The side of the cube. */
  readonly resolution: number;
  /** 1 for Full and 0 for Void, at `(x * resolution + y) * resolution + z`. */
  readonly cells: Uint8Array;
}

/** A box of voxels, both corners included. */
export interface Box {
  min: Point;
  max: Point;
}

export function emptyGrid(resolution: number): Grid {
  return { resolution, cells: new Uint8Array(resolution ** 3) };
}

export function cellIndex({ resolution }: Grid, x: number, y: number, z: number): number {
  return (x * resolution + y) * resolution + z;
}

export function cellPoint({ resolution }: Grid, index: number): Point {
  const row = Math.floor(index / resolution);
  return [Math.floor(row / resolution), row % resolution, index % resolution];
}

/** Voxels outside the cube are Void. */
export function isFull(grid: Grid, x: number, y: number, z: number): boolean {
  const inside = Math.min(x, y, z) >= 0 && Math.max(x, y, z) < grid.resolution;
  return inside && grid.cells[cellIndex(grid, x, y, z)] !== 0;
}

export function fillBox(grid: Grid, { min, max }: Box, value: 0 | 1 = 1): void {
  for (let x = min[0]; x <= max[0]; x++) {
    for (let y = min[1]; y <= max[1]; y++) {
      grid.cells.fill(value, cellIndex(grid, x, y, min[2]), cellIndex(grid, x, y, max[2]) + 1);
    }
  }
}

/** Visits each longest run of Full voxels along z, in the order of `cells`. */
export function forEachRun(
  { resolution, cells }: Grid,
  visit: (x: number, y: number, z: number, length: number) => void,
): void {
  for (let start = cells.indexOf(1); start >= 0; ) {
    const row = Math.floor(start / resolution);
    const rowEnd = (row + 1) * resolution;
    let end = start + 1;
    while (end < rowEnd && cells[end] !== 0) end++;
    visit(Math.floor(row / resolution), row % resolution, start - row * resolution, end - start);
    start = cells.indexOf(1, end);
  }
}

export function countFull(grid: Grid): number {
  let count = 0;
  forEachRun(grid, (_x, _y, _z, length) => {
    count += length;
  });
  return count;
}

/** The least box that holds every Full voxel, if there is one. */
export function boundingBox(grid: Grid): Box | undefined {
  const min: Point = [grid.resolution, grid.resolution, grid.resolution];
  const max: Point = [-1, -1, -1];
  forEachRun(grid, (x, y, z, length) => {
    min[0] = Math.min(min[0], x);
    min[1] = Math.min(min[1], y);
    min[2] = Math.min(min[2], z);
    max[0] = Math.max(max[0], x);
    max[1] = Math.max(max[1], y);
    max[2] = Math.max(max[2], z + length - 1);
  });
  return max[0] < 0 ? undefined : { min, max };
}

/** `(1,0,2)`, for messages. */
export function showPoint(point: Readonly<Point>): string {
  return `(${point.join(",")})`;
}
