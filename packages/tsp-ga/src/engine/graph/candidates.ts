import type { Distance } from "@karakuri/places/weights";
import { type Steps, sharedArray } from "@karakuri/runtime";
import { ALL_ROUND, type KdTree } from "./kd-tree.ts";
import { NONE } from "./links.ts";
import { NearestList } from "./nearest-list.ts";

/** How many cities each city may get a new edge to. A matrix needs more, as its costs may tie or defy geometry. */
const POSITION_CANDIDATES = 16;
const MATRIX_CANDIDATES = 48;
/** With less time than this for each city, finding candidates takes time that the search would use better. */
const AMPLE_SECONDS_PER_CITY = 200e-6;
const HASTY_CANDIDATES = 9;
/** Of those, how many are chosen for leading another way. Without them, nothing would lead out of a cluster. */
const DIRECTIONS = 4;
const CITIES_BETWEEN_PAUSES = 256;

/** `width` entries to a city, cheapest first. Spare entries are `NONE`, at an infinite cost. */
export interface Candidates {
  width: number;
  near: Int32Array;
  nearCost: Float64Array;
}

/** Names a city's candidates through `add`, the most needed first. Repeats and any surplus are dropped. */
export type CandidateSource = (city: number, add: (other: number) => void) => void;

export function candidateWidth(secondsPerCity: number, hasPositions: boolean): number {
  if (!hasPositions) return MATRIX_CANDIDATES;
  return secondsPerCity < AMPLE_SECONDS_PER_CITY ? HASTY_CANDIDATES : POSITION_CANDIDATES;
}

export function* chooseCandidates(
  size: number,
  width: number,
  distance: Distance,
  source: CandidateSource,
): Steps<Candidates> {
  const near = sharedArray(Int32Array, size * width).fill(NONE);
  const nearCost = sharedArray(Float64Array, size * width).fill(Infinity);
  const chosen = new NearestList(width);
  let city = 0;
  const add = (other: number): void => {
    if (chosen.count < width && !chosen.has(other)) chosen.offer(other, distance(city, other));
  };
  for (; city < size; city++) {
    chosen.clear();
    source(city, add);
    for (let i = 0; i < chosen.count; i++) {
      near[city * width + i] = chosen.cities[i];
      nearCost[city * width + i] = chosen.costs[i];
    }
    if (city % CITIES_BETWEEN_PAUSES === 0) yield city / size;
  }
  return { width, near, nearCost };
}

/** The nearest point in each quadrant, then the nearest of all. */
export function candidatesByPosition(tree: KdTree, width: number): CandidateSource {
  const nearest = new NearestList(width);
  const beyond = new NearestList(1);
  return (city, add) => {
    nearest.clear();
    tree.nearest(city, ALL_ROUND, nearest);
    for (let quadrant = 0; quadrant < DIRECTIONS; quadrant++) {
      let i = 0;
      while (i < nearest.count && !tree.inQuadrant(city, nearest.cities[i], quadrant)) i++;
      if (i < nearest.count) {
        add(nearest.cities[i]);
        continue;
      }
      beyond.clear();
      tree.nearest(city, quadrant, beyond);
      if (beyond.count > 0) add(beyond.cities[0]);
    }
    for (let i = 0; i < nearest.count; i++) add(nearest.cities[i]);
  };
}

/**
 * For cities without positions. Each pick rules out the cities that lie behind it, being nearer to it than to
 * this city, so the next pick leads another way. Then come the nearest of all.
 */
export function candidatesByCost(matrix: Float64Array, size: number): CandidateSource {
  const nearest = new NearestList(MATRIX_CANDIDATES);
  const others = new Int32Array(size);
  return (city, add) => {
    const costs = matrix.subarray(city * size, (city + 1) * size);
    nearest.clear();
    let count = 0;
    // Starting after the city spreads ties about; otherwise all would choose the same few.
    for (let other = city + 1; count < size - 1; other++) {
      if (other === size) other = 0;
      others[count++] = other;
      nearest.offer(other, costs[other]);
    }
    for (let round = 0; round < DIRECTIONS && count > 0; round++) {
      let pick = others[0];
      for (let i = 1; i < count; i++) if (costs[others[i]] < costs[pick]) pick = others[i];
      add(pick);
      let kept = 0;
      for (let i = 0; i < count; i++) {
        const other = others[i];
        if (costs[other] > costs[pick] && matrix[pick * size + other] >= costs[other]) others[kept++] = other;
      }
      count = kept;
    }
    for (let i = 0; i < nearest.count; i++) add(nearest.cities[i]);
  };
}
