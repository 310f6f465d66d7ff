// The cheapest path within a pair's box, by Bellman-Ford sweeps over rows of 16 cells along z at a time.
// Each cell holds what is left of the limit on reaching it, so 0 is out of reach, and subtraction saturates there.

// biome-ignore lint/style/useImportType: AssemblyScript has no such import.
import { MAX_ROUTE_CELLS, Net, randomBelow } from "./state";

const LANES: i32 = 16;
/** The box reaches this far beyond the terminals in x and y. Each sweep after the first allows one step back. */
const MARGIN: i32 = 1;
const SWEEPS: i32 = 2;
const MAX_SIDE: i32 = 40;

/** The box's rows, inside a border of zeros. */
const table = memory.data(LANES * (MAX_SIDE * MAX_SIDE + 1), LANES);
/** For each of the six directions, the step in the table and the step in the grid. */
const steps = memory.data(2 * 6 * 4);
/** The path last found, from its end to its start. */
export const path = memory.data(4 * MAX_ROUTE_CELLS);

let costs: usize;
let strideX: i32;
let strideY: i32;
/** Counts rows swept, for a budget. */
export let rowsSwept: i32 = 0;

export function setGrid(cellCosts: usize, stepX: i32, stepY: i32): void {
  costs = cellCosts;
  strideX = stepX;
  strideY = stepY;
}

/** Finds a path that costs less than `limit`, both ends included, and returns its number of cells, or 0. */
export function findPath(net: Net, limit: i32): i32 {
  const stepX = net.gapX < 0 ? -strideX : strideX;
  const stepY = net.gapY < 0 ? -strideY : strideY;
  const sideX = abs(net.gapX) + 1 + 2 * MARGIN;
  const sideY = abs(net.gapY) + 1 + 2 * MARGIN;
  const startLane = (LANES - 1 - net.gapZ) >> 1;
  const plane = (sideY + 1) * LANES;
  for (let at = table, end = table + (sideX + 2) * plane; at <= end; at += LANES)
    v128.store(at, i8x16.splat(0));

  const firstRow = table + plane + LANES;
  const firstCosts = costs + net.start - MARGIN * (stepX + stepY) - startLane;
  const start = firstRow + MARGIN * (plane + LANES) + startLane;
  store<u8>(start, limit - <i32>load<u8>(costs + net.start));
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    // Nothing behind the start can be reached until the first sweep has been.
    const first = sweep === 0 ? MARGIN : 0;
    for (let x = first; x < sideX; x++) {
      const row = firstRow + x * plane + first * LANES;
      sweepPlane(row, row + (sideY - first) * LANES, plane, firstCosts + x * stepX + first * stepY, stepY);
    }
  }
  rowsSwept += sideX * sideY;

  const end = start + abs(net.gapX) * plane + abs(net.gapY) * LANES + net.gapZ;
  if (load<u8>(end) === 0) return 0;
  setSteps(0, plane, stepX);
  setSteps(1, LANES, stepY);
  setSteps(2, 1, 1);
  return trace(start, end, net.start + net.gapX * strideX + net.gapY * strideY + net.gapZ);
}

function sweepPlane(row: usize, end: usize, plane: i32, rowCosts: usize, stepY: i32): void {
  const zero = i8x16.splat(0);
  for (let left = zero; row < end; row += LANES, rowCosts += stepY) {
    const own = v128.load(row);
    const cost = v128.load(rowCosts);
    const alongX = i8x16.max_u(v128.load(row - plane), v128.load(row + plane));
    const behind = i8x16.max_u(v128.load(row, LANES), down1(own, zero));
    const entered = i8x16.max_u(own, i8x16.sub_sat_u(i8x16.max_u(alongX, behind), cost));
    left = i8x16.max_u(entered, i8x16.sub_sat_u(left, cost));
    // A prefix scan carries the row up to seven cells along z.
    const costOf2 = i8x16.add_sat_u(cost, up1(cost, zero));
    const costOf4 = i8x16.add_sat_u(costOf2, up2(costOf2, zero));
    left = i8x16.max_u(left, i8x16.sub_sat_u(up1(left, zero), cost));
    left = i8x16.max_u(left, i8x16.sub_sat_u(up2(left, zero), costOf2));
    left = i8x16.max_u(left, i8x16.sub_sat_u(up4(left, zero), costOf4));
    v128.store(row, left);
  }
}

function setSteps(axis: i32, inTable: i32, inGrid: i32): void {
  v128.store(steps + 16 * axis, i32x4(inTable, inGrid, -inTable, -inGrid));
}

/** Climbs from the end to the start, always to the neighbour with most left. Ties fall at random. */
function trace(start: usize, end: usize, endCell: i32): i32 {
  let cell = endCell;
  let length = 1;
  store<i32>(path, cell);
  for (let at = end; at !== start; length++) {
    if (length === MAX_ROUTE_CELLS) return 0;
    const lane = <i32>at & (LANES - 1);
    const turn = randomBelow(8);
    // What is left goes in the high bits, and the direction, scrambled, in the low three.
    let best = 0;
    for (let direction = 0; direction < 4; direction++) {
      best = max(best, ((<i32>load<u8>(at + load<i32>(steps + 8 * direction))) << 3) | (direction ^ turn));
    }
    if (lane < LANES - 1) best = max(best, ((<i32>load<u8>(at + 1)) << 3) | (4 ^ turn));
    if (lane > 0) best = max(best, ((<i32>load<u8>(at - 1)) << 3) | (5 ^ turn));
    const step = steps + 8 * ((best & 7) ^ turn);
    at += load<i32>(step);
    cell += load<i32>(step, 4);
    store<i32>(path + 4 * length, cell);
  }
  return length;
}

// These move a row's lanes, and fill up from `zero`.

function up1(row: v128, zero: v128): v128 {
  return i8x16.shuffle(zero, row, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30);
}

function up2(row: v128, zero: v128): v128 {
  return i8x16.shuffle(zero, row, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29);
}

function up4(row: v128, zero: v128): v128 {
  return i8x16.shuffle(zero, row, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27);
}

function down1(row: v128, zero: v128): v128 {
  return i8x16.shuffle(row, zero, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16);
}
