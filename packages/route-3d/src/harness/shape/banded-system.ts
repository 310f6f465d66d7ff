/** Each row holds the diagonal and the entries to its left that three nodes in a row can share. */
const WIDTH = 9;

/** The normal equations of a least-squares step, where each term involves at most three nodes in a row. */
export class BandedSystem {
  readonly gradient: Float64Array;
  /** The entry in row i and column j is at `WIDTH * i + i - j`. */
  private readonly matrix: Float64Array;

  constructor(nodes: number) {
    this.gradient = new Float64Array(3 * nodes);
    this.matrix = new Float64Array(3 * nodes * WIDTH);
  }

  clear(): void {
    this.gradient.fill(0);
    this.matrix.fill(0);
  }

  /** Adds `weight * residual² / 2`, given the residual's slope in the coordinates of `nodes` nodes from `first`. */
  addResidual(first: number, nodes: number, slope: Float64Array, residual: number, weight: number): void {
    const { matrix, gradient } = this;
    for (let i = 0, row = 3 * first; i < 3 * nodes; i++, row++) {
      const weighted = weight * slope[i];
      gradient[row] += weighted * residual;
      for (let j = 0; j <= i; j++) matrix[WIDTH * row + i - j] += weighted * slope[j];
    }
  }

  /** Adds a stiffness, alike in every direction, between a node and the one `back` places before it. */
  addStiffness(node: number, back: number, stiffness: number): void {
    for (let row = 3 * node; row < 3 * node + 3; row++) this.matrix[WIDTH * row + 3 * back] += stiffness;
  }

  /** Holds a node where it is. */
  pin(node: number): void {
    const { matrix, gradient } = this;
    for (let row = 3 * node; row < 3 * node + 3; row++) {
      matrix.fill(0, WIDTH * row, WIDTH * (row + 1));
      for (let below = 1; below < WIDTH && row + below < gradient.length; below++) {
        matrix[WIDTH * (row + below) + below] = 0;
      }
      matrix[WIDTH * row] = 1;
      gradient[row] = 0;
    }
  }

  /** Finds the step that cancels the gradient, by Cholesky's method. It spends the matrix. */
  solve(step: Float64Array): void {
    const { matrix, gradient } = this;
    for (let i = 0; i < step.length; i++) {
      const first = Math.max(0, i - WIDTH + 1);
      const row = WIDTH * i + i;
      let rest = -gradient[i];
      for (let j = first; j <= i; j++) {
        let sum = matrix[row - j];
        for (let k = first; k < j; k++) sum -= matrix[row - k] * matrix[WIDTH * j + j - k];
        matrix[row - j] = j < i ? sum / matrix[WIDTH * j] : Math.sqrt(sum);
        if (j < i) rest -= matrix[row - j] * step[j];
      }
      step[i] = rest / matrix[WIDTH * i];
    }
    for (let i = step.length - 1; i >= 0; i--) {
      step[i] /= matrix[WIDTH * i];
      for (let j = Math.max(0, i - WIDTH + 1); j < i; j++) step[j] -= matrix[WIDTH * i + i - j] * step[i];
    }
  }
}
