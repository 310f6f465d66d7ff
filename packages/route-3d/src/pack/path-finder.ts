import { withRoom } from "@karakuri/runtime";
import { type Lattice, neighbourSteps } from "../grid/lattice.ts";

/** The cost of a cell that may not be entered. No limit is higher. */
export const BLOCKED = 1 << 29;
/** No path is cheaper than the limit. */
const NO_PATH = -1;
/** The search expanded as many cells as it was allowed. */
export const GAVE_UP = -2;

const UNSEEN = 0x7fffffff;
const CLOSED = -1;
const NONE = -1;
const BUCKETS = 1 << 18;
const FIRST_CAPACITY = 1 << 12;
/** A queue entry is three numbers: its cell, the entry it was reached from, and the next in its bucket. */
const ENTRY = 3;
/** Setting a search up takes about as long as expanding this many cells. */
const SETUP_WORK = 3;
/** A larger grid does not fit in the processor's cache, and each cell takes longer. */
const CACHED_CELLS = 100_000;
const UNCACHED_WORK = 1.6;

/**
 * A* over the costs of cells, with a bucket queue. It is built for millions of searches that each see a few
 * dozen cells: it allocates nothing and clears only what it touched.
 */
export class PathFinder {
  /** What each cell adds to a path. The caller fills it in; walls start as `BLOCKED`. */
  readonly costs: Int32Array;
  /** The last path found, from its end back to its start, in the first `length` places. */
  path = new Int32Array(FIRST_CAPACITY);
  length = 0;

  private work = 0;
  private readonly lattice: Lattice;
  private readonly steps: Int32Array;
  private readonly bucketShift: number;
  private readonly workPerCell: number;
  /** The least cost so far plus the estimate of the rest, for each cell. */
  private readonly totals: Int32Array;
  private readonly heads = new Int32Array(BUCKETS).fill(NONE);
  private entries = new Int32Array(FIRST_CAPACITY * ENTRY);
  private readonly gaps = new Int32Array(6);

  /** @param bucketShift Totals that differ only in this many low bits count as equal; 0 is exact. */
  constructor(lattice: Lattice, bucketShift: number) {
    this.lattice = lattice;
    this.steps = neighbourSteps(lattice);
    this.bucketShift = bucketShift;
    this.workPerCell = lattice.walls.length > CACHED_CELLS ? UNCACHED_WORK : 1;
    this.costs = new Int32Array(lattice.walls.length);
    this.totals = new Int32Array(lattice.walls.length).fill(UNSEEN);
    this.setOpenCells(0);
  }

  setOpenCells(cost: number): void {
    const { walls } = this.lattice;
    for (let cell = 0; cell < walls.length; cell++) this.costs[cell] = walls[cell] ? BLOCKED : cost;
  }

  /** The work done since the last call. */
  takeWork(): number {
    const work = this.work * this.workPerCell;
    this.work = 0;
    return work;
  }

  /**
   * Finds a path between two different cells that costs less than `limit`, both ends included.
   *
   * @param estimate The cost expected of each step to go. The path is cheapest if no cell costs less.
   * @returns Its cost, or if there is none a negative number, which may be `GAVE_UP`.
   */
  find(from: number, to: number, limit: number, estimate: number, maxExpanded: number): number {
    const { costs, totals, heads, steps, gaps, bucketShift } = this;
    const { origin, strides } = this.lattice;
    const strideX = strides[0];
    const strideY = strides[1];
    const toX = ((to - origin) / strideX) | 0;
    const toY = ((to - origin - toX * strideX) / strideY) | 0;
    const toZ = to - origin - toX * strideX - toY * strideY;
    const fromX = ((from - origin) / strideX) | 0;
    const fromY = ((from - origin - fromX * strideX) / strideY) | 0;
    const fromZ = from - origin - fromX * strideX - fromY * strideY;
    const between = Math.abs(toX - fromX) + Math.abs(toY - fromY) + Math.abs(toZ - fromZ) - 1;
    const first = costs[from] + costs[to] + estimate * between;
    this.work += SETUP_WORK;
    if (first >= limit) return NO_PATH;

    // Totals fall where cells cost less than the estimate, so the first bucket has others below it.
    let bucket = Math.min((estimate * between) >> bucketShift, BUCKETS >> 1);
    const base = first - (bucket << bucketShift);
    let highest = bucket;
    let { entries } = this;
    let used = ENTRY;
    let expanded = 0;
    let result = NO_PATH;
    entries[0] = from;
    entries[1] = NONE;
    entries[2] = NONE;
    heads[bucket] = 0;
    totals[from] = first;

    while (bucket <= highest) {
      const entry = heads[bucket];
      if (entry === NONE) {
        bucket++;
        continue;
      }
      heads[bucket] = entries[entry + 2];
      const cell = entries[entry];
      const total = totals[cell];
      if (total === CLOSED) continue;
      totals[cell] = CLOSED;

      const x = ((cell - origin) / strideX) | 0;
      const inPlane = cell - origin - x * strideX;
      const y = (inPlane / strideY) | 0;
      const gapX = toX - x;
      const gapY = toY - y;
      const gapZ = toZ - (inPlane - y * strideY);
      if (Math.abs(gapX) + Math.abs(gapY) + Math.abs(gapZ) === 1) {
        this.tracePath(entry, to, used / ENTRY + 1);
        result = total;
        break;
      }
      if (++expanded > maxExpanded) {
        result = GAVE_UP;
        break;
      }
      if (used + 6 * ENTRY > entries.length) entries = this.entries = withRoom(entries, used + 6 * ENTRY);
      gaps[0] = gapX;
      gaps[1] = -gapX;
      gaps[2] = gapY;
      gaps[3] = -gapY;
      gaps[4] = gapZ;
      gaps[5] = -gapZ;
      for (let k = 0; k < 6; k++) {
        const next = (cell + steps[k]) | 0;
        const nextTotal = (total + costs[next] + (gaps[k] > 0 ? -estimate : estimate)) | 0;
        if (nextTotal >= limit || nextTotal >= totals[next]) continue;
        totals[next] = nextTotal;
        const key = Math.min(Math.max((nextTotal - base) >> bucketShift, 0), BUCKETS - 1);
        entries[used] = next;
        entries[used + 1] = entry;
        entries[used + 2] = heads[key];
        heads[key] = used;
        used += ENTRY;
        if (key < bucket) bucket = key;
        if (key > highest) highest = key;
      }
    }

    for (; bucket <= highest; bucket++) heads[bucket] = NONE;
    for (let entry = 0; entry < used; entry += ENTRY) totals[entries[entry]] = UNSEEN;
    this.work += expanded;
    return result;
  }

  private tracePath(last: number, to: number, maxLength: number): void {
    if (maxLength > this.path.length) this.path = new Int32Array(2 * maxLength);
    const { path, entries } = this;
    let length = 0;
    path[length++] = to;
    for (let entry = last; entry !== NONE; entry = entries[entry + 1]) path[length++] = entries[entry];
    this.length = length;
  }
}
