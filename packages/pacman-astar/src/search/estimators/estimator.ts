/**
 * Guesses how many steps the remaining dots will take, ignoring enemies. A good guess rests on a plan, which
 * is cheap to repair after one move though dear to make, so each situation inherits its parent's.
 *
 * A plan is a run of numbers at the start of `plan`; the first is the length of the run.
 */
export interface Estimator {
  readonly maxPlanLength: number;
  /** Work done so far, in units of about one cell visited. */
  readonly work: number;
  /** Writes a plan for Pac-Man at `cell` with every dot left, and gives its estimate. */
  start(plan: Uint16Array, cell: number, dots: Int32Array): number;
  /** Repairs a plan after a move to a neighbouring cell, and gives its estimate. `dots` is what is left now. */
  step(plan: Uint16Array, from: number, to: number, ate: boolean, dots: Int32Array): number;
}
