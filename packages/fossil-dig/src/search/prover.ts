import { MemoTable, mixBits } from "@karakuri/runtime";
import { Front } from "./front.ts";
import type { Model, Move } from "./model.ts";

/** Stands for no limit on price or cost. Taking from it leaves it as it is. */
export const ANY = 2 ** 30 - 1;

const MEMO_BYTES = 2 ** 28;
/** Each level of the search changes the front, so this bounds the stack. */
const MAX_CHANGES = 2500;
const NODE_WORK = 40;

/** The most that a plan may spend and miss. */
export interface Limits {
  price: number;
  cost: number;
  misses: number;
}

const less = (limit: number, spent: number): number => (limit === ANY ? ANY : limit - spent);

/**
 * Decides by exhaustive search whether any plan keeps within given limits. The first pending target is either
 * missed or struck by some hit, and the search branches on which. Where none may be missed, it first asks with
 * the target found for free, which most often fails already (Russian doll search). What it learns stays in a
 * memo, so a question that ran out of work can be asked again and goes on from where it was.
 */
export class Prover {
  /** Steps of inner loops, for the budget. */
  work = 0;
  private readonly front: Front;
  /** For a position: the most slack known to fail, and the least known to do. */
  private readonly memo = new MemoTable(MEMO_BYTES);
  private readonly movesNear: Move[][];
  private readonly amountsOf: Uint8Array[];
  /** The most targets that a unit of price can find. */
  private readonly bestYield: number;
  /** The least price that finds the targets from each one on, in the untouched wall. Known from `pricedFrom` on. */
  private readonly tailPrices: Int32Array;
  private pricedFrom: number;
  private workLimit = 0;
  private gaveUp = false;

  constructor(model: Model) {
    this.front = new Front(model);
    this.pricedFrom = model.targets.length;
    this.tailPrices = new Int32Array(model.targets.length + 1).fill(ANY, 0, -1);
    this.bestYield = model.moves.reduce(
      (best, { cells, price }) =>
        Math.max(best, new Set(cells.flatMap((cell) => model.targetsAt[cell])).size / price),
      0,
    );
    this.amountsOf = model.moves.map(({ cells, amounts }) => {
      const byCell = new Uint8Array(model.needs.length);
      for (const [i, cell] of cells.entries()) byCell[cell] = amounts[i];
      return byCell;
    });
    // A hit that is outdone once the earlier targets are settled stays so, whatever else has been dug.
    this.movesNear = model.targets.map((cells, target) => {
      const moves = this.undominated([...new Set(cells.flatMap((cell) => model.movesAt[cell]))], true);
      this.front.settle(target);
      return moves;
    });
    this.front.undo(0);
  }

  /** The moves of a plan within the limits, `impossible` if there is none, or `open` if the work ran out. */
  decide({ price, cost, misses }: Limits, work: number): number[] | "impossible" | "open" {
    this.workLimit = this.work + work;
    this.gaveUp = false;
    if (misses === 0 && cost === ANY) this.priceTails(price);
    const plan: number[] = [];
    if (this.allows(0, price, cost, misses, plan)) return plan;
    return this.gaveUp ? "open" : "impossible";
  }

  /** Works back from the last target, until the tail is known to be dearer than `maxPrice`. */
  private priceTails(maxPrice: number): void {
    const { front, tailPrices } = this;
    while (this.pricedFrom > 0 && tailPrices[this.pricedFrom] <= maxPrice) {
      const first = this.pricedFrom - 1;
      for (let target = 0; target < first; target++) front.settle(target);
      let price = tailPrices[first + 1];
      while (price <= maxPrice && !this.allows(first, price, ANY, 0) && !this.gaveUp) price++;
      front.undo(0);
      if (this.gaveUp || price > maxPrice) return;
      tailPrices[first] = price;
      this.pricedFrom = first;
    }
  }

  /** Whether the targets from `from` on can be settled. If so, the moves that do it go into `plan`. */
  private allows(from: number, price: number, cost: number, misses: number, plan?: number[]): boolean {
    const { front, memo } = this;
    if (front.pending <= misses) return true;
    if (front.pending - misses > Math.ceil(price * this.bestYield)) return false;
    const target = front.nextPending(from);
    // Hits so far can only have made the tail cheaper.
    if (!plan && cost === ANY && price >= this.tailPrices[target]) return true;
    this.work += NODE_WORK;
    this.gaveUp ||= this.work > this.workLimit || front.mark > MAX_CHANGES;
    if (this.gaveUp) return false;

    // One limit is the slack, of which more never hurts. The others are part of the key.
    const slack = misses > 0 ? misses : price;
    const keyA = mixBits(mixBits(front.hashA + target) + cost) + (misses > 0 ? mixBits(~price) : 0);
    const keyB = mixBits(mixBits(front.hashB + cost) + (misses > 0 ? ~price : 0)) + target * 2;
    const isKnown = memo.load(keyA | 0, keyB | 0);
    const fails = isKnown ? memo.first : -1;
    const suffices = isKnown ? memo.second : ANY + 1;
    if (slack <= fails) return false;
    if (slack >= suffices && !plan) return true;

    const isAllowed = this.branch(target, price, cost, misses, plan);
    if (isAllowed) memo.save(keyA | 0, keyB | 0, fails, Math.min(slack, suffices));
    else if (!this.gaveUp) memo.save(keyA | 0, keyB | 0, slack, suffices);
    return isAllowed;
  }

  private branch(target: number, price: number, cost: number, misses: number, plan?: number[]): boolean {
    const { front } = this;
    const { mark } = front;
    front.settle(target);
    const canMiss = misses > 0 && this.allows(target, price, cost, misses - 1, plan);
    const isHopeless = misses === 0 && !this.allows(target, price, cost, misses);
    front.undo(mark);
    if (canMiss || isHopeless) return canMiss;

    for (const move of this.undominated(this.movesNear[target], cost !== ANY)) {
      if (move.price > price || move.cost > cost) continue;
      front.hit(move);
      const isAllowed = this.allows(target, less(price, move.price), less(cost, move.cost), misses, plan);
      front.undo(mark);
      if (!isAllowed) continue;
      plan?.push(move.id);
      return true;
    }
    return false;
  }

  /** The moves, less those that another does the work of for no more. */
  private undominated(moves: Move[], countsCost: boolean): Move[] {
    const kept: Move[] = [];
    for (const move of moves) {
      this.work += 2 * kept.length;
      if (kept.some((other) => this.dominates(other, move, countsCost))) continue;
      let count = 0;
      for (const other of kept) if (!this.dominates(move, other, countsCost)) kept[count++] = other;
      kept[count++] = move;
      if (count < kept.length) kept.length = count;
    }
    return kept;
  }

  private dominates(strong: Move, weak: Move, countsCost: boolean): boolean {
    if (strong.price > weak.price || (countsCost && strong.cost > weak.cost)) return false;
    const { needs } = this.front;
    const { cells, amounts } = weak;
    const strongAmounts = this.amountsOf[strong.id];
    for (let i = cells.length - 1; i >= 0; i--)
      if (strongAmounts[cells[i]] < Math.min(amounts[i], needs[cells[i]])) return false;
    return true;
  }
}
