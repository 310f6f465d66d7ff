import { Random } from "@karakuri/runtime";
import { Annealer } from "./annealer.ts";
import { CoverSearch } from "./cover-search.ts";
import { Excavation, isBetter, type Plan } from "./excavation.ts";
import type { Model } from "./model.ts";
import { ANY, type Limits, Prover } from "./prover.ts";

/** Past this many targets no proof would end, so all the time goes to finding plans. */
const MAX_PROVABLE_TARGETS = 400;
/** Past these, the prover's tables alone would take seconds and hundreds of megabytes. */
const MAX_PROVABLE_MOVES = 6000;
const MAX_PROVABLE_CONTACTS = 500_000;

/** What a thread's search is to do next. The amounts are steps of inner loops. */
export interface Round {
  best: Plan;
  searchWork: number;
  proofWork: number;
}

export interface Report {
  best: Plan;
  isProved: boolean;
}

export function isProvable({ targets, moves, movesAt }: Model): boolean {
  if (targets.length > MAX_PROVABLE_TARGETS || moves.length > MAX_PROVABLE_MOVES) return false;
  const contacts = targets.flat().reduce((sum, cell) => sum + movesAt[cell].length, 0);
  return contacts <= MAX_PROVABLE_CONTACTS;
}

/** One thread's searches, which keep their state from one round to the next. */
export class ThreadSearch {
  best: Plan;
  private readonly model: Model;
  private readonly random: Random;
  private readonly cover: CoverSearch;
  private annealer: Annealer | undefined;
  private prover: Prover | undefined;

  constructor(model: Model, seed: number, thread: number) {
    this.model = model;
    this.random = new Random(seed, thread);
    this.cover = new CoverSearch(model, this.random);
    const first = new Excavation(model, this.cover.sweep().moves);
    while (first.cost > model.budget) first.removeAt(first.hits.length - 1);
    this.best = first.toPlan();
  }

  work({ best, searchWork, proofWork }: Round): Report {
    if (isBetter(best, this.best)) this.best = best;
    if (this.model.moves.length === 0) return { best: this.best, isProved: true };
    // While targets are missed, the cover search may yet find them all, but that is the rarer case.
    const annealingWork = this.best.misses > 0 ? 0.75 * searchWork : 0;
    this.searchCover(searchWork - annealingWork);
    if (annealingWork > 0) this.anneal(annealingWork);
    const isProved = proofWork > 0 && this.prove(proofWork);
    return { best: this.best, isProved };
  }

  private searchCover(work: number): void {
    const { wall } = this.cover;
    for (const end = wall.work + work; wall.work < end; ) {
      this.cover.step(this.best.misses > 0 ? Infinity : this.best.price - 1);
      this.offer(wall);
    }
  }

  private anneal(work: number): void {
    this.annealer ??= new Annealer(this.model, this.random, this.best);
    const { wall } = this.annealer;
    for (const end = wall.work + work; wall.work < end; ) {
      this.annealer.step();
      this.offer(wall);
    }
  }

  private offer(wall: Excavation): void {
    if (wall.cost <= this.model.budget && isBetter(wall, this.best)) this.best = wall.toPlan();
  }

  private prove(work: number): boolean {
    this.prover ??= new Prover(this.model);
    for (const limits of this.waysToBeatBest()) {
      const answer = this.prover.decide(limits, work);
      if (answer === "impossible") continue;
      if (answer !== "open") this.offer(new Excavation(this.model, answer));
      return false;
    }
    return true;
  }

  /** A better plan misses fewer targets, or misses no more and has a lower price. */
  private waysToBeatBest(): Limits[] {
    const { misses, price } = this.best;
    const { budget, moves } = this.model;
    // Where price is cost, one limit serves for both, and the memo is shared.
    const isPriceCost = moves.every((move) => move.price === move.cost);
    const cost = isPriceCost ? ANY : Math.min(budget, ANY);
    const ways: Limits[] = [];
    if (misses > 0) ways.push({ price: isPriceCost ? Math.min(budget, ANY) : ANY, cost, misses: misses - 1 });
    if (price > 0) ways.push({ price: price - 1, cost, misses });
    return ways;
  }
}
