import { type Budget, breathe, isBreathDue, now, Random } from "@karakuri/runtime";
import type { Route } from "../problem.ts";
import { Exchanger } from "./exchange.ts";
import { Inserter } from "./insertion.ts";
import type { Model } from "./model.ts";
import type { Neighbours } from "./neighbours.ts";
import { InsertionOrder } from "./order.ts";
import { lossOf, type Plan, type ShareLimit } from "./plan.ts";
import { Ruiner } from "./ruin.ts";
import { OUT, Solution } from "./solution.ts";

const STEPS_PER_LOOK_AT_CLOCK = 16;
/** The price of overload moves so that this share of steps ends without any. */
const FEASIBLE_SHARE = 0.3;
const STEPS_PER_PRICE = 100;
const PRICE_FACTOR = 1.05;
const TAIL_SWAP_RATE = 0.1;
const TTAIL = 0;
const CROSS = 0.5;
const VEHICLE_SWAP_RATE = 0.05;
const MOST_UNSERVED_TRIED = 8;
const SOFT = 1;

/** A short stretch of search, on a plan or a region of one. */
export interface Stint {
  plan: Plan;
  /** Further vehicles that it may use. */
  idle: number[];
  maxRoutes: number;
  shareLimit: ShareLimit | undefined;
  /** The temperature; or undefined to care only for serving every request. */
  heat: number | undefined;
  /** It ends with the first of these. */
  steps: number;
  work: number;
  seconds: number;
}

export interface Outcome {
  current: Plan;
  best: Plan;
  steps: number;
  work: number;
}

/** One thread's ruin and recreate, under simulated annealing. */
export class Annealer {
  private readonly model: Model;
  private readonly neighbours: Neighbours;
  private readonly budget: Budget;
  private readonly random: Random;
  private readonly solution: Solution;
  private readonly inserter: Inserter;
  private readonly ruiner: Ruiner;
  private readonly exchanger: Exchanger;
  private readonly order: InsertionOrder;
  private readonly removed: number[] = [];
  /** For each request, the steps that it has spent unserved. */
  private readonly absences: Float64Array;
  private overloadPrice = 0;
  private feasibleSteps = 0;
  private pricedSteps = 0;

  private stops: number[] = [];
  private unserved: number[] = [];

  constructor(model: Model, neighbours: Neighbours, budget: Budget, thread: number) {
    this.model = model;
    this.neighbours = neighbours;
    this.budget = budget;
    this.random = new Random(budget.seed, thread);
    this.solution = new Solution(model);
    this.inserter = new Inserter(this.solution, neighbours, this.random);
    this.ruiner = new Ruiner(this.solution, neighbours, this.random, this.removed, this.inserter.gaps);
    this.exchanger = new Exchanger(this.solution);
    this.order = new InsertionOrder(model, this.random);
    this.absences = new Float64Array(model.stopCount);
  }

  /** Those of the routes that keep every limit, with their costs. */
  cost(routes: Route[], shareLimit?: ShareLimit): Plan["routes"] {
    this.start(routes, [], Infinity, shareLimit);
    return this.solution.routes().filter(({ vehicle }) => this.solution.value[vehicle] < Infinity);
  }

  /** Adds each unserved request that fits. If `isThorough`, none that is left out fits anywhere in the result. */
  async fill(plan: Plan, idle: number[], maxRoutes: number, isThorough: boolean): Promise<Plan> {
    const { solution, inserter } = this;
    this.start(plan.routes, idle, maxRoutes, undefined);
    inserter.isThorough = isThorough;
    let unserved = this.order.hardestFirst(plan.unserved);
    for (let before = Infinity; unserved.length < before; ) {
      before = isThorough ? unserved.length : 0;
      const left: number[] = [];
      for (const request of unserved) {
        solution.begin();
        if (!inserter.insert(request, Infinity)) left.push(request);
        solution.forget();
        if (isBreathDue()) await breathe();
      }
      unserved = left;
    }
    inserter.isThorough = false;
    return { routes: solution.routes(), unserved };
  }

  run(stint: Stint): Outcome {
    const { solution, model } = this;
    const { plan, heat } = stint;
    const deadline = now() + 1000 * stint.seconds;
    solution.work = 0;
    this.start(plan.routes, stint.idle, stint.maxRoutes, stint.shareLimit);
    this.unserved = [...plan.unserved];
    this.stops = plan.routes.flatMap((route) => route.visits.filter((visit) => visit >= 0));
    for (const request of plan.unserved) this.stops.push(request);
    const mayOverload = heat !== undefined && !model.hasPeaks && plan.unserved.length === 0 && SOFT > 0;
    if (mayOverload) this.overloadPrice ||= 10 * heat;

    let best = { routes: solution.routes(), unserved: plan.unserved };
    let bestLoss = lossOf(model, plan.unserved);
    let bestValue = solution.total();
    let value = bestValue;
    let steps = 0;
    while (steps < stint.steps && solution.work < stint.work && this.stops.length > 0) {
      if (++steps % STEPS_PER_LOOK_AT_CLOCK === 0 && (now() > deadline || this.budget.exhausted)) break;
      if (mayOverload) value += this.adjustPrice();
      const routeCount = solution.routeCount;
      const isAccepted = heat === undefined ? this.fittingStep() : this.annealingStep(heat);
      if (!isAccepted) continue;
      value += solution.change;
      if (solution.overloadedCount > 0) continue;
      // The journal is kept while there is overload, so that the stint can end on a sound plan.
      solution.forget();
      const loss = lossOf(model, this.unserved);
      const margin = 1e-9 * Math.abs(bestValue) * (routeCount > solution.routeCount ? -1 : 1);
      if (loss < bestLoss || (loss === bestLoss && value < bestValue - margin)) {
        best = { routes: solution.routes(), unserved: [...this.unserved] };
        bestLoss = loss;
        bestValue = value;
        if (heat === undefined && loss === 0) break;
      }
    }
    solution.rollBack(0);
    return {
      current: { routes: solution.routes(), unserved: this.unserved },
      best,
      steps,
      work: solution.work,
    };
  }

  private start(
    routes: Route[],
    idle: number[],
    maxRoutes: number,
    shareLimit: ShareLimit | undefined,
  ): void {
    this.solution.overloadPrice = Infinity;
    this.solution.shareLimit = shareLimit;
    this.solution.reset(routes, idle);
    this.inserter.maxRoutes = maxRoutes;
    this.inserter.gaps.length = 0;
  }

  /** Returns the change in the solution's value. */
  private adjustPrice(): number {
    const { solution } = this;
    if (solution.overloadedCount === 0) this.feasibleSteps++;
    if (++this.pricedSteps === STEPS_PER_PRICE) {
      const isTooFree = this.feasibleSteps < FEASIBLE_SHARE * STEPS_PER_PRICE;
      const price = this.overloadPrice * (isTooFree ? PRICE_FACTOR : 1 / PRICE_FACTOR);
      this.overloadPrice = Math.min(Math.max(price, 1e-9), 1e12);
      this.feasibleSteps = 0;
      this.pricedSteps = 0;
    }
    return solution.overloadPrice === this.overloadPrice ? 0 : solution.setOverloadPrice(this.overloadPrice);
  }

  private annealingStep(heat: number): boolean {
    const { solution, random, model, removed } = this;
    const { mark, routeCount } = solution;
    // The bound is drawn first, so that a step can give up as soon as it has passed it.
    const allowance = -heat * Math.log(1 - random.float());
    let isAccepted = this.ruin();
    const untried = this.unserved.length === 0 ? this.unserved : this.offerUnserved();
    const lossBefore = lossOf(model, this.unserved) - lossOf(model, untried);
    const mayUseMore = solution.shareLimit !== undefined && routeCount < solution.vehicles.length;
    const isCostAll = lossBefore === 0 && !mayUseMore;
    this.order.sort(removed, lossBefore > 0);
    let loss = 0;
    let failures = 0;
    for (let i = 0; i < removed.length && isAccepted; i++) {
      const request = removed[i];
      if (this.inserter.insert(request, isCostAll ? allowance - solution.change : Infinity)) continue;
      removed[failures++] = request;
      loss += model.worth[request];
      isAccepted = loss <= lossBefore;
    }
    if (isAccepted && loss === lossBefore) {
      const isUseAll = solution.shareLimit !== undefined && solution.routeCount !== routeCount;
      isAccepted = isUseAll ? solution.routeCount > routeCount : solution.change < allowance;
    }
    if (!isAccepted) solution.rollBack(mark);
    else if (lossBefore > 0) this.unserved = untried.concat(removed.slice(0, failures));
    return isAccepted;
  }

  /** Takes a step that leaves fewer requests out, or ones that have been out less often. */
  private fittingStep(): boolean {
    const { solution, absences, removed } = this;
    const { mark } = solution;
    let isAccepted = this.ruin();
    const untried = this.offerUnserved();
    const tried = this.unserved.slice(untried.length);
    const absentBefore = tried.reduce((sum, request) => sum + absences[request], 0);
    const failed: number[] = [];
    let absent = 0;
    this.order.sort(removed, false);
    for (let i = 0; i < removed.length && isAccepted; i++) {
      if (this.inserter.insert(removed[i], Infinity)) continue;
      failed.push(removed[i]);
      absent += absences[removed[i]];
      isAccepted = failed.length < tried.length || absent <= absentBefore;
    }
    if (isAccepted) this.unserved = untried.concat(failed);
    else solution.rollBack(mark);
    for (const request of this.unserved) absences[request]++;
    return isAccepted;
  }

  /** Moves a few unserved requests to the end of their list, adds them to `removed`, and returns the others. */
  private offerUnserved(): number[] {
    const { unserved, random } = this;
    const kept = Math.max(0, unserved.length - MOST_UNSERVED_TRIED);
    for (let i = unserved.length - 1; i >= kept; i--) {
      const j = random.below(i + 1);
      [unserved[i], unserved[j]] = [unserved[j], unserved[i]];
      this.removed.push(unserved[i]);
    }
    return unserved.slice(0, kept);
  }

  /** Begins a step. Returns whether what is left keeps the hard limits: a shorter route can be a slower one. */
  private ruin(): boolean {
    const { solution, random, stops, unserved } = this;
    solution.begin();
    this.removed.length = 0;
    this.inserter.gaps.length = 0;
    const seeds = unserved.length > 0 && random.float() < 0.5 ? unserved : stops;
    const seed = seeds[random.below(seeds.length)];
    if (solution.route[seed] !== OUT && !this.exchange(seed)) return false;
    this.ruiner.ruin(seed, stops.length / Math.max(1, solution.routeCount));
    return solution.change < Infinity;
  }

  /** Now and then, recombines the seed's route with another, or gives it another vehicle. */
  private exchange(seed: number): boolean {
    const { solution, random, model, exchanger } = this;
    const { width, stops } = this.neighbours;
    const route = solution.route[seed];
    const draw = random.float();
    if (draw < (model.isTimed ? TTAIL : TAIL_SWAP_RATE)) {
      if (width === 0 || model.problem.pairs.length > 0) return true;
      const near = stops[seed * width + random.below(Math.min(width, P_NEAR))];
      if (solution.route[near] === OUT) return true;
      if (!model.isTimed && random.float() < CROSS) return exchanger.cross(seed, near);
      return solution.route[near] === route || exchanger.swapTails(seed, solution.prev[near]);
    }
    if (model.kinds.length === 1 || draw < 1 - VEHICLE_SWAP_RATE) return true;
    const idle = solution.idle[random.below(model.kinds.length)];
    const other =
      idle.length > 0 && random.float() < 0.5
        ? idle[idle.length - 1]
        : solution.route[this.stops[random.below(this.stops.length)]];
    if (other === OUT || solution.kinds[other] === solution.kinds[route]) return true;
    return exchanger.swapTails(solution.startOf(route), solution.startOf(other));
  }
}
const P_NEAR = 16;
