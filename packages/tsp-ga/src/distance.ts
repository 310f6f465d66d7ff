import { sharedArray } from "@karakuri/runtime";
import { geodesicDistance, hubenyDistance, lambertDistance, tsplibGeoDistance } from "./earth.ts";

/** The cost of going from one city to another, by index. */
export type Distance = (from: number, to: number) => number;

/** Numbers to a city in `coordinates`: x, y and z (0 in a plane), or latitude, longitude and 0. */
export const AXES = 3;

/** The side of a block of a matrix that stays in the cache while it is turned over. */
const BLOCK = 32;

export type Metric = keyof typeof metrics;

/** Costs as plain data, which can be posted to a worker. A matrix is row by row; a row is "from". */
export type Costs =
  { metric: Metric; coordinates: Float64Array } | { metric: "matrix"; matrix: Float64Array; size: number };

function straight(xyz: Float64Array): Distance {
  return (a, b) => {
    const dx = xyz[3 * a] - xyz[3 * b];
    const dy = xyz[3 * a + 1] - xyz[3 * b + 1];
    const dz = xyz[3 * a + 2] - xyz[3 * b + 2];
    return Math.sqrt(dx * dx + dy * dy + dz * dz);
  };
}

/** The commonest kind is written out in full, which keeps it small enough for V8 to inline everywhere. */
function roundedPlane(xyz: Float64Array): Distance {
  return (a, b) => {
    const dx = xyz[3 * a] - xyz[3 * b];
    const dy = xyz[3 * a + 1] - xyz[3 * b + 1];
    return Math.floor(Math.sqrt(dx * dx + dy * dy) + 0.5);
  };
}

function ceilingPlane(xyz: Float64Array, divisor: number): Distance {
  return (a, b) => {
    const dx = xyz[3 * a] - xyz[3 * b];
    const dy = xyz[3 * a + 1] - xyz[3 * b + 1];
    return Math.ceil(Math.sqrt((dx * dx + dy * dy) / divisor));
  };
}

/** Rounds a norm of the three gaps to the nearest integer, halves up. */
function rounded(norm: (dx: number, dy: number, dz: number) => number): (xyz: Float64Array) => Distance {
  return (xyz) => (a, b) => {
    const dx = Math.abs(xyz[3 * a] - xyz[3 * b]);
    const dy = Math.abs(xyz[3 * a + 1] - xyz[3 * b + 1]);
    const dz = Math.abs(xyz[3 * a + 2] - xyz[3 * b + 2]);
    return Math.floor(norm(dx, dy, dz) + 0.5);
  };
}

const manhattan = rounded((dx, dy, dz) => dx + dy + dz);
const maximum = rounded(Math.max);

/** TSPLIB's `EDGE_WEIGHT_TYPE` functions (Reinelt, TSPLIB 95, section 2). */
export const tsplibMetrics = {
  EUC_2D: roundedPlane,
  EUC_3D: rounded((dx, dy, dz) => Math.sqrt(dx * dx + dy * dy + dz * dz)),
  CEIL_2D: (xyz: Float64Array): Distance => ceilingPlane(xyz, 1),
  ATT: (xyz: Float64Array): Distance => ceilingPlane(xyz, 10),
  MAN_2D: manhattan,
  MAN_3D: manhattan,
  MAX_2D: maximum,
  MAX_3D: maximum,
  GEO: tsplibGeoDistance,
};

const metrics = {
  ...tsplibMetrics,
  euclidean: straight,
  geodesic: geodesicDistance,
  hubeny: hubenyDistance,
  lambert: lambertDistance,
};

export function distanceOf(costs: Costs): Distance {
  if (costs.metric !== "matrix") return metrics[costs.metric](costs.coordinates);
  const { matrix, size } = costs;
  return (from, to) => matrix[from * size + to];
}

export function cityCount(costs: Costs): number {
  return costs.metric === "matrix" ? costs.size : costs.coordinates.length / AXES;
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

export function matrixOf(costs: Costs): Float64Array {
  return costs.metric === "matrix" ? costs.matrix : tabulate(distanceOf(costs), cityCount(costs));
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
