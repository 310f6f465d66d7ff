import type { Budget } from "@karakuri/runtime";
import FlatQueue from "flatqueue";
import { neighbourSteps, pointOf } from "../grid/lattice.ts";
import type { Space } from "./space.ts";

/** The cost of one cell. Thirds of it are whole, as Numberlink needs. */
export const STEP = 96;
/** No path may cost this much. */
export const MAX_COST = 2 ** 31 - 1;
export const GAVE_UP = "gave up";

/** `arrivals` holds the direction that led to a state in its low bits, then the axis before that. */
const DIRECTION_BITS = 3;
const DIRECTION_MASK = 7;
const CLOSED = 0x80;
/** Among equal totals the state nearest the goal comes first, or A* would visit all of a box's equal paths. */
const TIE_BREAK = 2 ** -32;
/** Expanding a state takes about this much work. */
const STATE_WORK = 3.5;
const SETUP_WORK = 60;
const STATES_BETWEEN_CLOCK_READS = 1 << 14;

/** The cells that a search may use: those whose region has `marks[region] === mark`. */
export interface Corridor {
  regions: Int32Array;
  marks: Int32Array;
  mark: number;
}

export interface Terms {
  /** The cost of a bend. */
  bend: number;
  /** A crowded cell costs this many times more for each route there. Infinity keeps out of them. */
  penalty: number;
  /** The cost of a cell that lies beside another route in its layer. */
  parallel: number;
  /** Above 1, the search is quicker and the path may cost up to this factor more than the cheapest. */
  heuristicWeight: number;
  /** Only a path that costs less will do. */
  limit: number;
  /** Whether to go on when time is up. */
  assured: boolean;
}

/** A* over a cell and the axis on which it was entered, so that bends can have a cost. */
export class PathSearch {
  /** A surcharge on cells that were fought over. */
  readonly history: Uint16Array;
  /** How many cells of routes lie beside each cell in its layer. */
  readonly beside: Uint8Array;
  private readonly space: Space;
  private readonly budget: Budget;
  private readonly steps: Int32Array;
  /** States for each cell: 3, or 1 if bends never cost anything. */
  private readonly axes: number;
  /** For each state, the least cost so far, or 0. */
  private readonly costs: Int32Array;
  private readonly arrivals: Uint8Array;
  private readonly touched: number[] = [];
  private readonly queue = new FlatQueue<number>();
  private readonly gaps = new Int32Array(3);

  constructor(space: Space, countsBends: boolean, budget: Budget) {
    const cells = space.barred.length;
    this.space = space;
    this.budget = budget;
    this.steps = neighbourSteps(space.lattice);
    this.axes = countsBends ? 3 : 1;
    this.history = new Uint16Array(cells);
    this.beside = new Uint8Array(cells);
    this.costs = new Int32Array(cells * this.axes);
    this.arrivals = new Uint8Array(cells * this.axes);
  }

  /**
   * The cheapest path between two cells, or undefined if there is none under the limit.
   *
   * @param firstDirection From 0 to 5. It settles the choice among equal paths.
   */
  find(
    from: number,
    to: number,
    terms: Terms,
    firstDirection: number,
    maxExpanded: number,
    corridor?: Corridor,
  ): Int32Array | undefined | typeof GAVE_UP {
    const { axes, costs, arrivals, touched, queue, budget } = this;
    const goal = pointOf(this.space.lattice, to);
    for (let axis = 0; axis < (terms.bend > 0 ? axes : 1); axis++) {
      costs[from * axes + axis] = STEP;
      arrivals[from * axes + axis] = 0;
      touched.push(from * axes + axis);
      queue.push(from * axes + axis, 0);
    }
    let result: Int32Array | undefined | typeof GAVE_UP;
    let expanded = 0;
    for (let state = queue.pop(); state !== undefined; state = queue.pop()) {
      if (arrivals[state] & CLOSED) continue;
      arrivals[state] |= CLOSED;
      if (((state / axes) | 0) === to) {
        result = this.trace(state, from);
        break;
      }
      if (++expanded > maxExpanded || (expanded % STATES_BETWEEN_CLOCK_READS === 0 && this.isCutOff(terms))) {
        result = GAVE_UP;
        break;
      }
      this.expand(state, goal, terms, firstDirection, corridor);
    }
    budget.spend(SETUP_WORK + expanded * STATE_WORK);
    for (const state of touched) costs[state] = 0;
    touched.length = 0;
    queue.clear();
    return result;
  }

  private isCutOff({ assured }: Terms): boolean {
    return assured ? this.budget.interrupted : this.budget.exhausted;
  }

  private expand(state: number, goal: number[], terms: Terms, first: number, corridor?: Corridor): void {
    const { axes, costs, arrivals, steps, gaps, history, beside } = this;
    const { barred, occupancy, lattice } = this.space;
    const { bend, penalty, parallel, heuristicWeight, limit } = terms;
    const cell = (state / axes) | 0;
    const axis = state - cell * axes;
    const index = cell - lattice.origin;
    const x = (index / lattice.strides[0]) | 0;
    const inPlane = index - x * lattice.strides[0];
    const y = (inPlane / lattice.strides[1]) | 0;
    gaps[0] = goal[0] - x;
    gaps[1] = goal[1] - y;
    gaps[2] = goal[2] - (inPlane - y * lattice.strides[1]);
    const distance = Math.abs(gaps[0]) + Math.abs(gaps[1]) + Math.abs(gaps[2]);
    const axesLeft = (gaps[0] !== 0 ? 1 : 0) + (gaps[1] !== 0 ? 1 : 0) + (gaps[2] !== 0 ? 1 : 0);

    for (let turn = 0; turn < 6; turn++) {
      const direction = turn + first < 6 ? turn + first : turn + first - 6;
      const next = cell + steps[direction];
      if (barred[next] !== 0 || next === cell) continue;
      if (corridor && corridor.marks[corridor.regions[next]] !== corridor.mark) continue;
      const nextAxis = direction >> 1;
      let cellCost = STEP + history[next];
      if (occupancy[next] !== 0) {
        if (penalty === Infinity) continue;
        cellCost += Math.floor(cellCost * penalty * occupancy[next]);
      }
      if (parallel > 0 && beside[next] !== 0) cellCost += parallel;
      const cost = costs[state] + cellCost + (nextAxis === axis ? 0 : bend);
      const nextState = next * axes + (bend > 0 ? nextAxis : 0);
      const known = costs[nextState];
      if (known !== 0 && (known <= cost || arrivals[nextState] & CLOSED)) continue;
      if (bend > 0 && this.canTurnFor(next, cost - bend)) continue;

      const gap = direction & 1 ? -gaps[nextAxis] : gaps[nextAxis];
      const stepsLeft = distance + (gap > 0 ? -1 : 1);
      const rest = stepsLeft * STEP + bend * (axesLeft - (gap !== 0 ? 1 : 0));
      if (cost + rest >= limit) continue;
      if (known === 0) this.touched.push(nextState);
      costs[nextState] = cost;
      arrivals[nextState] = direction | (axis << DIRECTION_BITS);
      this.queue.push(nextState, cost + rest * heuristicWeight + rest * TIE_BREAK);
    }
  }

  /** Whether the cell has been reached on any axis for at most `cost`. */
  private canTurnFor(cell: number, cost: number): boolean {
    for (let state = cell * 3; state < cell * 3 + 3; state++) {
      if (this.costs[state] !== 0 && this.costs[state] <= cost) return true;
    }
    return false;
  }

  private trace(last: number, from: number): Int32Array {
    const { axes, arrivals, steps } = this;
    let cell = (last / axes) | 0;
    const cells = [cell];
    for (let state = last; cell !== from; cells.push(cell)) {
      cell -= steps[arrivals[state] & DIRECTION_MASK];
      state = cell * axes + ((arrivals[state] & ~CLOSED) >> DIRECTION_BITS);
    }
    return Int32Array.from(cells);
  }
}
