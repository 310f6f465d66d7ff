import type { Random } from "@karakuri/runtime";
import { Excavation, type Plan } from "./excavation.ts";
import type { Model, Move } from "./model.ts";

/** A move that was just made or undone stays so for up to this many steps. */
const MAX_TENURE = 3;

/**
 * Seeks ever cheaper plans that find every target, by local search with weights. It holds the price below the
 * best so far, and trades its least useful hit for one that helps a missed target. Missed targets gain weight,
 * which drives it out of local optima with no temperature to tune.
 *
 * A target counts by its gap, the depth that its most nearly open cell has left, so that the first of the
 * several hits that rock takes is seen to help.
 */
export class CoverSearch {
  readonly wall: Excavation;
  private readonly model: Model;
  private readonly random: Random;
  private readonly gaps: Int32Array;
  private readonly weights: Float64Array;
  /** Holds every missed target, and perhaps some that were found since the last step. */
  private readonly missed = new Set<number>();
  /** For each move in the plan, what its removal would lose, or NaN if a hit nearby has changed that. */
  private readonly losses: Float64Array;
  private readonly changedAt: Float64Array;
  /** The call of `bestMoveFor` that last weighed each move, since most hits strike several cells of a target. */
  private readonly weighedAt: Float64Array;
  private choices = 0;
  /** Scratch for `gainOf` and `lossOf`, whose entries count where `seenAt` is the current `visit`. */
  private readonly trialGaps: Int32Array;
  private readonly seenAt: Float64Array;
  private visit = 0;
  private steps = 0;

  constructor(model: Model, random: Random) {
    this.model = model;
    this.random = random;
    this.wall = new Excavation(model);
    this.gaps = Int32Array.from(model.targets, (_, target) => this.gapOf(target));
    this.weights = new Float64Array(model.targets.length).fill(1);
    this.losses = new Float64Array(model.moves.length).fill(Number.NaN);
    this.changedAt = new Float64Array(model.moves.length).fill(-Infinity);
    this.weighedAt = new Float64Array(model.moves.length);
    this.trialGaps = new Int32Array(model.targets.length);
    this.seenAt = new Float64Array(model.targets.length);
  }

  /** Finds every target in one greedy sweep. Call it once, before `step`. */
  sweep(): Plan {
    for (let target = 0; target < this.gaps.length; target++) {
      while (this.gaps[target] > 0) {
        const move = this.bestMoveFor(target, Infinity);
        this.wall.add(move);
        this.updateGaps(move);
      }
    }
    return this.wall.toPlan();
  }

  /** Makes one trade, and ends with the price at most `maxPrice` and the cost within the budget. */
  step(maxPrice: number): void {
    const { wall, random } = this;
    const frozenSince = ++this.steps - 1 - random.below(MAX_TENURE);
    const missed = this.weighMissed();
    if (missed.length > 0) {
      const move = this.bestMoveFor(missed[random.below(missed.length)], frozenSince);
      wall.add(move);
      this.noteChange(move);
    }
    while (wall.hits.length > 0 && (wall.price > maxPrice || wall.cost > this.model.budget))
      this.noteChange(wall.removeAt(this.leastUsefulHit(frozenSince)));
  }

  private weighMissed(): number[] {
    for (const target of this.missed) {
      if (this.gaps[target] === 0) this.missed.delete(target);
      else this.weights[target]++;
    }
    this.wall.work += this.missed.size;
    return [...this.missed];
  }

  /** Ties go to the move left alone longest. A frozen move is taken only if there is no other. */
  private bestMoveFor(target: number, frozenSince: number): Move {
    const { changedAt, weighedAt } = this;
    const choice = ++this.choices;
    const cells = this.model.targets[target];
    let best = this.model.movesAt[cells[0]][0];
    let bestGain = -1;
    for (const cell of cells) {
      if (this.wall.left[cell] > this.gaps[target]) continue;
      for (const move of this.model.movesAt[cell]) {
        if (weighedAt[move.id] === choice) continue;
        weighedAt[move.id] = choice;
        const gain = changedAt[move.id] >= frozenSince ? 0 : this.gainOf(move) / move.price;
        if (gain < bestGain || (gain === bestGain && changedAt[move.id] >= changedAt[best.id])) continue;
        best = move;
        bestGain = gain;
      }
    }
    return best;
  }

  private leastUsefulHit(frozenSince: number): number {
    const { losses, changedAt } = this;
    const { hits } = this.wall;
    let best = 0;
    let bestLoss = Infinity;
    for (let i = 0; i < hits.length; i++) {
      const { id } = hits[i];
      if (changedAt[id] >= frozenSince) continue;
      if (Number.isNaN(losses[id])) losses[id] = this.lossOf(hits[i]) / hits[i].price;
      if (losses[id] > bestLoss || (losses[id] === bestLoss && changedAt[id] >= changedAt[hits[best].id]))
        continue;
      best = i;
      bestLoss = losses[id];
    }
    return best;
  }

  private gainOf({ cells, amounts }: Move): number {
    const { gaps, trialGaps, seenAt, weights, wall } = this;
    const visit = ++this.visit;
    let gain = 0;
    for (let i = 0; i < cells.length; i++) {
      if (wall.left[cells[i]] <= 0) continue;
      const gap = Math.max(0, wall.left[cells[i]] - amounts[i]);
      const targets = this.model.targetsAt[cells[i]];
      wall.work += targets.length;
      for (let j = 0; j < targets.length; j++) {
        const target = targets[j];
        if (gap >= gaps[target]) continue;
        const before = seenAt[target] === visit ? trialGaps[target] : gaps[target];
        if (gap >= before) continue;
        gain += weights[target] * (before - gap);
        trialGaps[target] = gap;
        seenAt[target] = visit;
      }
    }
    return gain;
  }

  private lossOf({ cells, amounts }: Move): number {
    const { gaps, seenAt, weights, wall } = this;
    const visit = ++this.visit;
    let loss = 0;
    for (let i = 0; i < cells.length; i++) wall.left[cells[i]] += amounts[i];
    for (let i = 0; i < cells.length; i++) {
      if (wall.left[cells[i]] <= 0) continue;
      const before = wall.left[cells[i]] - amounts[i];
      const targets = this.model.targetsAt[cells[i]];
      wall.work += targets.length;
      for (let j = 0; j < targets.length; j++) {
        const target = targets[j];
        if (before > gaps[target] || seenAt[target] === visit) continue;
        seenAt[target] = visit;
        loss += weights[target] * (this.gapOf(target) - gaps[target]);
      }
    }
    for (let i = 0; i < cells.length; i++) wall.left[cells[i]] -= amounts[i];
    return loss;
  }

  private gapOf(target: number): number {
    const cells = this.model.targets[target];
    const { left } = this.wall;
    let gap = left[cells[0]];
    for (let i = 1; i < cells.length; i++) gap = Math.min(gap, left[cells[i]]);
    this.wall.work += cells.length;
    return Math.max(0, gap);
  }

  private updateGaps({ cells }: Move): void {
    const visit = ++this.visit;
    for (const cell of cells) {
      for (const target of this.model.targetsAt[cell]) {
        if (this.seenAt[target] === visit) continue;
        this.seenAt[target] = visit;
        this.gaps[target] = this.gapOf(target);
        if (this.gaps[target] > 0) this.missed.add(target);
      }
    }
  }

  private noteChange(move: Move): void {
    const { reach } = this.model;
    this.changedAt[move.id] = this.steps;
    this.updateGaps(move);
    for (const { id, hit } of this.wall.hits) {
      if (Math.abs(hit.x - move.hit.x) <= reach && Math.abs(hit.y - move.hit.y) <= reach)
        this.losses[id] = Number.NaN;
    }
    this.wall.work += this.wall.hits.length;
  }
}
