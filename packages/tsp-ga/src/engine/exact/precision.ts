import type { Weights } from "@karakuri/places/weights";

const MOST_DECIMALS = 3;
/** Where costs have endless fractions, lengths that agree to this share count as equal. */
const RELATIVE_TOLERANCE = 1e-11;
/** Leaves room for the rounding of decimal fractions. */
const NEARLY = 0.999;
const UNROUNDED_METRICS: string[] = ["euclidean", "geodesic", "hubeny", "lambert"];

/** How finely the lengths of tours can differ, and so how close a bound must come to prove one the shortest. */
export class Precision {
  /** Every cost times this is a whole number; or there is no such power of ten. */
  private readonly scale: number | undefined;

  constructor(costs: Weights) {
    if (costs.metric === "matrix") this.scale = scaleOf(costs.matrix);
    else this.scale = UNROUNDED_METRICS.includes(costs.metric) ? undefined : 1;
  }

  /** The least bound which shows that no tour is shorter than `length`. */
  provingBound(length: number): number {
    return length - (this.scale === undefined ? RELATIVE_TOLERANCE * length : NEARLY / this.scale);
  }

  /** Raises a bound to the next length that a tour can have. */
  tighten(bound: number): number {
    return Math.max(0, this.scale === undefined ? bound : Math.ceil(bound * this.scale) / this.scale);
  }
}

function scaleOf(costs: Float64Array): number | undefined {
  for (let scale = 1; scale <= 10 ** MOST_DECIMALS; scale *= 10) {
    let i = 0;
    while (i < costs.length && Math.round(costs[i] * scale) / scale === costs[i]) i++;
    if (i === costs.length) return scale;
  }
  return undefined;
}
