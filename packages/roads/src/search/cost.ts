// Costs are whole numbers, so that sums are exact in any order. Routes are compared by weight, then by
// seconds, then by metres: a pair's answer therefore depends on neither the method nor the other places.

/** A route's cost, packed into two doubles that add and compare as they are. */
export interface Cost {
  /** Hundredths of a second with preferences added, above a count of the ferries boarded. */
  weight: number;
  /** Tenths of a second, above tenths of a metre. */
  tally: number;
}

const BOARDINGS = 256;
const DECIMETRES = 2 ** 28;

export function packWeight(seconds: number, boardings = 0): number {
  return Math.round(seconds * 100) * BOARDINGS + boardings;
}

export function packTally(seconds: number, metres: number): number {
  return Math.round(seconds * 10) * DECIMETRES + Math.round(metres * 10);
}

export function secondsOf(tally: number): number {
  return Math.floor(tally / DECIMETRES) / 10;
}

export function metresOf(tally: number): number {
  return (tally - Math.floor(tally / DECIMETRES) * DECIMETRES) / 10;
}

export function hasBoarded(weight: number): boolean {
  return Math.floor(weight / BOARDINGS) * BOARDINGS !== weight;
}

/** A fraction of the cost of an edge. */
export function partOf(weight: number, tally: number, fraction: number): Cost {
  return {
    weight: Math.round((fraction * weight) / BOARDINGS) * BOARDINGS,
    tally: packTally(fraction * secondsOf(tally), fraction * metresOf(tally)),
  };
}

export function isCheaper(weight: number, tally: number, otherWeight: number, otherTally: number): boolean {
  return weight < otherWeight || (weight === otherWeight && tally < otherTally);
}
