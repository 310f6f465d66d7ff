import { withRoom } from "@karakuri/runtime";
import { STAY } from "../../maze.ts";
import type { Estimator } from "../estimators/estimator.ts";
import { flipBit, hasBit, scramble } from "./bits.ts";
import { type Board, MOVES } from "./board.ts";
import { KeyTable } from "./key-table.ts";

/** `child` starts four fields, one a direction: the situation it leads to plus one, or 0 while unknown. */
const Field = {
  cell: 0,
  dotsLeft: 1,
  estimate: 2,
  markers: 3,
  dotsHash: 4,
  plan: 5,
  deadEnds: 6,
  child: 7,
  count: 11,
} as const;
const WORK_PER_LOOKUP = 10;

/**
 * A cache of situations: Pac-Man's cell and the dots that are left, with their estimate and plan. Many states
 * of a beam share one, differing in their chasers or in their step, so each is estimated only once.
 */
export class Situations {
  private readonly board: Board;
  private readonly estimator: Estimator;
  /** The key is the dots, then the cell. */
  private readonly table: KeyTable;
  /** For each dot, its bit among the markers, or 0. */
  private readonly markerBits: Int32Array;
  /** The estimator's workspace, then every situation's plan. */
  private plans: Uint16Array;
  private plansEnd: number;
  private lookups = 0;

  /**
   * Situation 0 is the start.
   *
   * @param markers A few dots whose fate `markersEaten` tells.
   */
  constructor(board: Board, estimator: Estimator, markers: number[]) {
    this.board = board;
    this.estimator = estimator;
    this.table = new KeyTable(board.dotWords + 1, Field.count);
    this.markerBits = new Int32Array(board.dotCount);
    for (const [i, dot] of markers.entries()) this.markerBits[dot] = 1 << i;
    this.plans = new Uint16Array(estimator.maxPlanLength);
    this.plansEnd = this.plans.length;
    const { key } = this.table;
    for (let dot = 0; dot < board.dotCount; dot++) flipBit(key, dot);
    key[board.dotWords] = board.start;
    this.describe(this.table.intern(), board.dotCount, estimator.start(this.plans, board.start, key), 0);
    this.table.set(0, Field.deadEnds, board.deadEnds.length);
  }

  get size(): number {
    return this.table.size;
  }

  get work(): number {
    return this.lookups * (WORK_PER_LOOKUP + (this.board.dotWords >> 1));
  }

  cell(situation: number): number {
    return this.table.get(situation, Field.cell);
  }

  dotsLeft(situation: number): number {
    return this.table.get(situation, Field.dotsLeft);
  }

  /** How many dots are left at the tips of dead ends. */
  deadEndsLeft(situation: number): number {
    return this.table.get(situation, Field.deadEnds);
  }

  estimate(situation: number): number {
    return this.table.get(situation, Field.estimate);
  }

  /** Tells sets of dots apart, and unlike a situation's number never changes. */
  dotsHash(situation: number): number {
    return this.table.get(situation, Field.dotsHash);
  }

  markersEaten(situation: number): number {
    return this.table.get(situation, Field.markers);
  }

  after(situation: number, move: number): number {
    if (move === STAY) return situation;
    const known = this.table.get(situation, Field.child + move);
    if (known > 0) return known - 1;
    const child = this.lookUp(situation, move);
    this.table.set(situation, Field.child + move, child + 1);
    return child;
  }

  /** Forgets every situation but those listed, and renumbers the list. */
  retain(live: Int32Array): void {
    const { table, plans } = this;
    const numbers = new Int32Array(table.size);
    for (const situation of live) numbers[situation] = 1;
    const kept = new Int32Array(live.length);
    let count = 0;
    for (let situation = 0; situation < numbers.length; situation++) {
      if (numbers[situation] === 0) continue;
      numbers[situation] = count;
      kept[count++] = situation;
    }
    for (let i = 0; i < live.length; i++) live[i] = numbers[live[i]];
    table.retain(kept.subarray(0, count));
    this.plansEnd = this.estimator.maxPlanLength;
    for (let situation = 0; situation < count; situation++) {
      for (let move = 0; move < STAY; move++) table.set(situation, Field.child + move, 0);
      const offset = table.get(situation, Field.plan);
      this.storePlan(situation, offset, plans[offset]);
    }
  }

  private lookUp(parent: number, move: number): number {
    const { board, table, plans } = this;
    const from = this.cell(parent);
    const to = board.neighbours[from * MOVES + move];
    this.lookups++;
    table.load(parent);
    const ate = to < board.dotCount && hasBit(table.key, to);
    if (ate) flipBit(table.key, to);
    table.key[board.dotWords] = to;
    const known = table.size;
    const child = table.intern();
    if (child < known) return child;
    const offset = table.get(parent, Field.plan);
    plans.copyWithin(0, offset, offset + plans[offset]);
    const estimate = this.estimator.step(plans, from, to, ate, table.key);
    const markers = this.markersEaten(parent) | (ate ? this.markerBits[to] : 0);
    this.describe(child, this.dotsLeft(parent) - Number(ate), estimate, markers);
    table.set(child, Field.dotsHash, this.dotsHash(parent) ^ (ate ? scramble(to) : 0));
    table.set(child, Field.deadEnds, this.deadEndsLeft(parent) - Number(ate && board.degree[to] === 1));
    return child;
  }

  /** Fills in the situation that is in the table's key, whose plan is in the workspace. */
  private describe(situation: number, dotsLeft: number, estimate: number, markers: number): void {
    const { table } = this;
    table.set(situation, Field.cell, table.key[this.board.dotWords]);
    table.set(situation, Field.dotsLeft, dotsLeft);
    table.set(situation, Field.estimate, estimate);
    table.set(situation, Field.markers, markers);
    this.storePlan(situation, 0, this.plans[0]);
  }

  private storePlan(situation: number, offset: number, length: number): void {
    this.plans = withRoom(this.plans, this.plansEnd + length);
    this.plans.copyWithin(this.plansEnd, offset, offset + length);
    this.table.set(situation, Field.plan, this.plansEnd);
    this.plansEnd += length;
  }
}
