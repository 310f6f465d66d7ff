import { scramble, tableSize } from "../state/bits.ts";

/** Costs are integers, this many to a step. */
export const COST_PER_STEP = 16;
/** Costs this far above the lowest all count as equal. */
const COST_RANGE = 512 * COST_PER_STEP;
const MAX_MARKERS = 8;
/** The share of its lag behind the leaders that a class is let off. */
const FORGIVENESS = 0.7;

/** How a beam trades promise for variety. Penalties are costs. */
export interface Variety {
  /** Up to eight dots. A candidate's class tells which of them it has eaten. */
  markers: number[];
  /** For each better candidate in the same niche. */
  nichePenalty: number;
  /** For each better candidate in the same situation. */
  twinPenalty: number;
}

/**
 * Picks the candidates that a beam keeps. The cheapest ones tend to be near copies, which all walk into the
 * same trap or all put off the same hard dot. So candidates compete mostly within their class, and pay for
 * crowding a niche.
 */
export class Selector {
  size = 0;
  private readonly variety: Variety;
  private readonly costs: Int32Array;
  private readonly classes: Uint8Array;
  private readonly niches: Int32Array;
  private readonly situations: Int32Array;
  private readonly order: Int32Array;
  private readonly classCosts = new Int32Array(1 << MAX_MARKERS);
  private readonly starts = new Int32Array(COST_RANGE + 2);
  /** Counts by hash. A collision only adds a penalty. */
  private readonly crowds: Uint16Array;

  constructor(capacity: number, variety: Variety) {
    this.variety = variety;
    this.costs = new Int32Array(capacity);
    this.classes = new Uint8Array(capacity);
    this.niches = new Int32Array(capacity);
    this.situations = new Int32Array(capacity);
    this.order = new Int32Array(capacity);
    this.crowds = new Uint16Array(tableSize(4 * capacity));
  }

  /** Adds the candidate numbered `size`. */
  add(cost: number, markersEaten: number, niche: number, situation: number): void {
    this.costs[this.size] = cost;
    this.classes[this.size] = markersEaten;
    this.niches[this.size] = niche;
    this.situations[this.size++] = situation;
  }

  /** Gives the numbers of up to `width` candidates, and forgets them all. */
  select(width: number): Int32Array {
    if (this.size > width) {
      if (this.variety.markers.length > 0) this.levelClasses();
      this.sort();
      this.chargeCrowding();
    }
    this.sort();
    const chosen = this.order.subarray(0, Math.min(width, this.size));
    this.size = 0;
    return chosen;
  }

  private levelClasses(): void {
    const { costs, classes, classCosts, size } = this;
    classCosts.fill(2 ** 30);
    for (let i = 0; i < size; i++) classCosts[classes[i]] = Math.min(classCosts[classes[i]], costs[i]);
    for (let i = 0; i < size; i++) costs[i] -= (FORGIVENESS * classCosts[classes[i]]) | 0;
  }

  private chargeCrowding(): void {
    const { costs, niches, situations, order, crowds, size } = this;
    const { nichePenalty, twinPenalty } = this.variety;
    const mask = crowds.length - 1;
    crowds.fill(0);
    for (let rank = 0; rank < size; rank++) {
      const i = order[rank];
      const twins = crowds[scramble(situations[i]) & mask]++;
      costs[i] += twinPenalty * twins + nichePenalty * crowds[niches[i] & mask]++;
    }
  }

  /** A counting sort of the candidates by cost, into `order`. */
  private sort(): void {
    const { costs, order, starts, size } = this;
    let lowest = costs[0];
    let highest = costs[0];
    for (let i = 1; i < size; i++) {
      lowest = Math.min(lowest, costs[i]);
      highest = Math.max(highest, costs[i]);
    }
    const range = Math.min(highest - lowest, COST_RANGE);
    starts.fill(0, 0, range + 2);
    for (let i = 0; i < size; i++) starts[Math.min(costs[i] - lowest, range) + 1]++;
    for (let cost = 1; cost <= range; cost++) starts[cost] += starts[cost - 1];
    for (let i = 0; i < size; i++) order[starts[Math.min(costs[i] - lowest, range)]++] = i;
  }
}
