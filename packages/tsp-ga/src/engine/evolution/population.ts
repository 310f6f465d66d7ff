import { sharedArray } from "@karakuri/runtime";
import { TRIPLE } from "../crossover/child.ts";
import { countEdge, createEdgeFrequencies, type EdgeFrequencies } from "../crossover/edge-frequencies.ts";
import { areLinked, type Links } from "../graph/links.ts";

/** The member that keeps the best tour of earlier runs. */
export const INCUMBENT = 0;

/**
 * The tours that evolve, in shared memory. During a generation every thread reads the tours and writes only the
 * entries of the member that it crosses. Between generations the main thread applies the changes.
 */
export interface Population {
  tours: Links[];
  /** Whether new members take edges of the incumbent, which then is there from the start. */
  isGuided: boolean;
  lengths: Float64Array;
  counts: EdgeFrequencies;
  /** The present members. Each mates with the next. */
  ring: Int32Array;
  /** For each member, the triples that turn it into its child, where they end, and what they gain. */
  changes: Int32Array[];
  changeEnds: Int32Array;
  gains: Float64Array;
  /** For each member, how many of its edges its mate lacked. */
  differences: Int32Array;
}

/** Memory is taken from the system only as it is written, so room for members that are never made is free. */
export function createPopulation(size: number, capacity: number, isGuided: boolean): Population {
  const rows = (width: number): Int32Array[] => {
    const all = sharedArray(Int32Array, capacity * width);
    return Array.from({ length: capacity }, (_, member) =>
      all.subarray(member * width, (member + 1) * width),
    );
  };
  return {
    tours: rows(2 * size),
    isGuided,
    lengths: sharedArray(Float64Array, capacity),
    counts: createEdgeFrequencies(size),
    ring: sharedArray(Int32Array, capacity),
    changes: rows(TRIPLE * size),
    changeEnds: sharedArray(Int32Array, capacity),
    gains: sharedArray(Float64Array, capacity),
    differences: sharedArray(Int32Array, capacity),
  };
}

/** Counts a member's edges in (1) or out (-1). */
export function countMember({ tours, counts }: Population, member: number, change: number): void {
  const tour = tours[member];
  for (let i = 0; i < tour.length; i++) if (i >> 1 < tour[i]) countEdge(counts, i >> 1, tour[i], change);
}

/** Replaces a member with its child, if it had one. */
export function applyChange(population: Population, member: number): void {
  const { counts } = population;
  const tour = population.tours[member];
  const triples = population.changes[member];
  for (let i = 0; i < population.changeEnds[member]; i += TRIPLE) {
    const city = triples[i];
    for (let side = 0; side < 2; side++) {
      const before = tour[2 * city + side];
      const after = triples[i + 1 + side];
      const kept = before === triples[i + 1] || before === triples[i + 2];
      if (city < before && !kept) countEdge(counts, city, before, -1);
      if (city < after && !areLinked(tour, city, after)) countEdge(counts, city, after, 1);
    }
    tour[2 * city] = triples[i + 1];
    tour[2 * city + 1] = triples[i + 2];
  }
  population.lengths[member] -= population.gains[member];
  population.changeEnds[member] = 0;
  population.gains[member] = 0;
}
