import type { Budget, Random } from "@karakuri/runtime";
import { Descent } from "./descent.ts";
import type { Landscape, Stage, Vector } from "./landscape.ts";
import { TURN } from "./tones.ts";

/** A stage, and how far to descend in it. */
export interface Leg extends Stage {
  maxSteps: number;
  /** The descent ends when `STEPS_PER_CHECK` steps gain less than this. */
  tolerance: number;
}

const STEPS_PER_CHECK = 10;
/** An anneal ends with this share of the energy that it began with. */
const FINAL_ENERGY = 0.2;
/** The leapfrog step, in units of 1 / sqrt(curvature), is this over the squarings: sharper norms blow up sooner. */
const TIME_STEP = 1;

/** One set of phases, and the ways to move it over a landscape. */
export class Walker {
  private readonly landscape: Landscape;
  private readonly budget: Budget;
  private readonly random: Random;
  private readonly position: Vector;
  private readonly velocity: Vector;
  private readonly force: Vector;
  private readonly inverseMass: Vector;
  private readonly descent: Descent;

  constructor(landscape: Landscape, budget: Budget, random: Random) {
    this.landscape = landscape;
    this.budget = budget;
    this.random = random;
    this.position = landscape.vector();
    this.velocity = landscape.vector();
    this.force = landscape.vector();
    this.inverseMass = landscape.vector();
    this.descent = new Descent(landscape, this.position);
  }

  phases(): Float32Array {
    return this.landscape.view(this.position).slice();
  }

  moveTo(phases: ArrayLike<number>): void {
    this.landscape.view(this.position).set(phases);
  }

  /** Draws each phase anew with the given chance. */
  redraw(chance: number): void {
    const phases = this.landscape.view(this.position);
    for (let i = 0; i < phases.length; i++) {
      if (this.random.float() < chance) phases[i] = TURN * this.random.float();
    }
  }

  jolt(radians: number): void {
    const phases = this.landscape.view(this.position);
    for (let i = 0; i < phases.length; i++) phases[i] += radians * this.random.gaussian();
  }

  /** Goes downhill and returns the value reached. It takes a few steps even when the budget is spent. */
  descend(leg: Leg): number {
    const { descent } = this;
    this.landscape.enter(leg);
    descent.restart();
    let checked = descent.value;
    for (let steps = 1; steps <= leg.maxSteps && descent.step(); steps++) {
      if (steps % STEPS_PER_CHECK !== 0) continue;
      if (checked - descent.value < leg.tolerance || this.budget.exhausted) break;
      checked = descent.value;
    }
    return descent.value;
  }

  /**
   * Throws the phases like a ball and lets friction slow them. Unlike a jolt, this crosses the low ridges
   * first, and reworks every part of a long spectrum at once.
   */
  anneal(stage: Stage, energy: number, steps: number): void {
    const { landscape, position, velocity, force, inverseMass } = this;
    landscape.enter(stage);
    landscape.evaluate(position, force);
    landscape.copy(inverseMass, landscape.mobility);
    this.throwWith(energy);
    const friction = Math.exp(Math.log(FINAL_ENERGY) / steps);
    const timeStep = TIME_STEP / stage.squarings;
    for (let step = 1; step <= steps; step++) {
      landscape.multiply(force, force, inverseMass);
      landscape.combine(velocity, friction, velocity, -timeStep, force);
      landscape.combine(position, 1, position, timeStep, velocity);
      landscape.evaluate(position, force);
      if (step % STEPS_PER_CHECK === 0 && this.budget.exhausted) break;
    }
    // Faint tones spin through many turns, which would cost their floats precision.
    this.moveTo(this.phases().map((phase) => phase % TURN));
  }

  private throwWith(energy: number): void {
    const velocity = this.landscape.view(this.velocity);
    const inverseMass = this.landscape.view(this.inverseMass);
    for (let i = 0; i < velocity.length; i++) {
      velocity[i] = this.random.gaussian() * Math.sqrt((2 * energy * inverseMass[i]) / velocity.length);
    }
  }
}
