/** Prepares word vectors so that their dot product says more about topic and less about frequency. */

const JACOBI_SWEEPS = 8;
/** 0.5 would give every axis the same variance. Going half way ranks conversions best. */
const WHITENING_POWER = 0.25;

type Vector = Float64Array;

function dot(a: Vector, b: Vector): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

function normalized(vector: Vector): Vector {
  const length = Math.sqrt(dot(vector, vector));
  return vector.map((value) => value / length);
}

function rotate(a: Vector, b: Vector, cosine: number, sine: number): void {
  for (let i = 0; i < a.length; i++)
    [a[i], b[i]] = [cosine * a[i] - sine * b[i], sine * a[i] + cosine * b[i]];
}

/** One-sided Jacobi: rotates the rows of a covariance matrix until each is an eigenvector times its eigenvalue. */
function principalAxes(covariance: Vector[]): { axis: Vector; variance: number }[] {
  for (let sweep = 0; sweep < JACOBI_SWEEPS; sweep++) {
    covariance.forEach((a, i) => {
      for (const b of covariance.slice(i + 1)) {
        const angle = Math.atan2(2 * dot(a, b), dot(b, b) - dot(a, a)) / 2;
        rotate(a, b, Math.cos(angle), Math.sin(angle));
      }
    });
  }
  return covariance
    .map((row) => ({ axis: normalized(row), variance: Math.sqrt(dot(row, row)) }))
    .sort((a, b) => b.variance - a.variance);
}

/** Centres the vectors, projects them on their first principal axes, evens those out, and makes them unit length. */
export function whiten(vectors: Vector[], dimensions: number): Vector[] {
  const units = vectors.map(normalized);
  const columns = Array.from(units[0], (_, i) => {
    const column = Float64Array.from(units, (vector) => vector[i]);
    const mean = column.reduce((sum, value) => sum + value) / column.length;
    return column.map((value) => value - mean);
  });
  const covariance = columns.map((a) => Float64Array.from(columns, (b) => dot(a, b)));
  const axes = principalAxes(covariance).slice(0, dimensions);
  return units.map((_, row) => {
    const centred = Float64Array.from(columns, (column) => column[row]);
    return normalized(
      Float64Array.from(axes, ({ axis, variance }) => dot(centred, axis) / variance ** WHITENING_POWER),
    );
  });
}
