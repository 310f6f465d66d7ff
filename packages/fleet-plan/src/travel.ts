import { checkLimit, InputError } from "@karakuri/core";
import { MOST_MATRIX_ROWS } from "@karakuri/places";
import { earthPoints, matrixOf, sizeOf, type Weights } from "@karakuri/places/weights";
import type { Instance, Mode } from "./instance.ts";
import { earthMetric, type Metric, matrixMetric, planeMetric, type Rounding, scaled } from "./metric.ts";
import type { Travel } from "./problem.ts";

export const DEFAULT_SPEED = 30;
export const DEFAULT_DETOUR = 1.3;
const SECONDS_PER_METRE_AT_1_KMH = 3.6;

export interface TravelOptions {
  /** In km/h, where there are no driving times. */
  speed?: number;
  /** How much longer the road is than the straight line. */
  detour?: number;
  onWarning?(message: string): void;
}

/** The instance's ways to travel, as numbers, and whether any of their times is a guess. */
export function travelsOf(
  instance: Instance,
  options: TravelOptions,
): { travels: Travel[]; estimated: boolean } {
  const { modes, rounding } = instance;
  const warn = options.onWarning ?? ((): void => {});
  if (instance.format === "benchmark") {
    const { seconds, metres, cost = seconds ?? metres } = modes[0].costs;
    const metric = metricOf(cost as Weights, rounding);
    return { travels: [{ time: metric, distance: metric }], estimated: false };
  }
  const guessed = modes.filter((mode) => !timesOf(mode));
  const { seconds, metres, cost } = modes[0].costs;
  if (guessed.length === 0 && (options.speed ?? options.detour ?? modes.find((mode) => mode.speed)))
    warn("the driving times are given, so no speed in km/h and no --detour is applied");
  if (!seconds && cost)
    warn(cost.metric === "matrix" ? "the matrix is read as seconds" : "x and y are read as metres");
  if (guessed.length > 0 && metres && metres.metric !== "matrix") {
    const { detour = DEFAULT_DETOUR, speed = DEFAULT_SPEED } = options;
    const pace = guessed.some((mode) => mode.speed) ? "each vehicle's speed" : `${speed} km/h`;
    warn(`times are estimated: straight lines times ${detour}, at ${pace}; --map gives real streets`);
  }
  return { travels: modes.map((mode) => travelOf(mode, options)), estimated: guessed.length > 0 };
}

function timesOf({ costs: { seconds, cost } }: Mode): Weights | undefined {
  return seconds ?? (cost?.metric === "matrix" ? cost : undefined);
}

function travelOf(mode: Mode, options: TravelOptions): Travel {
  const { metres, cost } = mode.costs;
  const toll = mode.toll && metricOf(mode.toll);
  const times = timesOf(mode);
  if (times)
    return {
      time: scaled(metricOf(times), 1 / mode.speedFactor),
      distance: metres && metricOf(metres),
      toll,
    };
  const lengths = metres ?? cost;
  if (!lengths)
    throw new InputError("has neither a matrix nor a position for every place; expected one or the other");
  const distance =
    metres && metres.metric !== "matrix"
      ? earthMetric(earthPoints(metres.coordinates), options.detour ?? DEFAULT_DETOUR)
      : scaled(metricOf(lengths), metres ? 1 : (options.detour ?? 1));
  const speed = (mode.speed ?? options.speed ?? DEFAULT_SPEED) * mode.speedFactor;
  return { time: scaled(distance, SECONDS_PER_METRE_AT_1_KMH / speed), distance, toll };
}

function metricOf(weights: Weights, rounding: Rounding = "exact"): Metric {
  if (weights.metric === "euclidean" || weights.metric === "EUC_2D")
    return planeMetric(weights.coordinates, rounding);
  if (weights.metric !== "matrix")
    checkLimit(sizeOf(weights), MOST_MATRIX_ROWS, `places with ${weights.metric} legs`);
  return matrixMetric(matrixOf(weights), weights.metric !== "matrix");
}
