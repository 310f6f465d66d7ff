import type { Box } from "@karakuri/voxel";
import FlatQueue from "flatqueue";
import type { Meter } from "../meter.ts";
import type { Lattice } from "../space/lattice.ts";
import type { Remainder } from "./remainder.ts";

/** A search that has seen this many voxels and no floor takes them to float. The error is on the safe side. */
const SEARCH_LIMIT = 12_000;
const MAX_FLOATERS = 6;
const MAX_HEIGHT = 0xffff;
const WORK_PER_VOXEL = 25;

/** Finds the matter that floats once some boxes are erased from the remainder. */
export class Grounding {
  /** For each voxel of the whole model, the length of its way to the floor, from 1. It steers the searches. */
  private readonly heights: Uint16Array;
  /** The last search that saw each cell. */
  private readonly seenBy: Int32Array;
  private readonly queue = new FlatQueue<number>();
  private searches = 0;

  constructor(
    private readonly lattice: Lattice,
    full: Uint8Array,
  ) {
    this.heights = measureHeights(lattice, full);
    this.seenBy = new Int32Array(lattice.size);
  }

  /** The cells of each floating part beside the boxes, up to a few parts. A huge part is given only in part. */
  floatersBeside(remainder: Remainder, boxes: readonly Box[], meter: Meter): number[][] {
    const floaters: number[][] = [];
    const first = this.searches + 1;
    let done = false;
    for (const box of boxes) {
      this.lattice.forEachAround(box, (cell) => {
        if (done || !remainder.has(cell) || this.seenBy[cell] >= first) return;
        const seen: number[] = [];
        if (!this.reachesGround(remainder, cell, first, seen)) floaters.push(seen);
        meter.spend(seen.length * WORK_PER_VOXEL);
        done = seen.length >= SEARCH_LIMIT || floaters.length === MAX_FLOATERS;
      });
    }
    return floaters;
  }

  /** Searches downwards for the floor, or for a voxel that a search from `first` on has proved grounded. */
  private reachesGround(remainder: Remainder, start: number, first: number, seen: number[]): boolean {
    const { heights, seenBy, queue } = this;
    const { faces } = this.lattice;
    const search = ++this.searches;
    queue.clear();
    seenBy[start] = search;
    seen.push(start);
    for (let cell: number | undefined = start; cell !== undefined; cell = queue.pop()) {
      if (heights[cell] === 1) return true;
      for (let i = 0; i < faces.length; i++) {
        const next = cell + faces[i];
        if (!remainder.has(next) || seenBy[next] === search) continue;
        if (seenBy[next] >= first) return true;
        seenBy[next] = search;
        queue.push(next, heights[next]);
        if (seen.push(next) >= SEARCH_LIMIT) return false;
      }
    }
    return false;
  }
}

function measureHeights(lattice: Lattice, full: Uint8Array): Uint16Array {
  const heights = new Uint16Array(lattice.size);
  const { faces, resolution } = lattice;
  let front: number[] = [];
  lattice.forEachCell({ min: [0, 0, 0], max: [resolution - 1, 0, resolution - 1] }, (cell) => {
    if (full[cell]) front.push(cell);
    heights[cell] = full[cell];
  });
  for (let height = 2; front.length > 0; height = Math.min(height + 1, MAX_HEIGHT)) {
    const next: number[] = [];
    for (const cell of front) {
      for (let i = 0; i < faces.length; i++) {
        const other = cell + faces[i];
        if (!full[other] || heights[other] > 0) continue;
        heights[other] = height;
        next.push(other);
      }
    }
    front = next;
  }
  return heights;
}
