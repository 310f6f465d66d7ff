import type { Lattice } from "../grid/lattice.ts";
import { interpolate, type Settings } from "./settings.ts";

/** The cost of a cell at its fair price. */
export const FAIR = 256;

const FIRST_PRICE = 0.85;
const LEAST_PRICE = 0.33;
/** How far a price rises in a round for each route too many, at the start and at the end. */
const FIRST_RISE = 0.43;
const LAST_RISE = 0.115;
/** An empty cell's price falls by this share of a rise. */
const FALL = 0.16;
/** The penalty for sharing a cell starts as a share of its price, and ends as a share of the prize. */
const FIRST_PENALTY = 0.46;
const LAST_PENALTY = 0.43;

/** What cells cost in a negotiation: a price that follows past demand, and a penalty for each route there now. */
export class Congestion {
  /** The routes on each cell: everyone's, and this thread's alone. */
  readonly loads: Uint16Array;
  readonly ownLoads: Uint16Array;
  private readonly walls: Uint8Array;
  private readonly costs: Int32Array;
  private readonly settings: Settings;
  private readonly prices: Float32Array;
  private penalty = 0;

  /** @param costs The path finder's, which the congestion keeps up to date. */
  constructor({ walls }: Lattice, costs: Int32Array, settings: Settings) {
    this.walls = walls;
    this.costs = costs;
    this.settings = settings;
    this.prices = new Float32Array(walls.length).fill(FIRST_PRICE * FAIR);
    this.loads = new Uint16Array(walls.length);
    this.ownLoads = new Uint16Array(walls.length);
  }

  /** Moves the prices on by a round, and returns the number of overlaps. */
  reprice(progress: number): number {
    const { prices, loads, costs, walls, settings } = this;
    const penalty = Math.round(FAIR * interpolate(FIRST_PENALTY, LAST_PENALTY * settings.prize, progress));
    const rate = interpolate(FIRST_RISE, LAST_RISE, progress);
    const rise = rate * FAIR;
    const fall = rise * FALL;
    const kept = 1 - rate * settings.drift;
    const pull = (1 - kept) * settings.restingPrice * FAIR;
    let overlaps = 0;
    for (let cell = 0; cell < walls.length; cell++) {
      if (walls[cell] !== 0) continue;
      const load = loads[cell];
      const moved = prices[cell] + (load === 0 ? -fall : rise * (load - 1));
      const price = Math.max(LEAST_PRICE * FAIR, moved * kept + pull);
      prices[cell] = price;
      costs[cell] = price + penalty * load;
      if (load > 1) overlaps += load - 1;
    }
    this.penalty = penalty;
    return overlaps;
  }

  /** Lays (1) or lifts (-1) a route's cells from `start` up to `end`, and returns what they then cost. */
  occupy(route: Int32Array, start: number, end: number, change: 1 | -1): number {
    const { loads, ownLoads, costs } = this;
    const costChange = change * this.penalty;
    let sum = 0;
    for (let i = start; i < end; i++) {
      const cell = route[i];
      loads[cell] += change;
      ownLoads[cell] += change;
      costs[cell] += costChange;
      sum += costs[cell];
    }
    return sum;
  }

  /** What a route that is laid pays for its first `length` cells. */
  costOf(route: Int32Array, length: number): number {
    let sum = 0;
    for (let i = 0; i < length; i++) sum += this.costs[route[i]] - this.penalty;
    return sum;
  }

  isContested(route: Int32Array, start: number, end: number): boolean {
    for (let i = start; i < end; i++) if (this.loads[route[i]] > 1) return true;
    return false;
  }
}
