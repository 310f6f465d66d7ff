import { Random } from "@karakuri/runtime";
import { MAX_DEPTH } from "../puzzle.ts";
import type { Model, Move } from "./model.ts";

const DEPTHS = MAX_DEPTH + 1;

/**
 * What is left to do in an exhaustive search, with undo. A cell whose targets are all settled is set to 0, so
 * that walls which differ only where it no longer matters have the same hash.
 */
export class Front {
  readonly needs: Uint8Array;
  /** Two halves of a hash of `needs`. */
  hashA = 0;
  hashB = 0;
  /** The number of targets not settled. */
  pending: number;
  private readonly model: Model;
  private readonly settled: Uint8Array;
  private readonly pendingAt: Int32Array;
  private readonly keys: Int32Array;
  /** Changes to undo: `cell * DEPTHS + need` for a cell, and `~target` for a target. */
  private readonly trail: Int32Array;
  private changes = 0;

  constructor(model: Model) {
    const random = new Random(0);
    this.model = model;
    this.pending = model.targets.length;
    this.needs = Uint8Array.from(model.needs);
    this.settled = new Uint8Array(model.targets.length);
    this.pendingAt = Int32Array.from(model.targetsAt, (targets) => targets.length);
    this.keys = Int32Array.from({ length: 2 * DEPTHS * model.needs.length }, () => random.bits());
    this.trail = new Int32Array(DEPTHS * model.needs.length + model.targets.length);
  }

  /** A point that `undo` can return to. */
  get mark(): number {
    return this.changes;
  }

  /** The first target from this one on that is not settled. There must be one. */
  nextPending(from: number): number {
    let target = from;
    while (this.settled[target]) target++;
    return target;
  }

  hit({ cells, amounts }: Move): void {
    for (let i = 0; i < cells.length; i++) {
      const cell = cells[i];
      const need = this.needs[cell];
      if (need === 0) continue;
      if (need > amounts[i]) this.lower(cell, need - amounts[i]);
      else for (const target of this.model.targetsAt[cell]) if (!this.settled[target]) this.settle(target);
    }
  }

  /** Takes a target off the list, found or not. */
  settle(target: number): void {
    this.settled[target] = 1;
    this.pending--;
    this.trail[this.changes++] = ~target;
    for (const cell of this.model.targets[target]) if (--this.pendingAt[cell] === 0) this.lower(cell, 0);
  }

  undo(mark: number): void {
    while (this.changes > mark) {
      const change = this.trail[--this.changes];
      if (change >= 0) this.set((change / DEPTHS) | 0, change % DEPTHS);
      else {
        this.settled[~change] = 0;
        this.pending++;
        for (const cell of this.model.targets[~change]) this.pendingAt[cell]++;
      }
    }
  }

  private lower(cell: number, need: number): void {
    this.trail[this.changes++] = cell * DEPTHS + this.needs[cell];
    this.set(cell, need);
  }

  private set(cell: number, need: number): void {
    const from = 2 * (cell * DEPTHS + this.needs[cell]);
    const to = 2 * (cell * DEPTHS + need);
    this.hashA ^= this.keys[from] ^ this.keys[to];
    this.hashB ^= this.keys[from + 1] ^ this.keys[to + 1];
    this.needs[cell] = need;
  }
}
