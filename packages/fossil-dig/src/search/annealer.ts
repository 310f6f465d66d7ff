import type { Random } from "@karakuri/runtime";
import { Excavation, type Plan } from "./excavation.ts";
import type { Model } from "./model.ts";

/** Temperatures, as shares of the cheapest hit. */
const HOT = 0.3;
const COLD = 0.1;
/** The first cooling takes this many steps for each move there is, and each one after is longer. */
const STEPS_PER_MOVE = 100;
const LENGTHENING = 1.3;
/** How far the penalty can drift in one cooling, as a natural logarithm, and its bounds in cheapest hits. */
const PENALTY_DRIFT = 30;
const MIN_PENALTY = 0.01;
const MAX_PENALTY = 100;
/** The shares of steps that add a hit and that drop one. The rest replace one. */
const ADD_SHARE = 0.15;
const DROP_SHARE = 0.15;
const STEP_WORK = 20;

/**
 * Seeks the plan that misses fewest targets within the budget, by simulated annealing on
 * `cost + penalty × misses`. The penalty is steered so that the cost hovers at the budget.
 */
export class Annealer {
  readonly wall: Excavation;
  private readonly model: Model;
  private readonly random: Random;
  private readonly unit: number;
  private penalty = 1;
  private temperature = HOT;
  private length: number;
  private stepsLeft = 0;
  private cooling = 1;

  constructor(model: Model, random: Random, start: Plan) {
    this.model = model;
    this.random = random;
    this.wall = new Excavation(model, start.moves);
    this.unit = model.moves.reduce((least, move) => Math.min(least, move.cost), Infinity);
    this.length = STEPS_PER_MOVE * model.moves.length;
  }

  step(): void {
    const { wall, random } = this;
    this.cool();
    const drift = 1 + PENALTY_DRIFT / this.length;
    if (wall.cost > this.model.budget) this.penalty = Math.max(MIN_PENALTY, this.penalty / drift);
    else this.penalty = Math.min(MAX_PENALTY, this.penalty * drift);
    wall.work += STEP_WORK;

    const ceiling = this.energy() - this.temperature * Math.log(1 - random.float());
    const kind = wall.hits.length === 0 ? 0 : random.float();
    if (kind < ADD_SHARE) this.tryToOpen(ceiling);
    else this.tryToReplace(ceiling, kind < ADD_SHARE + DROP_SHARE);
  }

  private cool(): void {
    if (this.stepsLeft-- <= 0) {
      this.length *= LENGTHENING;
      this.stepsLeft = this.length;
      this.temperature = HOT;
      this.cooling = (COLD / HOT) ** (1 / this.length);
    }
    this.temperature *= this.cooling;
  }

  private energy(): number {
    return this.wall.cost / this.unit + this.penalty * this.wall.misses;
  }

  /** Hits a cell until it opens, since the first hit on rock finds nothing by itself. */
  private tryToOpen(ceiling: number): void {
    const { wall } = this;
    const cell = this.pick(this.pick(this.model.targets));
    const count = wall.hits.length;
    do wall.add(this.pick(this.model.movesAt[cell]));
    while (wall.left[cell] > 0);
    if (this.energy() <= ceiling) return;
    while (wall.hits.length > count) wall.removeAt(wall.hits.length - 1);
  }

  private tryToReplace(ceiling: number, withNothing: boolean): void {
    const { wall } = this;
    const old = wall.removeAt(this.random.below(wall.hits.length));
    if (!withNothing) wall.add(this.pick(this.model.movesAt[this.pick(old.cells)]));
    if (this.energy() <= ceiling) return;
    if (!withNothing) wall.removeAt(wall.hits.length - 1);
    wall.add(old);
  }

  private pick<T>(items: T[]): T {
    return items[this.random.below(items.length)];
  }
}
