import { sharedArray } from "@karakuri/runtime";

/** Entries for each city: one cache line. An edge that finds no room counts as held by nobody. */
const SLOTS = 16;
/** An entry is `neighbour << COUNT_BITS | count`, and is free when its count is 0. */
const COUNT_BITS = 10;
export const MAX_COUNT = (1 << COUNT_BITS) - 1;

/** How many members hold each edge. An edge is listed under its lower city `a`, so `a < b` throughout. */
export type EdgeFrequencies = Int32Array;

export function createEdgeFrequencies(size: number): EdgeFrequencies {
  return sharedArray(Int32Array, size * SLOTS);
}

export function edgeFrequency(counts: EdgeFrequencies, a: number, b: number): number {
  for (let i = a * SLOTS, end = i + SLOTS; i < end && counts[i] !== 0; i++) {
    if (counts[i] >> COUNT_BITS === b) return counts[i] & MAX_COUNT;
  }
  return 0;
}

/** Adds 1 or -1 to an edge's count. */
export function countEdge(counts: EdgeFrequencies, a: number, b: number, change: number): void {
  let free = -1;
  for (let i = a * SLOTS, end = i + SLOTS; i < end; i++) {
    const entry = counts[i];
    if (entry >> COUNT_BITS === b) {
      if ((entry & MAX_COUNT) + change >= 0) counts[i] += change;
      return;
    }
    if (free < 0 && (entry & MAX_COUNT) === 0) free = i;
    if (entry === 0) break;
  }
  if (free >= 0 && change > 0) counts[free] = (b << COUNT_BITS) | 1;
}
