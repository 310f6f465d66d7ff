/** Conditional logistic regression by Newton's method: weights under which the right choice of a list is likely. */

export interface Choice {
  features: Float64Array;
  isRight: boolean;
}

const NEWTON_STEPS = 6;
const RIDGE = 0.5;
const NEGLIGIBLE = 1e-4;

function scoreOf({ features }: Choice, weights: Float64Array): number {
  let score = 0;
  for (let i = 0; i < weights.length; i++) score += weights[i] * features[i];
  return score;
}

export function isRight(choices: Choice[], weights: Float64Array): boolean {
  return choices.reduce((best, choice) => (scoreOf(choice, weights) > scoreOf(best, weights) ? choice : best))
    .isRight;
}

/** The probability of each choice, and the mean of their features under it. */
function expectation(choices: Choice[], weights: Float64Array): { chances: number[]; mean: Float64Array } {
  const scores = choices.map((choice) => scoreOf(choice, weights));
  const top = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - top));
  const total = odds.reduce((sum, value) => sum + value);
  const chances = odds.map((value) => value / total);
  const mean = new Float64Array(weights.length);
  choices.forEach(({ features }, k) => {
    for (let i = 0; i < mean.length; i++) mean[i] += chances[k] * features[i];
  });
  return { chances, mean };
}

/** Adds one list to a system of equations: the Hessian, with the gradient as its last column. */
function accumulate(system: Float64Array[], choices: Choice[], weights: Float64Array): void {
  const size = weights.length;
  const { chances, mean } = expectation(choices, weights);
  const wanted = expectation(
    choices.filter((choice) => choice.isRight),
    weights,
  ).mean;
  for (let i = 0; i < size; i++) system[i][size] += wanted[i] - mean[i];
  choices.forEach(({ features }, k) => {
    for (let i = 0; i < size; i++) {
      const spread = chances[k] * (features[i] - mean[i]);
      if (Math.abs(spread) < NEGLIGIBLE) continue;
      for (let j = 0, row = system[i]; j < size; j++) row[j] += spread * (features[j] - mean[j]);
    }
  });
}

/** Gauss-Jordan elimination. The Hessian is positive definite, so it needs no pivoting. */
function solve(system: Float64Array[]): number[] {
  system.forEach((pivot, i) => {
    for (const row of system) {
      const factor = row === pivot ? 0 : row[i] / pivot[i];
      for (let j = i; j < row.length; j++) row[j] -= factor * pivot[j];
    }
  });
  return system.map((row, i) => row[system.length] / row[i]);
}

/** The first feature must be a cost, which the search for weights starts from. */
export function fitSoftmax(lists: Choice[][]): Float64Array {
  const usable = lists.filter((choices) => choices.some((choice) => choice.isRight));
  const size = usable[0][0].features.length;
  const weights = new Float64Array(size);
  weights[0] = -1;
  for (let step = 0; step < NEWTON_STEPS; step++) {
    const system = Array.from(weights, (weight, i) => {
      const row = new Float64Array(size + 1);
      [row[i], row[size]] = [RIDGE, -RIDGE * weight];
      return row;
    });
    for (const choices of usable) accumulate(system, choices, weights);
    for (const [i, change] of solve(system).entries()) weights[i] += change;
  }
  return weights;
}
