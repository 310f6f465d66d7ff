import { MOVE_LETTERS } from "../../maze.ts";
import type { Route } from "../route.ts";
import { flipBit, hasBit } from "../state/bits.ts";
import { type Board, MOVES } from "../state/board.ts";
import { KeyTable } from "../state/key-table.ts";
import type { Threats } from "../state/threats.ts";
import { LowerBound } from "./lower-bound.ts";

/** The search gives up once its tables have grown past this. They grow by doubling. */
const MAX_BYTES = 200 * 2 ** 20;
const WORK_PER_STATE = 25;
const NONE = -1;

/** A situation's key is the dots that are left, then Pac-Man's cell. These are its values. */
const Situation = { dotsLeft: 0, steps: 1, fields: 2 } as const;
/** A state's key is its situation, the patrols' phase, then the chasers in ascending order. */
const FIRST_CHASER = 2;
/** `arrival` is the earliest step plus one, and negative once expanded; `trail` is `parent * MOVES + move`. */
const State = { arrival: 0, trail: 1, fields: 2 } as const;

/**
 * Exact search. It always expands a state with the highest ceiling on its score, so it proves the best score
 * whether or not the map can be cleared. Of two visits to one position only the earlier counts, which keeps
 * a long time limit from multiplying the states.
 */
export class AStar {
  /** No route scores more, unless the best one known does. */
  ceiling: number;
  private readonly board: Board;
  private readonly threats: Threats;
  private readonly lowerBound: LowerBound;
  private readonly situations: KeyTable;
  private readonly states: KeyTable;
  /** The states that wait, by their ceiling. */
  private readonly open: number[][];
  /** How many states have been taken from the front of the current list. */
  private taken = 0;
  private best: Route;
  private visits = 0;

  constructor(board: Board, threats: Threats, best: Route) {
    this.board = board;
    this.threats = threats;
    this.best = best;
    this.lowerBound = new LowerBound(board);
    this.situations = new KeyTable(board.dotWords + 1, Situation.fields);
    this.states = new KeyTable(FIRST_CHASER + threats.chasers.length, State.fields);
    for (let dot = 0; dot < board.dotCount; dot++) flipBit(this.situations.key, dot);
    const situation = this.situationAt(board.start, board.dotCount);
    this.ceiling = this.ceilingOf(situation, 0);
    this.open = Array.from({ length: this.ceiling + 1 }, () => []);
    this.states.key.set(threats.chasers, FIRST_CHASER);
    this.visit(situation, 0, NONE);
  }

  get work(): number {
    return this.lowerBound.work + WORK_PER_STATE * this.visits;
  }

  get outOfMemory(): boolean {
    return this.situations.bytes + this.states.bytes > MAX_BYTES;
  }

  /** Expands up to `count` states that might beat `best`, and gives the best route known. */
  expand(count: number, best: Route): Route {
    this.best = best;
    for (let i = 0; i < count && this.ceiling > this.best.score; i++) {
      const waiting = this.open[this.ceiling];
      // Depth first reaches a cleared map soonest. With none in sight, breadth first spares second visits.
      const state = this.ceiling >= this.board.dotCount ? waiting.pop() : waiting[this.taken++];
      if (state !== undefined) this.expandState(state);
      else {
        this.open[this.ceiling--] = [];
        this.taken = 0;
      }
    }
    return this.best;
  }

  private expandState(state: number): void {
    const { states } = this;
    const arrival = states.get(state, State.arrival);
    if (arrival < 0) return;
    states.set(state, State.arrival, -arrival);
    states.load(state);
    const situation = states.key[0];
    this.situations.load(situation);
    const cell = this.situations.key[this.board.dotWords];
    const safeMoves = this.threats.advance(arrival - 1, cell, states.key, FIRST_CHASER);
    sortFrom(states.key, FIRST_CHASER);
    for (let move = 0; move < MOVES; move++) {
      if ((safeMoves & (1 << move)) === 0) continue;
      const next = this.situationAfter(situation, this.board.neighbours[cell * MOVES + move]);
      this.visit(next, arrival, state * MOVES + move);
    }
  }

  private situationAfter(situation: number, cell: number): number {
    const { situations } = this;
    situations.load(situation);
    const eats = cell < this.board.dotCount && hasBit(situations.key, cell);
    if (eats) flipBit(situations.key, cell);
    return this.situationAt(cell, situations.get(situation, Situation.dotsLeft) - Number(eats));
  }

  /** The situation at `cell` with the dots that are in the table's key. */
  private situationAt(cell: number, dotsLeft: number): number {
    const { situations } = this;
    const known = situations.size;
    situations.key[this.board.dotWords] = cell;
    const situation = situations.intern();
    if (situation === known) {
      situations.set(situation, Situation.dotsLeft, dotsLeft);
      situations.set(situation, Situation.steps, this.lowerBound.steps(cell, situations.key));
    }
    return situation;
  }

  private ceilingOf(situation: number, time: number): number {
    const dotsLeft = this.situations.get(situation, Situation.dotsLeft);
    return this.board.scoreCeiling(time, dotsLeft, this.situations.get(situation, Situation.steps));
  }

  /** Arrives in a situation, with the chasers that are in the table's key. */
  private visit(situation: number, time: number, trail: number): void {
    const { states, board } = this;
    this.visits++;
    const ceiling = Math.min(this.ceiling, this.ceilingOf(situation, time));
    if (ceiling <= this.best.score) return;
    const dotsLeft = this.situations.get(situation, Situation.dotsLeft);
    if (board.score(time, dotsLeft) > this.best.score) {
      const moves = this.movesAlong(trail);
      this.best = { moves, score: board.score(moves.length, dotsLeft) };
    }
    if (ceiling <= this.best.score) return;
    states.key[0] = situation;
    states.key[1] = this.threats.phases[time];
    const state = states.intern();
    const arrival = Math.abs(states.get(state, State.arrival));
    if (arrival !== 0 && arrival <= time + 1) return;
    states.set(state, State.arrival, time + 1);
    states.set(state, State.trail, trail);
    this.open[ceiling].push(state);
  }

  private movesAlong(trail: number): string {
    let moves = "";
    for (let link = trail; link !== NONE; link = this.states.get(Math.floor(link / MOVES), State.trail)) {
      moves = MOVE_LETTERS[link % MOVES] + moves;
    }
    return moves;
  }
}

/** Insertion sort: there are few chasers, and they are nearly in order. */
function sortFrom(values: Int32Array, first: number): void {
  for (let i = first + 1; i < values.length; i++) {
    const value = values[i];
    let j = i;
    for (; j > first && values[j - 1] > value; j--) values[j] = values[j - 1];
    values[j] = value;
  }
}
