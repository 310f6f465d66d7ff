/** The place of a route that starts at its first stop or ends at its last. Legs to and from it are free. */
export const NOWHERE = -1;

const EARTH_RADIUS_METRES = 6_371_000;

/** A time, distance or cost for every leg, from a matrix or from points. Plain data, to be posted to workers. */
export interface Metric {
  size: number;
  /** Rows of origins; Infinity where there is no way. */
  matrix: Float64Array | undefined;
  /** x, y and z of each place, where there is no matrix. */
  points: Float64Array;
  /** Whether every leg is known to be the same both ways. */
  isSymmetric: boolean;
  /** An arc is longer than its chord by this times the chord's cube. 0 in a plane. */
  bend: number;
  factor: number;
  /** Legs between points are whole multiples of 1 over this. 0 leaves them exact. */
  steps: number;
  /** Added before rounding down: 0.5 rounds to the nearest. */
  bias: number;
}

const ROUNDINGS = {
  nearest: { steps: 1, bias: 0.5 },
  dimacs: { steps: 10, bias: 0 },
  exact: { steps: 0, bias: 0 },
};

export type Rounding = keyof typeof ROUNDINGS;

export function matrixMetric(matrix: Float64Array, isSymmetric = false): Metric {
  const size = Math.round(Math.sqrt(matrix.length));
  return { size, matrix, points: new Float64Array(), isSymmetric, bend: 0, factor: 1, ...ROUNDINGS.exact };
}

export function planeMetric(points: Float64Array, rounding: Rounding): Metric {
  return {
    size: points.length / 3,
    matrix: undefined,
    points,
    isSymmetric: true,
    bend: 0,
    factor: 1,
    ...ROUNDINGS[rounding],
  };
}

/** Metres over the ground times `factor`, as a whole number, between points measured from the Earth's centre. */
export function earthMetric(points: Float64Array, factor: number): Metric {
  return { ...planeMetric(points, "nearest"), bend: 1 / (24 * EARTH_RADIUS_METRES ** 2), factor };
}

export function scaled(metric: Metric, factor: number): Metric {
  return factor === 1 ? metric : { ...metric, factor: metric.factor * factor };
}

export function between(metric: Metric, from: number, to: number): number {
  if ((from | to) < 0) return 0;
  const { matrix } = metric;
  return matrix === undefined
    ? betweenPoints(metric, from, to)
    : matrix[from * metric.size + to] * metric.factor;
}

function betweenPoints({ points, bend, factor, steps, bias }: Metric, from: number, to: number): number {
  const dx = points[3 * from] - points[3 * to];
  const dy = points[3 * from + 1] - points[3 * to + 1];
  const dz = points[3 * from + 2] - points[3 * to + 2];
  const square = dx * dx + dy * dy + dz * dz;
  const length = Math.sqrt(square) * (1 + bend * square) * factor;
  return steps === 0 ? length : Math.floor(length * steps + bias) / steps;
}
