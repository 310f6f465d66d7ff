import type { Model, Move } from "./model.ts";

/** Economising comes after the time limit, so it gets about a tenth of a second. */
const MAX_ECONOMISING_WORK = 10e6;

export interface Standing {
  /** Targets not found. */
  misses: number;
  price: number;
  cost: number;
}

export interface Plan extends Standing {
  /** The ids of its moves. */
  moves: number[];
}

export function isBetter(a: Standing, b: Standing): boolean {
  return (a.misses - b.misses || a.price - b.price || a.cost - b.cost) < 0;
}

/** A wall under a set of hits that can grow and shrink. */
export class Excavation implements Standing {
  readonly hits: Move[] = [];
  /** How far each cell is from open; negative once it is dug deeper than it need be. */
  readonly left: Int32Array;
  /** The open cells of each target. */
  readonly openCells: Int32Array;
  misses: number;
  price = 0;
  cost = 0;
  /** Steps of inner loops, for the budget. */
  work = 0;
  private readonly targetsAt: number[][];

  constructor(model: Model, moves: number[] = []) {
    this.left = model.needs.slice();
    this.openCells = new Int32Array(model.targets.length);
    this.misses = model.targets.length;
    this.targetsAt = model.targetsAt;
    for (const id of moves) this.add(model.moves[id]);
  }

  add(move: Move): void {
    this.hits.push(move);
    this.dig(move, 1);
  }

  /** The last hit takes the removed one's place. */
  removeAt(index: number): Move {
    const { hits } = this;
    const move = hits[index];
    hits[index] = hits[hits.length - 1];
    hits.pop();
    this.dig(move, -1);
    return move;
  }

  toPlan(): Plan {
    const { misses, price, cost, hits } = this;
    this.work += hits.length;
    return { misses, price, cost, moves: hits.map((move) => move.id) };
  }

  private dig({ cells, amounts, price, cost }: Move, sign: 1 | -1): void {
    const { left, openCells } = this;
    const turningPoint = sign > 0 ? 1 : 0;
    this.price += sign * price;
    this.cost += sign * cost;
    this.work += cells.length;
    for (let i = 0; i < cells.length; i++) {
      const cell = cells[i];
      const wasOpen = left[cell] <= 0;
      left[cell] -= sign * amounts[i];
      if (left[cell] <= 0 === wasOpen) continue;
      const targets = this.targetsAt[cell];
      this.work += targets.length;
      for (let j = 0; j < targets.length; j++) {
        openCells[targets[j]] += sign;
        if (openCells[targets[j]] === turningPoint) this.misses -= sign;
      }
    }
  }
}

/** Swaps each hit for a cheaper one nearby, where that finds as much. A plan of few hits may have some. */
export function economised(model: Model, plan: Plan): Plan {
  const wall = new Excavation(model, plan.moves);
  const workLimit = wall.work + MAX_ECONOMISING_WORK;
  for (let i = wall.hits.length - 1; i >= 0 && wall.work < workLimit; i--) {
    const old = wall.removeAt(i);
    const suffices = (move: Move): boolean => {
      wall.add(move);
      const isEnough = wall.misses <= plan.misses;
      wall.removeAt(wall.hits.length - 1);
      return isEnough;
    };
    const cheaper = old.cells.flatMap((cell) => model.movesAt[cell]).filter((move) => move.cost < old.cost);
    wall.add([...new Set(cheaper)].sort((a, b) => a.cost - b.cost).find(suffices) ?? old);
  }
  return wall.toPlan();
}
