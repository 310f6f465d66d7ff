import type { Random } from "@karakuri/runtime";
import type { Graph } from "../graph/graph.ts";
import { areLinked, NONE } from "../graph/links.ts";
import type { ArrayTour, Direction } from "./array-tour.ts";

const DEEPEST = 25;
/** Most chains are undone, so their steps must be cheap: none reverses more cities than this. */
const LONGEST_REVERSAL = 1000;
const CITIES_PER_STEP = 3;

/**
 * Lin and Kernighan's deep move: a chain of 2-opt moves about one city t1, each removing the edge that closed
 * the last. It goes on while the edges removed outweigh those added, and is undone unless the tour gets shorter.
 */
export class LinKernighan {
  /** The t2, t3 and t4 of each step. */
  readonly cities = new Int32Array(CITIES_PER_STEP * DEEPEST);
  private readonly graph: Graph;
  private readonly tour: ArrayTour;
  /** Marks the ends of the edges that the chain has added, which it must not remove again. */
  private readonly isUsed: Uint8Array;

  constructor(graph: Graph, tour: ArrayTour) {
    this.graph = graph;
    this.tour = tour;
    this.isUsed = new Uint8Array(graph.size);
  }

  /** Returns how many entries of `cities` a chain that shortened the tour has, or 0. */
  tryFrom(t1: number, firstDirection: Direction, random: Random): number {
    const { distance, fixed, tolerance } = this.graph;
    const { tour, cities, isUsed } = this;
    let t2 = tour.step(t1, firstDirection);
    if (areLinked(fixed, t1, t2)) return 0;
    let gain = distance(t1, t2);
    let count = 0;
    let isShorter = false;
    while (count < cities.length && !isShorter) {
      const direction = tour.step(t1, 1) === t2 ? 1 : -1;
      const t3 = this.bestStep(t2, direction, gain, random);
      if (t3 === NONE) break;
      const t4 = tour.step(t3, -direction);
      tour.exchange(t1, t2, t4, t3);
      cities[count++] = t2;
      cities[count++] = t3;
      cities[count++] = t4;
      isUsed[t2] = isUsed[t3] = 1;
      gain += distance(t3, t4) - distance(t2, t3);
      isShorter = gain - distance(t4, t1) > tolerance;
      t2 = t4;
    }
    for (let i = count - CITIES_PER_STEP; i >= 0; i -= CITIES_PER_STEP) {
      isUsed[cities[i]] = isUsed[cities[i + 1]] = 0;
      if (!isShorter) tour.exchange(t1, cities[i + 2], cities[i], cities[i + 1]);
    }
    return isShorter ? count : 0;
  }

  /** The t3 that leaves most in hand. Ties, which grids are full of, are broken at random. */
  private bestStep(t2: number, direction: Direction, gain: number, random: Random): number {
    const { width, near, nearCost, distance, fixed } = this.graph;
    const { tour } = this;
    let best = NONE;
    let bestChange = -Infinity;
    let ties = 0;
    for (let i = t2 * width, end = i + width; i < end && nearCost[i] < gain; i++) {
      const t3 = near[i];
      const span = tour.span(t2, t3);
      if (span === 1 || span > LONGEST_REVERSAL || this.isUsed[t3] === 1) continue;
      const t4 = tour.step(t3, -direction);
      const change = distance(t3, t4) - nearCost[i];
      if (change < bestChange || areLinked(fixed, t3, t4)) continue;
      ties = change > bestChange ? 1 : ties + 1;
      if (ties === 1 || random.below(ties) === 0) best = t3;
      bestChange = change;
    }
    return best;
  }
}
