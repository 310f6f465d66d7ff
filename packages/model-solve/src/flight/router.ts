import { MAX_LEG, MAX_STRAIGHT } from "@karakuri/nanobot";
import FlatQueue from "flatqueue";
import type { Meter } from "../meter.ts";
import type { Lattice } from "../space/lattice.ts";
import { PARKED } from "./airspace.ts";
import { movesOver, movesToReach } from "./distance.ts";

export interface Move {
  step: number;
  via: number;
  to: number;
}

/** Where a bot should go. */
export interface Goal {
  /** A cell within reach of all the `cells`, or the only one of them. */
  centre: number;
  cells: readonly number[];
  /** The bot gains nothing by arriving before this step. */
  neededAt: number;
  /** Breaks ties between cells: more is better. */
  appeal?: Uint8Array;
}

/** The goal of standing on one cell, as soon as may be. */
export function goalAt(cell: number): Goal {
  return { centre: cell, cells: [cell], neededAt: 0 };
}

export interface Effort {
  /** How many nodes the search may cost. */
  patience: number;
  /** Which moves to try from each cell: all, a few straight ones, or those to a wide grid. Fewer see further. */
  grain: "fine" | "sparse" | "coarse";
}

const NEVER = PARKED;
/** An appeal is a byte, and a step earlier outweighs any. */
const APPEAL_RANGE = 256;

/** Each node is visited up to three times, with ever more work. */
const Stage = { finish: 0, towards: 1, everywhere: 2 } as const;
const STAGE_DELAY = [0, 0.6, 0.8];
/** Above 1, trades a rare extra move for a far smaller search. */
const GREED = 1.2;
const NEARNESS_WEIGHT = 0.01;
/** Nodes in one block of 4 × 4 × 4 cells see much the same, so each that is expanded delays the rest. */
const BLOCK_BITS = 2;
const CROWDING_DELAY = 1;
const MAX_HASH_BITS = 17;
/** 2³² over the golden ratio. */
const HASH_FACTOR = 0x9e3779b1;
const WORK_PER_NODE = 20;

/**
 * A* over whole moves, for the earliest arrival. A cell that is free stays free, so waiting never hurts and
 * the search needs no dimension for time.
 */
export class Router {
  /**
   * The latest node for each hash of a cell, to be believed only if `cells` agrees. So it is never cleared, and
   * a clash costs no more than a duplicate node. A small search uses a part that stays in the cache.
   */
  private readonly nodeAt = new Int32Array(1 << MAX_HASH_BITS);
  private hashShift = 0;
  private readonly queue = new FlatQueue<number>();
  private readonly crowding = new Map<number, number>();
  private readonly cells: number[] = [];
  private readonly vias: number[] = [];
  private readonly parents: number[] = [];
  private readonly arrivals: number[] = [];
  private readonly stages: number[] = [];
  private readonly crowds: number[] = [];
  private count = 0;
  private freeFrom: Int32Array = new Int32Array();
  private goal: Goal = { centre: 0, cells: [], neededAt: 0 };
  private readonly target = [0, 0, 0];
  private exact = false;
  private grain: Effort["grain"] = "fine";
  /** The best way found so far: a node, and the move that finishes from it. */
  private readonly best = { rating: 0, node: 0, step: 0, via: 0, to: 0 };

  constructor(private readonly lattice: Lattice) {}

  /** The moves of a bot that is free from `step`, or undefined if none is found. */
  route(
    freeFrom: Int32Array,
    from: number,
    step: number,
    goal: Goal,
    { patience, grain }: Effort,
    meter: Meter,
  ): Move[] | undefined {
    const { best, queue } = this;
    this.begin(freeFrom, goal);
    this.grain = grain;
    this.hashShift = Math.max(32 - MAX_HASH_BITS, Math.clz32(patience) - 2);
    this.addNode(from, from, -1, step);
    if (goal.cells.includes(from)) {
      best.rating = this.rate(step, from);
      if (step >= goal.neededAt) return [];
    }
    let visits = 0;
    for (; queue.length > 0 && this.count + visits < patience; visits++) {
      const bound = queue.peekValue() ?? 0;
      if (best.rating <= Math.max(bound, goal.neededAt) * APPEAL_RANGE && visits > 0) break;
      this.visit(queue.pop() ?? 0, bound);
    }
    meter.spend((this.count + 4 * visits) * WORK_PER_NODE);
    return best.rating === Infinity ? undefined : this.movesOfBest();
  }

  private begin(freeFrom: Int32Array, goal: Goal): void {
    const { lattice, target } = this;
    this.freeFrom = freeFrom;
    this.goal = goal;
    this.exact = goal.cells[0] === goal.centre;
    target[0] = lattice.x(goal.centre);
    target[1] = lattice.y(goal.centre);
    target[2] = lattice.z(goal.centre);
    this.count = 0;
    this.queue.clear();
    if (this.crowding.size > 0) this.crowding.clear();
    this.best.rating = Infinity;
    this.best.node = -1;
  }

  private rate(arrival: number, cell: number): number {
    return Math.max(arrival, this.goal.neededAt) * APPEAL_RANGE - (this.goal.appeal?.[cell] ?? 0);
  }

  private addNode(cell: number, via: number, parent: number, arrival: number): void {
    const hash = Math.imul(cell, HASH_FACTOR) >>> this.hashShift;
    const known = this.nodeAt[hash];
    if (known < this.count && this.cells[known] === cell && this.arrivals[known] <= arrival) return;
    const { lattice, target } = this;
    const node = this.count++;
    this.nodeAt[hash] = node;
    this.cells[node] = cell;
    this.vias[node] = via;
    this.parents[node] = parent;
    this.arrivals[node] = arrival;
    this.crowds[node] = 0;
    const dx = Math.abs(lattice.x(cell) - target[0]);
    const dy = Math.abs(lattice.y(cell) - target[1]);
    const dz = Math.abs(lattice.z(cell) - target[2]);
    const moves = this.exact ? movesOver(dx, dy, dz) : movesToReach(dx, dy, dz);
    this.stages[node] = moves <= 1 ? Stage.finish : Stage.towards;
    this.queue.push(node, arrival + GREED * Math.max(1, moves) + NEARNESS_WEIGHT * (dx + dy + dz));
  }

  private visit(node: number, key: number): void {
    const stage = this.stages[node];
    if (stage === Stage.finish) {
      for (const cell of this.goal.cells) this.tryFinish(node, cell);
    } else if (this.grain !== "fine") {
      if (this.grain === "coarse") this.expandCoarsely(node);
      else this.expandSparsely(node);
      return;
    } else {
      const delay = this.crowdingDelay(node, stage);
      if (delay > 0) {
        this.queue.push(node, key + delay);
        return;
      }
      this.expand(node, stage === Stage.everywhere);
    }
    if (stage === Stage.everywhere) return;
    this.stages[node] = stage + 1;
    this.queue.push(node, key + STAGE_DELAY[stage + 1]);
  }

  /** How much longer a node must wait for those of its block that were expanded since it last looked. */
  private crowdingDelay(node: number, stage: number): number {
    const { lattice } = this;
    const cell = this.cells[node];
    const [x, y, z] = [lattice.x(cell), lattice.y(cell), lattice.z(cell)];
    const block = lattice.cell(x >> BLOCK_BITS, y >> BLOCK_BITS, z >> BLOCK_BITS);
    const crowd = this.crowding.get(block) ?? 0;
    const newcomers = crowd - this.crowds[node];
    this.crowds[node] = crowd;
    if (stage === Stage.everywhere) return 0;
    if (newcomers === 0) this.crowding.set(block, crowd + 1);
    return newcomers * CROWDING_DELAY;
  }

  private tryFinish(node: number, to: number): void {
    const { lattice } = this;
    const from = this.cells[node];
    const dx = lattice.x(to) - lattice.x(from);
    const dy = lattice.y(to) - lattice.y(from);
    const dz = lattice.z(to) - lattice.z(from);
    const axes = Number(dx !== 0) + Number(dy !== 0) + Number(dz !== 0);
    const longest = Math.max(Math.abs(dx), Math.abs(dy), Math.abs(dz));
    if (axes === 1 && longest <= MAX_STRAIGHT) this.tryMove(node, to, to);
    if (axes !== 2 || longest > MAX_LEG) return;
    const leg = dz !== 0 ? dz : dy * lattice.side;
    this.tryMove(node, from + leg, to);
    this.tryMove(node, to - leg, to);
  }

  private tryMove(node: number, via: number, to: number): void {
    const { best } = this;
    if (this.rate(this.arrivals[node] + 1, to) >= best.rating) return;
    const step = this.clearFrom(via, to, this.clearFrom(this.cells[node], via, this.arrivals[node]));
    if (step >= NEVER || this.rate(step + 1, to) >= best.rating) return;
    best.rating = this.rate(step + 1, to);
    best.node = node;
    best.step = step;
    best.via = via;
    best.to = to;
  }

  /** The first step, from `step` on, in which a straight leg is free. */
  clearFrom(from: number, to: number, step: number): number {
    const direction = this.lattice.direction(from, to);
    for (let cell = from; cell !== to && step < NEVER; ) {
      cell += direction;
      step = Math.max(step, this.freeFrom[cell]);
    }
    return step;
  }

  /** Adds the cells that one move leads to: in every direction, or only in those that do not lead away. */
  private expand(node: number, everywhere: boolean): void {
    const { freeFrom, lattice, target } = this;
    const from = this.cells[node];
    const ways = everywhere ? 0b111111 : waysTowards(lattice.point(from), target);
    for (let face = 0; face < 6; face++) {
      if (!(ways & (1 << face))) continue;
      const turns = ways & ~(0b11 << (face & ~1));
      let step = this.arrivals[node];
      for (let length = 1; length <= MAX_STRAIGHT; length++) {
        const cell = from + length * lattice.faces[face];
        step = Math.max(step, freeFrom[cell]);
        if (step >= NEVER) break;
        this.addNode(cell, cell, node, step + 1);
        if (length <= MAX_LEG) this.turn(node, cell, step, turns);
      }
    }
  }

  /** Adds, in each direction, the cells at round distances, before an obstacle, and in line with the target. */
  private expandSparsely(node: number): void {
    const { freeFrom, lattice, target } = this;
    const from = this.cells[node];
    const point = lattice.point(from);
    for (let face = 0; face < 6; face++) {
      const direction = lattice.faces[face];
      const inLine = (target[face >> 1] - point[face >> 1]) * Math.sign(direction);
      let step = this.arrivals[node];
      for (let length = 1, cell = from + direction; length <= MAX_STRAIGHT; length++, cell += direction) {
        step = Math.max(step, freeFrom[cell]);
        if (step >= NEVER) break;
        if (length % MAX_LEG === 0 || length === inLine || freeFrom[cell + direction] >= NEVER) {
          this.addNode(cell, cell, node, step + 1);
        }
      }
    }
  }

  /** Adds, in each direction, the next cell of a grid so wide that a search can cover all the space round a model. */
  private expandCoarsely(node: number): void {
    const { lattice, target } = this;
    const from = this.cells[node];
    const point = lattice.point(from);
    const pitch = this.isNearAnEnd(node) ? MAX_LEG : MAX_STRAIGHT;
    for (let face = 0; face < 6; face++) {
      const [axis, sign] = [face >> 1, face & 1 ? 1 : -1];
      let at = point[axis] + sign;
      while (at % pitch !== 0 && at !== target[axis] && at !== lattice.resolution - 1) at += sign;
      const cell = from + (at - point[axis]) * lattice.strides[axis];
      const step = this.clearFrom(from, cell, this.arrivals[node]);
      if (step < NEVER) this.addNode(cell, cell, node, step + 1);
    }
  }

  /** Whether a node is so near the start or the goal that the grid may be too wide to get out or in. */
  private isNearAnEnd(node: number): boolean {
    return [this.cells[0], this.goal.centre].some(
      (end) => Math.hypot(...this.lattice.offset(this.cells[node], end)) <= MAX_STRAIGHT,
    );
  }

  private turn(node: number, via: number, firstLegClear: number, ways: number): void {
    for (let face = 0; face < 6; face++) {
      if (!(ways & (1 << face))) continue;
      let step = firstLegClear;
      for (let length = 1; length <= MAX_LEG; length++) {
        const cell = via + length * this.lattice.faces[face];
        step = Math.max(step, this.freeFrom[cell]);
        if (step >= NEVER) break;
        this.addNode(cell, via, node, step + 1);
      }
    }
  }

  private movesOfBest(): Move[] {
    const { node: last, step, via, to } = this.best;
    if (last < 0) return [];
    const moves = [{ step, via, to }];
    for (let node = last; node > 0; node = this.parents[node]) {
      moves.push({ step: this.arrivals[node] - 1, via: this.vias[node], to: this.cells[node] });
    }
    return moves.reverse();
  }
}

/** A bit for each of the lattice's `faces` that does not point away from the target. */
function waysTowards(from: readonly number[], target: readonly number[]): number {
  let ways = 0;
  for (let axis = 0; axis < 3; axis++) {
    if (target[axis] <= from[axis]) ways |= 0b01 << (2 * axis);
    if (target[axis] >= from[axis]) ways |= 0b10 << (2 * axis);
  }
  return ways;
}
