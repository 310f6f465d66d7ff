import type { Budget } from "@karakuri/runtime";
import FlatQueue from "flatqueue";
import { neighbourSteps, pointOf } from "../grid/lattice.ts";
import { type Corridor, STEP } from "./path-search.ts";
import { BLOCK, mapRegions, type Regions } from "./regions.ts";
import type { Space } from "./space.ts";

const BLOCK_COST = BLOCK * STEP;
const NONE = -1;
/** A slight overestimate settles ties in favour of the regions nearest the goal. */
const HEURISTIC_WEIGHT = 1.001;
const STATE_WORK = 5;
const MAPPING_WORK_PER_CELL = 0.5;

/**
 * Plans routes on the coarse map of a large grid. To get round a big part, A* would visit millions of cells;
 * with a plan it visits only a corridor.
 */
export class GlobalRouter {
  private readonly space: Space;
  private readonly budget: Budget;
  private readonly regions: Regions;
  /** A surcharge on regions that were fought over. */
  private readonly history: Float64Array;
  private readonly marks: Int32Array;
  private mark = 0;
  /** For each state, a region and the axis on which it was entered: its least cost and the state before. */
  private readonly costs: Float64Array;
  private readonly previous: Int32Array;

  /** The zones of terminals are barred now, so they belong to no region. */
  constructor(space: Space, budget: Budget) {
    this.space = space;
    this.budget = budget;
    this.regions = mapRegions(space.lattice, space.barred);
    const count = this.regions.blocks.length;
    this.history = new Float64Array(count);
    this.marks = new Int32Array(count);
    this.costs = new Float64Array(3 * count);
    this.previous = new Int32Array(3 * count);
    budget.spend(space.barred.length * MAPPING_WORK_PER_CELL);
  }

  /** Makes later plans shun the region of a cell. */
  addHistory(cell: number, surcharge: number): void {
    this.history[this.regions.ofCell[cell]] += surcharge;
  }

  /** The regions on a way between two terminals whose zones are open, or undefined if there is no way at all. */
  plan(from: number, to: number, bend: number): number[] | undefined {
    const start = this.leaveZone(from, to);
    if (start.meetsOther) return [...start.regions];
    const goals = this.leaveZone(to, from).regions;
    return goals.size > 0 ? this.cheapestWay(start.regions, goals, from, to, bend) : undefined;
  }

  /** The regions that a route passes through. */
  regionsOf(path: Int32Array): number[] {
    return Array.from(path, (cell) => this.regions.ofCell[cell]);
  }

  /** The cells within `width` regions of a plan, and the open zones. It holds until the next call. */
  corridor(plan: number[], width: number): Corridor {
    const { marks, regions } = this;
    const mark = ++this.mark;
    marks[0] = mark;
    let ring = plan;
    for (let distance = 0; distance <= width; distance++) {
      const next: number[] = [];
      for (const region of ring) {
        if (marks[region] === mark) continue;
        marks[region] = mark;
        next.push(...regions.neighbours[region]);
      }
      ring = next;
    }
    return { regions: regions.ofCell, marks, mark };
  }

  /** Floods the open zone round a terminal, to find the regions that it leads to. */
  private leaveZone(terminal: number, other: number): { regions: Set<number>; meetsOther: boolean } {
    const { barred, lattice } = this.space;
    const steps = neighbourSteps(lattice);
    const regions = new Set<number>();
    const reached = new Set([terminal]);
    for (const cell of reached) {
      for (const step of steps) {
        if (barred[cell + step] !== 0) continue;
        const region = this.regions.ofCell[cell + step];
        if (region === 0) reached.add(cell + step);
        else regions.add(region);
      }
    }
    return { regions, meetsOther: reached.has(other) };
  }

  private cheapestWay(
    starts: Set<number>,
    goals: Set<number>,
    from: number,
    to: number,
    bend: number,
  ): number[] | undefined {
    const { costs, previous, history } = this;
    const { blocks, neighbours } = this.regions;
    const blockOf = (cell: number): number[] =>
      pointOf(this.space.lattice, cell).map((at) => Math.floor(at / BLOCK));
    const goal = blockOf(to);
    const queue = new FlatQueue<number>();
    const reach = (region: number, axis: number, cost: number, before: number): void => {
      const state = 3 * region + axis;
      if (cost >= costs[state]) return;
      costs[state] = cost;
      previous[state] = before;
      queue.push(state, cost + HEURISTIC_WEIGHT * leastCost(blocks[region], goal, axis, bend));
    };
    costs.fill(Infinity);
    const origin = blockOf(from);
    for (const region of starts) {
      for (let axis = 0; axis < 3; axis++) {
        reach(region, axis, history[region] + leastCost(blocks[region], origin, axis, bend), NONE);
      }
    }
    for (let state = queue.pop(); state !== undefined; state = queue.pop()) {
      const cost = costs[state];
      if (cost === -Infinity) continue;
      costs[state] = -Infinity;
      this.budget.spend(STATE_WORK);
      const region = (state / 3) | 0;
      if (goals.has(region)) return this.trace(state);
      const here = blocks[region];
      for (const next of neighbours[region]) {
        const axis = blocks[next][0] !== here[0] ? 0 : blocks[next][1] !== here[1] ? 1 : 2;
        reach(next, axis, cost + BLOCK_COST + history[next] + (axis === state % 3 ? 0 : bend), state);
      }
    }
    return undefined;
  }

  private trace(last: number): number[] {
    const way: number[] = [];
    for (let state = last; state !== NONE; state = this.previous[state]) way.push((state / 3) | 0);
    return way;
  }
}

/** The cost between two blocks in open space, setting out along `axis`. */
function leastCost(from: number[], to: number[], axis: number, bend: number): number {
  let cost = 0;
  for (let i = 0; i < 3; i++) {
    const gap = Math.abs(to[i] - from[i]);
    cost += gap * BLOCK_COST + (gap > 0 && i !== axis ? bend : 0);
  }
  return cost;
}
