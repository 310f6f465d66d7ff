import type { Budget, Random } from "@karakuri/runtime";
import { Lbfgs } from "./lbfgs.ts";
import type { Norm, Objective, Vector } from "./objective.ts";
import { TURN } from "./tones.ts";

/** A norm, and how far to descend in it. */
export interface Stage extends Norm {
  maxSteps: number;
  /** The descent ends when `STEPS_PER_CHECK` steps gain less than this. */
  tolerance: number;
}

const STEPS_PER_CHECK = 10;
/** An anneal ends with this share of the energy that it began with. */
const FINAL_ENERGY = 0.2;
/** The leapfrog step, in units of 1 / sqrt(curvature), is this over the squarings: sharper norms blow up sooner. */
const TIME_STEP = 1;

/** One set of phases, and the ways to move it on the objective. */
export class Candidate {
  private readonly objective: Objective;
  private readonly budget: Budget;
  private readonly random: Random;
  private readonly position: Vector;
  private readonly velocity: Vector;
  private readonly force: Vector;
  private readonly inverseMass: Vector;
  private readonly lbfgs: Lbfgs;

  constructor(objective: Objective, budget: Budget, random: Random) {
    this.objective = objective;
    this.budget = budget;
    this.random = random;
    this.position = objective.vector();
    this.velocity = objective.vector();
    this.force = objective.vector();
    this.inverseMass = objective.vector();
    this.lbfgs = new Lbfgs(objective, this.position);
  }

  phases(): Float32Array {
    return this.objective.view(this.position).slice();
  }

  moveTo(phases: ArrayLike<number>): void {
    this.objective.view(this.position).set(phases);
  }

  /** Draws each phase anew with the given chance. */
  redraw(chance: number): void {
    const phases = this.objective.view(this.position);
    for (let i = 0; i < phases.length; i++) {
      if (this.random.float() < chance) phases[i] = TURN * this.random.float();
    }
  }

  addNoise(radians: number): void {
    const phases = this.objective.view(this.position);
    for (let i = 0; i < phases.length; i++) phases[i] += radians * this.random.gaussian();
  }

  /** Goes downhill and returns the value reached. It takes a few steps even when the budget is spent. */
  descend(stage: Stage): number {
    const { lbfgs } = this;
    this.objective.setNorm(stage);
    lbfgs.restart();
    let checked = lbfgs.value;
    for (let steps = 1; steps <= stage.maxSteps && lbfgs.step(); steps++) {
      if (steps % STEPS_PER_CHECK !== 0) continue;
      if (checked - lbfgs.value < stage.tolerance || this.budget.exhausted) break;
      checked = lbfgs.value;
    }
    return lbfgs.value;
  }

  /**
   * Annealing by damped molecular dynamics: random velocities, slowed by friction. Unlike noise, this crosses the low ridges
   * first, and changes every part of a long spectrum at once.
   */
  anneal(norm: Norm, energy: number, steps: number): void {
    const { objective, position, velocity, force, inverseMass } = this;
    objective.setNorm(norm);
    objective.evaluate(position, force);
    objective.copy(inverseMass, objective.preconditioner);
    this.drawVelocities(energy);
    const friction = Math.exp(Math.log(FINAL_ENERGY) / steps);
    const timeStep = TIME_STEP / norm.squarings;
    for (let step = 1; step <= steps; step++) {
      objective.multiply(force, force, inverseMass);
      objective.combine(velocity, friction, velocity, -timeStep, force);
      objective.combine(position, 1, position, timeStep, velocity);
      objective.evaluate(position, force);
      if (step % STEPS_PER_CHECK === 0 && this.budget.exhausted) break;
    }
    // Faint tones spin through many turns, which would cost their floats precision.
    this.moveTo(this.phases().map((phase) => phase % TURN));
  }

  private drawVelocities(energy: number): void {
    const velocity = this.objective.view(this.velocity);
    const inverseMass = this.objective.view(this.inverseMass);
    for (let i = 0; i < velocity.length; i++) {
      velocity[i] = this.random.gaussian() * Math.sqrt((2 * energy * inverseMass[i]) / velocity.length);
    }
  }
}
