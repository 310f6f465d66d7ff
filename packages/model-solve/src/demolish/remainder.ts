import type { Box, Point } from "@karakuri/voxel";
import type { Meter } from "../meter.ts";
import { MAX_SIDE, widen } from "../space/box.ts";
import type { Lattice } from "../space/lattice.ts";

/** Some matter: the least box that holds it, and the number of its voxels. */
export interface Lump {
  box: Box;
  count: number;
}

/** What still stands of a model, a bit for each cell, so that a row of a box is read or erased at once. */
export class Remainder {
  private readonly words: Int32Array;
  /** Pairs of a word's index and the value that it had before an `erase`. */
  private readonly erased: number[] = [];

  constructor(
    readonly lattice: Lattice,
    full: Uint8Array,
    private readonly meter: Meter,
  ) {
    this.words = new Int32Array((lattice.size >> 5) + 2);
    meter.spend(full.length >> 1);
    for (let cell = 0; cell < full.length; cell++) if (full[cell]) this.words[cell >> 5] |= 1 << cell;
  }

  has(cell: number): boolean {
    return ((this.words[cell >> 5] >> cell) & 1) === 1;
  }

  /** The matter within a region, if there is any. */
  lumpIn({ min, max }: Box): Lump | undefined {
    const { lattice } = this;
    const box: Box = { min: [...max] as Point, max: [...min] as Point };
    let count = 0;
    for (let z = min[2]; z <= max[2]; z += MAX_SIDE) {
      const mask = lowBits(Math.min(MAX_SIDE, max[2] - z + 1));
      let union = 0;
      for (let x = min[0]; x <= max[0]; x++) {
        for (let y = min[1], cell = lattice.cell(x, y, z); y <= max[1]; y++, cell += lattice.side) {
          const row = this.bitsFrom(cell) & mask;
          if (row === 0) continue;
          union |= row;
          count += countBits(row);
          widen(box, 0, x);
          widen(box, 1, y);
        }
      }
      this.meter.spend((max[0] - min[0] + 1) * (max[1] - min[1] + 1));
      if (union === 0) continue;
      widen(box, 2, z + 31 - Math.clz32(union));
      widen(box, 2, z + 31 - Math.clz32(union & -union));
    }
    return count > 0 ? { box, count } : undefined;
  }

  /** Removes the matter in a box, until `restore` or for good after `keep`. */
  erase({ min, max }: Box): void {
    for (let z = min[2]; z <= max[2]; z += MAX_SIDE) {
      const mask = lowBits(Math.min(MAX_SIDE, max[2] - z + 1));
      for (let x = min[0]; x <= max[0]; x++) {
        for (let y = min[1]; y <= max[1]; y++) {
          const cell = this.lattice.cell(x, y, z);
          this.clear(cell >> 5, mask << cell);
          this.clear((cell >> 5) + 1, (mask >>> 1) >>> ~cell);
        }
      }
    }
    this.meter.spend((max[0] - min[0] + 1) * (max[1] - min[1] + 1));
  }

  restore(): void {
    const { erased, words } = this;
    for (let i = erased.length - 2; i >= 0; i -= 2) words[erased[i]] = erased[i + 1];
    this.keep();
  }

  keep(): void {
    this.erased.length = 0;
  }

  /** 32 cells as bits. Shifts count modulo 32, and the split shift avoids one by all 32. */
  private bitsFrom(cell: number): number {
    return (this.words[cell >> 5] >>> cell) | ((this.words[(cell >> 5) + 1] << 1) << ~cell);
  }

  private clear(index: number, mask: number): void {
    if ((this.words[index] & mask) === 0) return;
    this.erased.push(index, this.words[index]);
    this.words[index] &= ~mask;
  }
}

function lowBits(count: number): number {
  return ~(-1 << count);
}

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
