import type { Point } from "@karakuri/voxel";
import type { Area, Pixel } from "../drawing/shapes.ts";

/** The length of a cell's side, in the lattice's units. */
export const UNIT = 10;

/**
 * The isometric camera. Every corner of a cell lands on whole numbers, which keeps paths short and makes
 * hiding exact. It is turned a little off the diagonal, so that near and far edges do not coincide.
 */
export function project(x: number, y: number, z: number): Pixel {
  return [8 * x - 6 * z, 3 * x + 4 * z - 9 * y];
}

/** The lattice squares that a shape covers, as offsets from its cell's origin. */
export type Stamp = Int32Array;

/** No shape of one cell reaches further than this from the cell's origin. */
const REACH = UNIT + 2;
/** Only a wide, flat scene passes this, and there little is hidden. */
const MAX_SQUARES = 2 ** 26;

/** Which squares of the picture are already covered, as shapes are offered from front to back. */
export class Coverage {
  private readonly area: Area;
  private readonly covered: Uint8Array;

  /** `area` holds the origins of all cells. */
  constructor({ x, y, width, height }: Area) {
    this.area = { x: x - REACH, y: y - REACH, width: width + 2 * REACH + 1, height: height + 2 * REACH + 1 };
    const squares = this.area.width * this.area.height;
    this.covered = new Uint8Array(squares <= MAX_SQUARES ? squares : 0);
  }

  stamp(holds: (x: number, y: number) => boolean): Stamp {
    const offsets: number[] = [];
    for (let y = -REACH; y <= REACH; y++) {
      for (let x = -REACH; x <= REACH; x++)
        if (holds(x + 0.5, y + 0.5)) offsets.push(y * this.area.width + x);
    }
    return Int32Array.from(offsets);
  }

  originOf(...cell: Point): number {
    const [x, y] = project(...cell);
    return (y - this.area.y) * this.area.width + x - this.area.x;
  }

  shows(origin: number, stamp: Stamp): boolean {
    const { covered } = this;
    if (covered.length === 0) return true;
    for (let i = 0; i < stamp.length; i++) if (covered[origin + stamp[i]] === 0) return true;
    return false;
  }

  cover(origin: number, stamp: Stamp): void {
    const { covered } = this;
    if (covered.length === 0) return;
    for (let i = 0; i < stamp.length; i++) covered[origin + stamp[i]] = 1;
  }
}

/** Path data, gathered by a key that stands for its paint. */
export class Batches {
  private readonly data = new Map<number, string>();

  add(key: number, path: string): void {
    this.data.set(key, (this.data.get(key) ?? "") + path);
  }

  /** Gives the batches by rising key, and forgets them. */
  take(): [key: number, path: string][] {
    const batches = [...this.data].sort(([a], [b]) => a - b);
    this.data.clear();
    return batches;
  }
}
