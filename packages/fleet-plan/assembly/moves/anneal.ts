// Steps of ruin and recreate, under simulated annealing.
import { List } from "../problem/list";
import { Node, OUT } from "../problem/node";
import { hasPairs, hasPeaks, hasWindows, kinds, needsScheduler, stops } from "../problem/problem";
import { output, read, readFlag, readInteger } from "../problem/tape";
import {
  beginStep,
  change,
  forget,
  mark,
  readRoutes,
  rollBack,
  routeCount,
  routes,
  totalValue,
  writeRoutes,
} from "../routes/solution";
import { Balance, HARD, reprice, terms } from "../routes/value";
import { exchange } from "./exchange";
import { cuts, insert, insertAlone, limitRoutes } from "./insert";
import { Care } from "./offer";
import { sortRequests } from "./order";
import { below, uniform } from "./random";
import { removed, ruin } from "./ruin";

/** The shares of steps that should end with no overload, and with no lateness. */
const OVERLOAD_SHARE: f64 = 0.3;
const WARP_SHARE: f64 = 0.5;
/** Of a mean load's overload, in what a stop costs on average. */
const FIRST_PRICE: f64 = 5;
const STEPS_PER_PRICE: i32 = 100;
const PRICE_FACTOR: f64 = 1.02;
/** How often a step begins a new route whatever it costs. */
const OPENING_RATE: f64 = 0.02;
const MOST_LAX_ROUTES: i32 = 40;
const MOST_UNSERVED_TRIED: i32 = 8;

/** The price of breaking a limit. It moves so that a share of the steps keep the limit. */
class Price {
  value: f64 = 0;
  kept: i32 = 0;

  constructor(private share: f64) {}

  adjust(): f64 {
    const factor = this.kept < this.share * STEPS_PER_PRICE ? PRICE_FACTOR : 1 / PRICE_FACTOR;
    this.kept = 0;
    this.value = min(max(this.value * factor, 1e-12), 1e12);
    return this.value;
  }
}

const overloadPrice = new Price(OVERLOAD_SHARE);
const warpPrice = new Price(WARP_SHARE);
let pricedSteps = 0;

/** The stops at hand, served or not. */
const seeds = new List<Node>();
const unserved = new List<Node>();
/** Negative for a search that cares only to serve every request. */
let heat: f64 = 0;
/** How many routes may be overloaded before the price goes up. */
let tolerated: f64 = 0;
/** Whether the stint must end on a plan that keeps every limit. It then keeps no best plan apart. */
let isStrict = false;
let value: f64 = 0;
const bestPlan = new List<f64>();
let bestLoss: f64 = 0;
let bestValue: f64 = 0;

/** Starts from the input's routes, unserved requests, most routes and heat. */
export function beginStint(): void {
  readRoutes();
  terms.work = 0;
  seeds.length = 0;
  unserved.length = 0;
  cuts.length = 0;
  for (let count = readInteger(); count > 0; count--) unserved.push(stops.at(readInteger()));
  for (let i = 0; i < unserved.length; i++) seeds.push(unserved.at(i));
  for (let i = 0; i < routes.length; i++) {
    const route = routes.at(i);
    for (let node = route.start; node !== route.end; node = node.next) if (node.isStop) seeds.push(node);
  }
  limitRoutes(read());
  heat = read();
  isStrict = readFlag();
  tolerated = read() * (isStrict ? 0 : min(routeCount, MOST_LAX_ROUTES));
  if (heat > 0 && unserved.length === 0) {
    if (overloadPrice.value === 0)
      overloadPrice.value = max(heat, (FIRST_PRICE * totalValue()) / seeds.length);
    if (warpPrice.value === 0) warpPrice.value = kinds.at(0).rate;
    if (!hasPeaks) terms.overloadPrice = overloadPrice.value;
    if (hasWindows && !hasPairs && !needsScheduler) terms.warpPrice = warpPrice.value;
  }
  repriceAll();
  bestPlan.length = 0;
  bestLoss = Infinity;
  if (isSound() && !isStrict) keepBest();
}

/** Writes the present value and plan, then the best plan of the stint that keeps every limit, if there was one. */
export function endStint(): void {
  if (isStrict) rollBack(0);
  output.push(totalValue());
  writePlan(output);
  for (let i = 0; i < bestPlan.length; i++) output.push(bestPlan.at(i));
}

function isSound(): bool {
  return terms.overloaded + terms.warped === 0;
}

export function workDone(): i32 {
  return terms.work;
}

/** Gives a request its cheapest place, if it has one. */
export function fit(request: i32, isThorough: bool): bool {
  beginStep();
  const isPlaced = insert(stops.at(request), Infinity, isThorough ? Care.Thorough : Care.Quick);
  forget();
  return isPlaced;
}

/** Returns false if there is nothing more to do. */
export function takeSteps(count: i32): bool {
  for (let step = 0; step < count; step++) {
    if (seeds.length === 0 || (heat < 0 && unserved.length === 0)) return false;
    adjustPrices();
    const routesBefore = routeCount;
    if (!(heat < 0 ? fittingStep() : annealingStep())) continue;
    value += change();
    // The journal is kept while a limit is broken, so that the stint can end on a sound plan.
    if (!isSound()) continue;
    forget();
    if (isStrict) continue;
    const loss = lossOf(0);
    const margin = 1e-9 * abs(bestValue) * (routeCount < routesBefore ? -1 : 1);
    if (loss < bestLoss || (loss === bestLoss && value < bestValue - margin)) keepBest();
  }
  return true;
}

function keepBest(): void {
  bestLoss = lossOf(0);
  bestValue = value;
  bestPlan.length = 0;
  writePlan(bestPlan);
}

function writePlan(tape: List<f64>): void {
  writeRoutes(tape);
  tape.push(unserved.length);
  for (let i = 0; i < unserved.length; i++) tape.push(unserved.at(i).index);
}

/** The worth of the unserved requests from the `first` on. */
function lossOf(first: i32): f64 {
  let loss: f64 = 0;
  for (let i = first; i < unserved.length; i++) loss += unserved.at(i).worth;
  return loss;
}

function adjustPrices(): void {
  overloadPrice.kept += i32(terms.overloaded <= tolerated);
  warpPrice.kept += i32(terms.warped === 0);
  if (++pricedSteps < STEPS_PER_PRICE) return;
  pricedSteps = 0;
  if (terms.overloadPrice < HARD) terms.overloadPrice = overloadPrice.adjust();
  if (terms.warpPrice < HARD) terms.warpPrice = warpPrice.adjust();
  repriceAll();
}

function repriceAll(): void {
  for (let i = 0; i < routes.length; i++) reprice(routes.at(i));
  value = totalValue();
}

function annealingStep(): bool {
  const start = mark();
  const routesBefore = routeCount;
  // The bound is drawn first, so that a step can give up as soon as it has passed it.
  const allowance = -heat * Math.log(uniform());
  let isAccepted = beginRuin();
  const untried = offerUnserved();
  const lossBefore = lossOf(untried);
  const wantsAll = terms.balance !== Balance.None;
  const isCostAll = lossBefore === 0 && !(wantsAll && routesBefore < routes.length);
  sortRequests(removed, lossBefore > 0);
  const opens = uniform() < OPENING_RATE;
  let loss: f64 = 0;
  let failures = 0;
  for (let i = 0; i < removed.length && isAccepted; i++) {
    const request = removed.at(i);
    if (i === 0 && opens && insertAlone(request)) continue;
    if (insert(request, isCostAll ? allowance - change() : Infinity, Care.Quick)) continue;
    removed.set(failures++, request);
    loss += request.worth;
    isAccepted = loss <= lossBefore;
  }
  if (isAccepted && loss === lossBefore)
    isAccepted = wantsAll && routeCount !== routesBefore ? routeCount > routesBefore : change() < allowance;
  return endStep(isAccepted, start, untried, failures);
}

/** Takes a step that leaves fewer requests out, or ones that have been out less often. */
function fittingStep(): bool {
  const start = mark();
  let isAccepted = beginRuin();
  const untried = offerUnserved();
  let absences: f64 = 0;
  for (let i = untried; i < unserved.length; i++) absences -= unserved.at(i).absences;
  sortRequests(removed, false);
  let failures = 0;
  for (let i = 0; i < removed.length && isAccepted; i++) {
    const request = removed.at(i);
    if (insert(request, Infinity, Care.Quick)) continue;
    removed.set(failures++, request);
    absences += request.absences;
    isAccepted = failures < unserved.length - untried || absences <= 0;
  }
  endStep(isAccepted, start, untried, failures);
  for (let i = 0; i < unserved.length; i++) unserved.at(i).absences++;
  return isAccepted;
}

/** @param failures How many of the first of `removed` found no place. */
function endStep(isAccepted: bool, start: i32, untried: i32, failures: i32): bool {
  if (!isAccepted) {
    rollBack(start);
    return false;
  }
  unserved.length = untried;
  for (let i = 0; i < failures; i++) unserved.push(removed.at(i));
  return true;
}

/** Moves a few unserved requests to the end of their list, and adds them to `removed`. Returns how many stay. */
function offerUnserved(): i32 {
  const untried = max(0, unserved.length - MOST_UNSERVED_TRIED);
  for (let i = unserved.length - 1; i >= untried; i--) {
    unserved.swap(i, below(i + 1));
    removed.push(unserved.at(i));
  }
  return untried;
}

/** Begins a step. Returns whether what is left keeps the hard limits: a shorter route can be a slower one. */
function beginRuin(): bool {
  beginStep();
  removed.length = 0;
  cuts.length = 0;
  const pool = unserved.length > 0 && below(2) === 0 ? unserved : seeds;
  const seed = pool.at(below(pool.length));
  if (seed.route !== OUT && !exchange(seed, seeds)) return false;
  ruin(seed, f64(seeds.length) / max(1, routeCount));
  return change() < Infinity;
}
