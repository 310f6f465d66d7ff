import type { Objective, Vector } from "./objective.ts";

const MEMORY = 8;
/** Armijo's rule: a step must gain this share of what the slope promises. */
const SUFFICIENT_GAIN = 1e-4;
const MAX_BACKTRACKS = 6;
/** The estimate of curvature is low near a sharp peak, so the first step is short. */
const FIRST_STEP = 0.2;

interface Correction {
  move: Vector;
  gradientChange: Vector;
  curvature: number;
  share: number;
}

/** L-BFGS (Nocedal, 1980), scaled by the objective's preconditioner so that faint tones settle as fast as loud ones. */
export class Lbfgs {
  value = 0;
  private readonly objective: Objective;
  private readonly phases: Vector;
  private readonly origin: Vector;
  private readonly direction: Vector;
  private gradient: Vector;
  private lastGradient: Vector;
  /** Newest first; only the first `known` hold anything. */
  private readonly corrections: Correction[];
  private known = 0;

  /** `phases` is moved in place. */
  constructor(objective: Objective, phases: Vector) {
    this.objective = objective;
    this.phases = phases;
    this.origin = objective.vector();
    this.direction = objective.vector();
    this.gradient = objective.vector();
    this.lastGradient = objective.vector();
    this.corrections = Array.from({ length: MEMORY }, () => ({
      move: objective.vector(),
      gradientChange: objective.vector(),
      curvature: 0,
      share: 0,
    }));
  }

  /** Call it whenever the phases or the norm have been changed from outside. */
  restart(): void {
    this.known = 0;
    this.value = this.objective.evaluate(this.phases, this.gradient);
  }

  /** Takes one step downhill, or returns false at the bottom. */
  step(): boolean {
    const { objective, phases, origin, direction } = this;
    this.findDirection();
    const slope = objective.dot(direction, this.gradient);
    if (!(slope > 0)) return false;
    [this.gradient, this.lastGradient] = [this.lastGradient, this.gradient];
    objective.copy(origin, phases);
    for (let tries = 0, length = 1; tries < MAX_BACKTRACKS; tries++) {
      objective.combine(phases, 1, origin, -length, direction);
      const value = objective.evaluate(phases, this.gradient);
      const gain = this.value - value;
      if (gain > SUFFICIENT_GAIN * length * slope) {
        this.value = value;
        this.learn();
        return true;
      }
      // The bottom of the parabola through what is known.
      length *= Math.max(0.1, (length * slope) / (2 * (length * slope - gain)));
    }
    objective.copy(phases, origin);
    return false;
  }

  /** The two-loop recursion: sets `direction` to the inverse Hessian times the gradient. */
  private findDirection(): void {
    const { objective, direction, corrections, known } = this;
    objective.copy(direction, this.gradient);
    for (let i = 0; i < known; i++) {
      const correction = corrections[i];
      correction.share = objective.dot(correction.move, direction) / correction.curvature;
      objective.combine(direction, 1, direction, -correction.share, correction.gradientChange);
    }
    objective.multiply(direction, direction, objective.preconditioner);
    objective.combine(direction, this.initialScale(), direction, 0, direction);
    for (let i = known - 1; i >= 0; i--) {
      const { move, gradientChange, curvature, share } = corrections[i];
      objective.combine(
        direction,
        1,
        direction,
        share - objective.dot(gradientChange, direction) / curvature,
        move,
      );
    }
  }

  private initialScale(): number {
    if (this.known === 0) return FIRST_STEP;
    const { objective, origin: scratch } = this;
    const { gradientChange, curvature } = this.corrections[0];
    objective.multiply(scratch, gradientChange, objective.preconditioner);
    return curvature / objective.dot(scratch, gradientChange);
  }

  private learn(): void {
    const { objective, corrections } = this;
    const oldest = corrections[MEMORY - 1];
    objective.combine(oldest.move, 1, this.phases, -1, this.origin);
    objective.combine(oldest.gradientChange, 1, this.gradient, -1, this.lastGradient);
    oldest.curvature = objective.dot(oldest.move, oldest.gradientChange);
    this.known = Math.min(this.known, MEMORY - 1);
    if (!(oldest.curvature > 0)) return;
    for (let i = MEMORY - 1; i > 0; i--) corrections[i] = corrections[i - 1];
    corrections[0] = oldest;
    this.known++;
  }
}
