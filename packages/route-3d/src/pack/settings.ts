import type { Paths } from "../grid/lattice.ts";
import type { Instance } from "./instance.ts";

/** How a negotiation is run. Prices are in units of a cell's fair price. */
export interface Settings {
  /** What a route is worth. One that costs more is dropped. */
  prize: number;
  /** What A* expects of each step to go. A higher guess is quicker and misses more. */
  estimate: number;
  /** Prices drift towards this. It is well below 1, as a route then pays for contested cells more than for length. */
  restingPrice: number;
  /** How strongly they drift, which is how soon old conflicts are forgotten. */
  drift: number;
  /** The chance that a stretch of a long route is searched again although it overlaps nothing. */
  rerouteChance: number;
}

/** For when there is time for thousands of rounds, and for when there is time for a hundred. */
const LONG_RUN = { prize: 1, estimate: 0.39, restingPrice: 0.51, drift: 0.095, rerouteChance: 1 };
const SHORT_RUN = { prize: 0.95, estimate: 0.7, restingPrice: 0.7, drift: 0.2, rerouteChance: 0.2 };
/** The work for each open cell, over the square of the prize, at which those two apply. */
const LONG_RUN_WORK = 20;
const SHORT_RUN_WORK = 0.5;
/** Where every pair fits by volume, the prize leaves room for detours of up to this factor. */
const MAX_ROOM = 3;
/** Above this demand not all pairs will fit, and a few very long ones may not lift the prize far above the mean. */
const TIGHT_DEMAND = 0.5;
const MAX_WORTH_OVER_MEAN = 1.55;

/** Moves from `first` to `last` by equal ratios as `progress` goes from 0 to 1. */
export function interpolate(first: number, last: number, progress: number): number {
  return first * Math.exp(Math.log(last / first) * Math.min(Math.max(progress, 0), 1));
}

/** About how many cells a route may take before its room would be better given to others. */
export function routeWorth({ leastCells, order, volumeBound, demand }: Instance, greedy: Paths): number {
  const room = Math.min(Math.max(1 / Math.sqrt(demand), 1), MAX_ROOM);
  const fitting = order.subarray(0, volumeBound);
  const mean = fitting.reduce((sum, pair) => sum + leastCells[pair], 0) / volumeBound;
  const longest = leastCells[fitting[volumeBound - 1]];
  const marginal = demand > TIGHT_DEMAND ? Math.min(longest, MAX_WORTH_OVER_MEAN * mean) : longest;
  // Among walls, routes can be far longer than their distances suggest.
  const lengths = Int32Array.from(
    greedy.filter((path) => path !== undefined),
    (path) => path.length,
  ).sort();
  return Math.max(marginal * room, lengths[lengths.length >> 1] ?? 0);
}

/** @param work All that the threads can do together in the time that is left. */
export function chooseSettings({ lattice }: Instance, worth: number, work: number): Settings {
  const ease = work / lattice.openCells / (worth * worth);
  const patience = Math.log(ease / SHORT_RUN_WORK) / Math.log(LONG_RUN_WORK / SHORT_RUN_WORK);
  const blend = (key: keyof Settings): number => interpolate(SHORT_RUN[key], LONG_RUN[key], patience);
  return {
    prize: worth * blend("prize"),
    estimate: blend("estimate"),
    restingPrice: blend("restingPrice"),
    drift: blend("drift"),
    rerouteChance: blend("rerouteChance"),
  };
}
