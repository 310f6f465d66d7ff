import type { Budget } from "@karakuri/runtime";
import { type Lattice, PADDING, pointOf, type Terminals, WALL } from "../grid/lattice.ts";

/** The bits of `barred`. Those below count the terminals whose zone holds the cell: 16 at most. */
const SOLID = 0x80;
const NEAR_WALL = 0x40;
const ZONE_WORK = 2;
const VISIT_WORK = 0.15;

/**
 * The room that routes have when all must be connected. A cell's zone is the cube of cells within the
 * clearance of it. A route keeps out of the zones of walls and of others' terminals, and wants no other
 * route in its own. In the zones of its own terminals it may pass close to a wall, or it could not reach one.
 */
export class Space {
  readonly lattice: Lattice;
  readonly clearance: number;
  /** Not 0 where no route may go. See `asPair`. */
  readonly barred: Uint8Array;
  /** Not 0 in the zone of a route that is laid: about the number of such routes. */
  readonly occupancy: Uint16Array;
  private readonly terminals: Terminals;
  private readonly budget: Budget;
  private readonly low = new Int32Array(3);
  private readonly high = new Int32Array(3);

  /** @param reserved Further cells that no route may use. */
  constructor(
    lattice: Lattice,
    terminals: Terminals,
    reserved: Int32Array,
    clearance: number,
    budget: Budget,
  ) {
    this.budget = budget;
    this.lattice = lattice;
    this.terminals = terminals;
    this.clearance = clearance;
    this.occupancy = new Uint16Array(lattice.walls.length);
    const barred = barWalls(lattice, clearance);
    for (const cell of reserved) barred[cell] |= SOLID;
    for (const cell of [...terminals.from, ...terminals.to]) this.forZone(cell, (near) => barred[near]++);
    this.barred = barred;
  }

  /** Runs `job` with the zones of one pair's terminals opened to it. */
  asPair<T>(pair: number, job: () => T): T {
    const { barred, terminals } = this;
    const saved: number[] = [];
    const open = (cell: number): void => {
      saved.push(cell, barred[cell]);
      barred[cell] = (barred[cell] - 1) & ~NEAR_WALL;
    };
    this.forZone(terminals.from[pair], open);
    this.forZone(terminals.to[pair], open);
    const result = job();
    for (let i = saved.length - 2; i >= 0; i -= 2) barred[saved[i]] = saved[i + 1];
    return result;
  }

  /** Lays (1) or lifts (-1) a route. */
  occupy(path: Int32Array, change: 1 | -1): void {
    const { occupancy } = this;
    if (this.clearance === 0) {
      for (const cell of path) occupancy[cell] += change;
      return;
    }
    const add = (cell: number): void => {
      occupancy[cell] += change;
    };
    for (let i = 0; i < path.length; i++) this.forZone(path[i], add, i === 0 ? 0 : path[i] - path[i - 1]);
  }

  /** Visits a cell's zone or, given the `step` that led to the cell, only the face that the step added. */
  forZone(cell: number, visit: (near: number) => void, step = 0): void {
    const { lattice, clearance, low, high } = this;
    const centre = pointOf(lattice, cell);
    for (let axis = 0; axis < 3; axis++) {
      const isAlong = step !== 0 && Math.abs(step) === lattice.steps[axis];
      low[axis] = Math.max(centre[axis] + (isAlong && step > 0 ? clearance : -clearance), 0);
      high[axis] = Math.min(
        centre[axis] + (isAlong && step < 0 ? -clearance : clearance),
        lattice.size[axis] - 1,
      );
    }
    let visits = 0;
    for (let x = low[0]; x <= high[0]; x++) {
      for (let y = low[1]; y <= high[1]; y++) {
        const row = lattice.origin + x * lattice.strides[0] + y * lattice.strides[1];
        for (let z = low[2]; z <= high[2]; z++, visits++) visit(row + z);
      }
    }
    this.budget.spend(ZONE_WORK + visits * VISIT_WORK);
  }
}

function barWalls({ walls, steps }: Lattice, clearance: number): Uint8Array {
  const barred = new Uint8Array(walls.length);
  if (clearance > 0 && walls.includes(WALL)) {
    for (let cell = 0; cell < walls.length; cell++) barred[cell] = walls[cell] === WALL ? 1 : 0;
    for (const step of steps) if (step > 0) spread(barred, walls, step, clearance);
  }
  for (let cell = 0; cell < walls.length; cell++) {
    barred[cell] = walls[cell] !== 0 ? SOLID : barred[cell] !== 0 ? NEAR_WALL : 0;
  }
  return barred;
}

/** Widens the marked cells by `distance` along one axis. Each cell passes its reach, less one, to the next. */
function spread(reach: Uint8Array, walls: Uint8Array, step: number, distance: number): void {
  for (let cell = step; cell < reach.length; cell++) {
    if (reach[cell] !== 0) reach[cell] = distance + 1;
    else if (reach[cell - step] > 1 && walls[cell] !== PADDING) reach[cell] = reach[cell - step] - 1;
  }
  for (let cell = reach.length - 1 - step; cell >= 0; cell--) {
    if (reach[cell + step] > reach[cell] + 1 && walls[cell] !== PADDING) reach[cell] = reach[cell + step] - 1;
  }
}
