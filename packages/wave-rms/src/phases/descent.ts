import type { Landscape, Vector } from "./landscape.ts";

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

/** L-BFGS (Nocedal, 1980), scaled by the landscape's mobility so that faint tones settle as fast as loud ones. */
export class Descent {
  value = 0;
  private readonly landscape: Landscape;
  private readonly phases: Vector;
  private readonly origin: Vector;
  private readonly direction: Vector;
  private gradient: Vector;
  private lastGradient: Vector;
  /** Newest first; only the first `known` hold anything. */
  private readonly corrections: Correction[];
  private known = 0;

  /** `phases` is moved in place. */
  constructor(landscape: Landscape, phases: Vector) {
    this.landscape = landscape;
    this.phases = phases;
    this.origin = landscape.vector();
    this.direction = landscape.vector();
    this.gradient = landscape.vector();
    this.lastGradient = landscape.vector();
    this.corrections = Array.from({ length: MEMORY }, () => ({
      move: landscape.vector(),
      gradientChange: landscape.vector(),
      curvature: 0,
      share: 0,
    }));
  }

  /** Call it whenever the phases or the stage have been changed from outside. */
  restart(): void {
    this.known = 0;
    this.value = this.landscape.evaluate(this.phases, this.gradient);
  }

  /** Takes one step downhill, or returns false at the bottom. */
  step(): boolean {
    const { landscape, phases, origin, direction } = this;
    this.aim();
    const slope = landscape.dot(direction, this.gradient);
    if (!(slope > 0)) return false;
    [this.gradient, this.lastGradient] = [this.lastGradient, this.gradient];
    landscape.copy(origin, phases);
    for (let tries = 0, length = 1; tries < MAX_BACKTRACKS; tries++) {
      landscape.combine(phases, 1, origin, -length, direction);
      const value = landscape.evaluate(phases, this.gradient);
      const gain = this.value - value;
      if (gain > SUFFICIENT_GAIN * length * slope) {
        this.value = value;
        this.learn();
        return true;
      }
      // The bottom of the parabola through what is known.
      length *= Math.max(0.1, (length * slope) / (2 * (length * slope - gain)));
    }
    landscape.copy(phases, origin);
    return false;
  }

  /** The two-loop recursion: sets `direction` to the inverse Hessian times the gradient. */
  private aim(): void {
    const { landscape, direction, corrections, known } = this;
    landscape.copy(direction, this.gradient);
    for (let i = 0; i < known; i++) {
      const correction = corrections[i];
      correction.share = landscape.dot(correction.move, direction) / correction.curvature;
      landscape.combine(direction, 1, direction, -correction.share, correction.gradientChange);
    }
    landscape.multiply(direction, direction, landscape.mobility);
    landscape.combine(direction, this.mobilityScale(), direction, 0, direction);
    for (let i = known - 1; i >= 0; i--) {
      const { move, gradientChange, curvature, share } = corrections[i];
      landscape.combine(
        direction,
        1,
        direction,
        share - landscape.dot(gradientChange, direction) / curvature,
        move,
      );
    }
  }

  private mobilityScale(): number {
    if (this.known === 0) return FIRST_STEP;
    const { landscape, origin: scratch } = this;
    const { gradientChange, curvature } = this.corrections[0];
    landscape.multiply(scratch, gradientChange, landscape.mobility);
    return curvature / landscape.dot(scratch, gradientChange);
  }

  private learn(): void {
    const { landscape, corrections } = this;
    const oldest = corrections[MEMORY - 1];
    landscape.combine(oldest.move, 1, this.phases, -1, this.origin);
    landscape.combine(oldest.gradientChange, 1, this.gradient, -1, this.lastGradient);
    oldest.curvature = landscape.dot(oldest.move, oldest.gradientChange);
    this.known = Math.min(this.known, MEMORY - 1);
    if (!(oldest.curvature > 0)) return;
    for (let i = MEMORY - 1; i > 0; i--) corrections[i] = corrections[i - 1];
    corrections[0] = oldest;
    this.known++;
  }
}
