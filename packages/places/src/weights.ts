// All that a search needs of this library: numbers only, so that its workers load no reader.
import { sharedArray } from "@karakuri/runtime";
import { type Distance, tsplibVectors, unitVectors } from "./costs/earth.ts";
import { metrics } from "./costs/metrics.ts";

export { type Distance, earthPoints } from "./costs/earth.ts";

/** Numbers to a place in `coordinates`: x, y and z (0 in a plane), or latitude, longitude and 0. */
export const AXES = 3;

/** The side of a block of a matrix that stays in the cache while it is turned over. */
const BLOCK = 32;

export type Metric = keyof typeof metrics;

/** Row by row; a row is "from". The diagonal is 0, and Infinity means that there is no way. */
export interface Matrix {
  metric: "matrix";
  matrix: Float64Array;
  size: number;
}

/** One measure of every leg, as plain data that can be posted to a worker: a formula or a matrix. */
export type Weights = { metric: Metric; coordinates: Float64Array } | Matrix;

export function distanceOf(weights: Weights): Distance {
  if (weights.metric !== "matrix") return metrics[weights.metric](weights.coordinates);
  const { matrix, size } = weights;
  return (from, to) => matrix[from * size + to];
}

/** A new array of points in space, where near means cheap. Places on Earth lie on the unit sphere. */
export function positionsOf(metric: Metric, coordinates: Float64Array): Float64Array {
  if (metric === "GEO") return tsplibVectors(coordinates);
  const isOnEarth = metric === "geodesic" || metric === "hubeny" || metric === "lambert";
  return isOnEarth ? unitVectors(coordinates) : new Float64Array(coordinates);
}

export function sizeOf(weights: Weights): number {
  return weights.metric === "matrix" ? weights.size : weights.coordinates.length / AXES;
}

/** In shared memory, so that threads need no copy of it. */
export function emptyMatrix(size: number): Float64Array {
  return sharedArray(Float64Array, size * size);
}

/** Every pair's cost, row by row, with 0 on the diagonal. */
export function tabulate(distance: Distance, size: number): Float64Array {
  const matrix = emptyMatrix(size);
  for (let from = 0; from < size; from++) {
    for (let to = 0; to < size; to++) if (from !== to) matrix[from * size + to] = distance(from, to);
  }
  return matrix;
}

export function matrixOf(weights: Weights): Float64Array {
  return weights.metric === "matrix" ? weights.matrix : tabulate(distanceOf(weights), sizeOf(weights));
}

/** The costs of the ways back. Reading a large matrix down its columns would be many times slower. */
export function transposed(matrix: Float64Array, size: number): Float64Array {
  const result = emptyMatrix(size);
  for (let first = 0; first < size; first += BLOCK) {
    const end = Math.min(size, first + BLOCK);
    for (let to = 0; to < size; to++) {
      for (let from = first; from < end; from++) result[to * size + from] = matrix[from * size + to];
    }
  }
  return result;
}

export function greatestBelow(costs: Float64Array, limit: number): number {
  let greatest = 0;
  for (let i = 0; i < costs.length; i++) if (costs[i] < limit && costs[i] > greatest) greatest = costs[i];
  return greatest;
}

export function matrixWeights(distance: Distance, size: number): Matrix {
  return { metric: "matrix", matrix: tabulate(distance, size), size };
}
