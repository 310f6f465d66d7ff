// Negotiated congestion with prizes, for short routes in a crowded grid. See src/pack/dense.ts, which drives it.

import { findPath, path, rowsSwept, setGrid } from "./dense/box-search";
// biome-ignore lint/style/useImportType: AssemblyScript has no such import.
import { allocate, cellsOf, NET_BYTES, Net, randomBelow, seedRandom } from "./dense/state";

/** Prices and the penalty have this many bits below a cost's unit. */
const FRACTION_BITS: i32 = 7;
/** A pair whose terminals leave it less than this for each cell between them is not searched for. */
const LEAST_MEAN_COST: i32 = 8;
/** A route that overlaps nothing rests for up to this many rounds. So does a pair that is out, and longer each time. */
const ROUTE_REST: i32 = 10;
const PAIR_REST: i32 = 20;
/** The work of a round's bookkeeping for each cell, and of a search beside its rows, counted in rows. */
const CELLS_PER_ROW_OF_WORK: i32 = 10;
const SEARCH_ROWS: i32 = 12;

let cellCount: i32;
/** For each cell: 255 for a wall, its routes, its price, its cost, and its routes' numbers XORed together. */
let walls: usize;
let loads: usize;
let prices: usize;
let costs: usize;
let owners: usize;
let strideX: i32;
let strideY: i32;

let netCount: i32 = 0;
let nets: usize;
let bestNets: usize;
/** For each net, the round in which it is next visited. */
let dueRounds: usize;

let round: i32 = 0;
let routes: i32 = 0;
let penalty: i32 = 0;
let searches: i32 = 0;
export let bestScore: i32 = 0;

/** Returns where the caller is to mark the open cells with 0. */
export function setUp(cells: i32, stepX: i32, stepY: i32, maxNets: i32, price: i32, seed: u32): usize {
  cellCount = (cells + 15) & ~15;
  strideX = stepX;
  strideY = stepY;
  walls = allocate(cellCount, 255);
  loads = allocate(cellCount, 0);
  prices = allocate(2 * cellCount, 0);
  owners = allocate(4 * cellCount, 0);
  // A box's rows may stick out of the grid.
  const guard = stepX + stepY + 16;
  costs = allocate(cellCount + 2 * guard, 255) + guard;
  nets = allocate(maxNets * NET_BYTES, 0);
  bestNets = allocate(maxNets * NET_BYTES, 0);
  dueRounds = allocate(4 * maxNets, 0);
  for (let cell = 0; cell < cellCount; cell++) store<i16>(prices + 2 * cell, price);
  setGrid(costs, stepX, stepY);
  seedRandom(seed);
  return walls;
}

export function addNet(start: i32, gapX: i32, gapY: i32, gapZ: i32): void {
  const net = netAt(nets, netCount++);
  net.start = start;
  net.gapX = gapX;
  net.gapY = gapY;
  net.gapZ = gapZ;
}

/** The number of cells in a net's route in the best round so far. */
export function bestLength(number: i32): i32 {
  return netAt(bestNets, number).length;
}

export function bestCells(number: i32): usize {
  return cellsOf(netAt(bestNets, number));
}

/**
 * Runs some rounds, and returns the work done, in rows.
 *
 * @param kept The share of a price that is kept from round to round, times 2^15.
 * @param pull What is added to every price in its place.
 */
export function runRounds(
  count: i32,
  prize: i32,
  newPenalty: i32,
  rise: i32,
  fall: i32,
  kept: i32,
  pull: i32,
  leastPrice: i32,
): i32 {
  const before = rowsSwept;
  penalty = newPenalty;
  searches = 0;
  for (const last = round + count; round < last; round++) {
    const score = routes - reprice(rise, fall, kept, pull, leastPrice);
    if (score > bestScore) {
      bestScore = score;
      memory.copy(bestNets, nets, netCount * NET_BYTES);
    }
    const first = randomBelow(netCount);
    visitDue(first, netCount, prize);
    visitDue(0, first, prize);
  }
  return rowsSwept - before + searches * SEARCH_ROWS + (count * cellCount) / CELLS_PER_ROW_OF_WORK;
}

function netAt(list: usize, number: i32): Net {
  return changetype<Net>(list + number * NET_BYTES);
}

/** Moves the prices on by a round, eight cells at a time, and returns the number of overlaps. */
function reprice(rise: i32, fall: i32, kept: i32, pull: i32, leastPrice: i32): i32 {
  const zero = i16x8.splat(0);
  const one = i16x8.splat(1);
  const rises = i16x8.splat(<i16>rise);
  const falls = i16x8.splat(<i16>fall);
  const shares = i16x8.splat(<i16>kept);
  const pulls = i16x8.splat(<i16>pull);
  const floor = i16x8.splat(<i16>leastPrice);
  const penalties = i16x8.splat(<i16>penalty);
  // More routes than these on a cell count no more, so that no product overflows.
  const mostLoad = i16x8.splat(<i16>(i16.MAX_VALUE / max(penalty, rise)));
  let overlaps = zero;
  for (let cell = 0; cell < cellCount; cell += 8) {
    const routesHere = v128.load8x8_u(loads + cell);
    overlaps = i16x8.add_sat_s(overlaps, i16x8.sub_sat_u(routesHere, one));
    const counted = i16x8.min_s(routesHere, mostLoad);
    const change = i16x8.sub(
      i16x8.mul(i16x8.sub_sat_u(counted, one), rises),
      v128.and(i16x8.eq(counted, zero), falls),
    );
    const moved = i16x8.add_sat_s(v128.load(prices + 2 * cell), change);
    const price = i16x8.max_s(i16x8.add_sat_s(i16x8.q15mulr_sat_s(moved, shares), pulls), floor);
    v128.store(prices + 2 * cell, price);
    const cost = i16x8.shr_u(i16x8.add_sat_s(price, i16x8.mul(counted, penalties)), FRACTION_BITS);
    const bytes = v128.or(i8x16.narrow_i16x8_u(cost, cost), v128.load64_zero(walls + cell));
    v128.store64_lane(costs + cell, bytes, 0);
  }
  const sums = i32x4.extadd_pairwise_i16x8_u(overlaps);
  return (
    i32x4.extract_lane(sums, 0) +
    i32x4.extract_lane(sums, 1) +
    i32x4.extract_lane(sums, 2) +
    i32x4.extract_lane(sums, 3)
  );
}

function visitDue(first: i32, end: i32, prize: i32): void {
  for (let number = first; number < end; number++) {
    if (load<i32>(dueRounds + 4 * number) <= round) visit(number, prize);
  }
}

/** Leaves a net with the cheapest of its route, a new one and none. */
function visit(number: i32, prize: i32): void {
  const net = netAt(nets, number);
  const wasIn = net.length > 0;
  const cost = wasIn ? lift(net, number) : prize;
  // A path that costs the same will do, which lets routes wander.
  const limit = min(cost + 1, prize);
  const length = isHopeless(net, limit) ? 0 : findPath(net, limit);
  if (length > 0) {
    net.length = length;
    for (let i = 0; i < length; i++) store<i32>(cellsOf(net) + 4 * i, load<i32>(path + 4 * i));
  } else if (cost >= prize) {
    net.length = 0;
  }
  routes += <i32>(net.length > 0) - <i32>wasIn;
  net.failures = net.length > 0 ? 0 : net.failures + 1;
  const isContested = lay(net, number);
  const rest = isContested ? 0 : randomBelow(net.length > 0 ? ROUTE_REST : PAIR_REST + net.failures);
  store<i32>(dueRounds + 4 * number, round + 1 + rest);
}

function isHopeless(net: Net, limit: i32): bool {
  const end = net.start + net.gapX * strideX + net.gapY * strideY + net.gapZ;
  const between = abs(net.gapX) + abs(net.gapY) + net.gapZ - 1;
  const floor = net.length > 0 ? 0 : between * LEAST_MEAN_COST;
  const hopeless = <i32>load<u8>(costs + net.start) + <i32>load<u8>(costs + end) + floor >= limit;
  searches += <i32>!hopeless;
  return hopeless;
}

/** Takes a route off its cells, and returns what they then cost. */
function lift(net: Net, number: i32): i32 {
  let sum = 0;
  for (let i = 0; i < net.length; i++) sum += changeLoad(load<i32>(cellsOf(net) + 4 * i), number, -1);
  return sum;
}

/** Puts a route on its cells, wakes the routes that it overlaps, and tells whether there are any. */
function lay(net: Net, number: i32): bool {
  let isContested = false;
  for (let i = 0; i < net.length; i++) {
    const cell = load<i32>(cellsOf(net) + 4 * i);
    const others = load<u8>(loads + cell);
    // Of two or more, all are awake already.
    if (others === 1) store<i32>(dueRounds + 4 * load<i32>(owners + 4 * cell), round);
    if (others > 0) isContested = true;
    changeLoad(cell, number, 1);
  }
  return isContested;
}

function changeLoad(cell: i32, number: i32, change: i32): i32 {
  const routesHere = <i32>load<u8>(loads + cell) + change;
  const cost = min((<i32>load<i16>(prices + 2 * cell) + penalty * routesHere) >> FRACTION_BITS, 255);
  store<u8>(loads + cell, routesHere);
  store<u8>(costs + cell, cost);
  store<i32>(owners + 4 * cell, load<i32>(owners + 4 * cell) ^ number);
  return cost;
}
