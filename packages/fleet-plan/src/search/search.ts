import type { Stopped } from "@karakuri/core";
import { type Budget, breathe, Random, withWorkers } from "@karakuri/runtime";
import { matricesOf } from "../engine/encode.ts";
import type { Engine, Length, Outcome, Stint } from "../engine/engine.ts";
import type { Model } from "../engine/model.ts";
import { costOf, joined, largestShare, type Plan, type ShareLimit } from "../engine/plan.ts";
import { between } from "../metric.ts";
import { type Balance, type Route, reloadAt } from "../problem.ts";
import worker from "../worker.ts";
import { splitIntoRegions } from "./regions.ts";

export const WORK_PER_SECOND = 1.5e8;
const STEPS_PER_SECOND = 150_000;

const STOPS_PER_THREAD = 50;
const MOST_THREADS = 16;
const MOST_MATRIX_BYTES = 1e9;
const STOPS_PER_REGION = 1500;
const LEAST_ROUTES_PER_REGION = 6;
const MOST_UNSOUND_REGIONS = 4;
const LAX = 0;
const LAXEND = 0.7;
const INNER = 0;
const IDLE_PER_REGION = 12;
const LONGEST_STINT_SECONDS = 0.02;
const SWEEPS_PER_ROUND = 60;

/** In mean legs of the plan that a round starts from. */
const FIRST_HEAT = 2;
const LAST_HEAT = 0.02;
const TS = 1000;
const TE = 0.7;

const FITTING_SHARE = 0.25;
const SHRINKING_SHARE = 0.5;
const UNBALANCED_SHARE = 0.3;
/** A hundredth off the largest share is worth this many hundredths of the cost. */
const BALANCE_WEIGHT = 10;

export interface Objective {
  /** Whether fewer vehicles come before a lower cost. */
  fewestVehicles?: boolean;
  balance?: Balance;
  /** Whether to balance among only as many vehicles as are needed without it. */
  keepsFleetSize?: boolean;
}

export interface Task extends Objective {
  /** Routes to start from. Those that break a limit are taken apart. */
  firstRoutes: Route[];
  /** Whether no vehicle can serve a stop alone. Such stops are tried only at the start and at the end. */
  isHopeless(stop: number): boolean;
  onBest?(cost: number): void;
}

export interface Found {
  routes: Route[];
  stopped: Stopped;
  /** With `balance`, the best routes found without it. */
  unbalanced?: Route[];
}

type RunStint = (thread: number, stint: Stint) => Promise<Outcome>;

export async function search(engine: Engine, task: Task, budget: Budget): Promise<Found> {
  const { model } = engine;
  const { problem, needsDurations, requests } = model;
  const bytes = matricesOf(model).reduce((sum, matrix) => sum + matrix.byteLength, 0);
  const useful = Math.min(
    MOST_THREADS,
    Math.ceil(problem.stops.length / STOPS_PER_THREAD),
    Math.floor(MOST_MATRIX_BYTES / bytes),
  );
  const threads = Math.max(1, Math.min(budget.threads, useful));
  const planOf = (routes: Route[]): Plan => {
    const costed = engine.cost(routes);
    const served = new Set(costed.flatMap((route) => route.visits));
    return { routes: costed, unserved: requests.filter((request) => !served.has(request)) };
  };

  return withWorkers(worker, async (workers) => {
    void workers.runEach(threads - 1, "open", (i) => ({
      problem,
      needsDurations,
      budget: budget.shared,
      thread: i + 1,
    }));
    const run: RunStint = async (thread, stint) => {
      if (thread === 0) return engine.run(stint, budget);
      return workers.run(thread - 1, "run", stint);
    };
    await engine.prepareSearch(budget.seed, 0);
    const planner = new Planner(task, model, engine, run, threads, budget);
    const useSavings = task.firstRoutes.length === 0 && model.suitsSavings;
    const found = await planner.solve(planOf(useSavings ? engine.savingsRoutes() : task.firstRoutes));
    const plan = planOf(found.routes);
    if (plan.unserved.length === 0) return found;
    return { ...found, routes: (await engine.fill(plan, planner.idleVehicles(plan, Infinity), true)).routes };
  });
}

/** Leads the threads through the stages of a search, and keeps its best plan. */
class Planner {
  private readonly task: Task;
  private readonly model: Model;
  private readonly engine: Engine;
  private readonly run: RunStint;
  private readonly threads: number;
  private readonly budget: Budget;
  private readonly random: Random;
  private best: Plan = { routes: [], unserved: [] };
  private maxRoutes = Infinity;
  private balance: Balance | undefined;
  private steps = 0;
  private stepsAtBest = 0;

  constructor(task: Task, model: Model, engine: Engine, run: RunStint, threads: number, budget: Budget) {
    this.task = task;
    this.model = model;
    this.engine = engine;
    this.run = run;
    this.threads = threads;
    this.budget = budget;
    this.random = new Random(budget.seed, MOST_THREADS);
  }

  async solve(first: Plan): Promise<Found> {
    const { budget, task } = this;
    const { routes, unserved } = await this.engine.fill(first, this.idleVehicles(first, Infinity), false);
    this.best = { routes, unserved: unserved.filter((request) => !task.isHopeless(request)) };
    if (this.best.unserved.length > 0) await this.fit(this.best, budget.part(FITTING_SHARE));
    if (task.fewestVehicles) await this.shrinkFleet(budget.part(SHRINKING_SHARE));
    let isConverged = await this.anneal(task.balance ? budget.part(UNBALANCED_SHARE) : budget);
    const unbalanced = task.balance && this.best.routes;
    if (task.balance) {
      this.balance = task.balance;
      if (task.keepsFleetSize) this.maxRoutes = this.best.routes.length;
      this.best = { ...this.best, routes: this.engine.cost(this.best.routes, this.shareLimit()) };
      isConverged = await this.anneal(budget);
    }
    return { routes: this.best.routes, stopped: isConverged ? "converged" : budget.stopped, unbalanced };
  }

  /** Up to `most` unused vehicles of each kind. */
  idleVehicles({ routes }: Plan, most: number): number[] {
    const used = new Set(routes.map((route) => route.vehicle));
    return this.model.fleet.flatMap((vehicles) =>
      vehicles
        .slice(0, used.size + most)
        .filter((vehicle) => !used.has(vehicle))
        .slice(0, most),
    );
  }

  /** The steps after which a search that has found nothing better gives up. */
  private get patience(): number {
    return 500 + 1.5 * this.model.problem.stops.length ** 3;
  }

  /** Tries to find room for unserved requests, at any cost. Returns whether all are served. */
  private async fit(start: Plan, budget: Budget): Promise<boolean> {
    let plans = new Array<Plan>(this.threads).fill(start);
    const lastStep = this.steps + this.patience / 2;
    while (!budget.exhausted && this.steps < lastStep) {
      const length = this.stintLength(budget, this.patience / 2, 1);
      const stints = plans.map((plan) => this.stintsFor(plan, [plan], undefined, length)[0]);
      const outcomes = await this.runAll(stints, budget);
      for (const { best } of outcomes) if (best) this.offer(best);
      if (outcomes.some(({ current }) => current.unserved.length === 0)) return true;
      plans = outcomes.map(({ current }) => current);
    }
    return false;
  }

  /** Takes the shortest route away, for as long as the others can take its stops. */
  private async shrinkFleet(budget: Budget): Promise<void> {
    const { model } = this;
    while (this.best.unserved.length === 0 && this.best.routes.length > model.leastRoutes) {
      const [shortest, ...routes] = this.best.routes.toSorted((a, b) => a.visits.length - b.visits.length);
      const unserved = shortest.visits.filter((visit) => visit >= 0 && model.worth[visit] > 0);
      this.maxRoutes = routes.length;
      if (!(await this.fit({ routes, unserved }, budget))) break;
    }
    this.maxRoutes = this.best.unserved.length === 0 ? this.best.routes.length : Infinity;
  }

  /** Anneals in rounds of growing length, or in one where there is no hope of converging. Returns whether it did. */
  private async anneal(budget: Budget): Promise<boolean> {
    const { patience } = this;
    this.stepsAtBest = this.steps;
    let stepsPerSecond = STEPS_PER_SECOND * this.threads;
    for (let length = patience / 12; !budget.exhausted; length *= 1.5) {
      const [stepsBefore, secondsBefore] = [this.steps, budget.elapsed];
      const isLast = 6 * length > stepsPerSecond * budget.remaining;
      await this.cool(isLast ? Infinity : length, stepsPerSecond, budget.part(1));
      if (this.steps - this.stepsAtBest >= patience || this.steps === stepsBefore) return !budget.exhausted;
      stepsPerSecond = (this.steps - stepsBefore) / (budget.elapsed - secondsBefore);
    }
    return false;
  }

  /** One round: from hot to cold, within both a number of steps and a budget. */
  private async cool(steps: number, stepsPerSecond: number, budget: Budget): Promise<void> {
    const { model } = this;
    const firstStep = this.steps;
    const leg = this.meanLegCost();
    const stepsPerStop = Math.min(steps, stepsPerSecond * budget.seconds) / model.problem.stops.length;
    const chill = steps < Infinity ? 1 : Math.min(1, stepsPerStop / TS) ** TE;
    const lastHeat = LAST_HEAT * chill ** 0.3;
    const firstHeat = Math.max(lastHeat, FIRST_HEAT * chill);
    let current = this.best;
    while (!budget.exhausted && this.steps - firstStep < steps) {
      const progress = Math.max(budget.fraction, (this.steps - firstStep) / steps);
      const heat = leg * firstHeat * (lastHeat / firstHeat) ** progress;
      const regions = splitIntoRegions(model, current, this.regionCount(current), this.random);
      const length = this.stintLength(budget, steps, Math.ceil(regions.length / this.threads));
      const stints = this.stintsFor(current, regions, heat, length).map((stint) => ({
        ...stint,
        laxity: stint.mayEndUnsound ? LAX * Math.max(0, 1 - progress / LAXEND) : 0,
      }));
      // Threads beyond one for each region race the others.
      const entries = Array.from(
        { length: Math.max(stints.length, this.threads) },
        (_, i) => stints[i % stints.length],
      );
      const outcomes = await this.runAll(entries, budget);
      const races = regions.map((_, region) => outcomes.filter((_, i) => i % regions.length === region));
      const leads = (a: Outcome, b: Outcome): number =>
        model.lossOf(a.current.unserved) - model.lossOf(b.current.unserved) || a.value - b.value;
      current = joined(races.map((race) => race.sort(leads)[0].current));
      const bests = races.map((race) =>
        race.reduce<Plan | undefined>(
          (a, { best }) => (best && (!a || this.isBetter(best, a)) ? best : a),
          undefined,
        ),
      );
      if (bests.every((best) => best !== undefined)) this.offer(joined(bests));
      if (this.steps === firstStep) return;
    }
  }

  private regionCount({ routes }: Plan): number {
    const { threads } = this;
    const wanted = threads * Math.ceil(this.model.problem.stops.length / STOPS_PER_REGION / threads);
    return Math.max(1, Math.min(wanted, Math.floor(routes.length / LEAST_ROUTES_PER_REGION)));
  }

  private stintLength(budget: Budget, steps: number, turns: number): Length {
    const seconds = Math.min(LONGEST_STINT_SECONDS, budget.seconds / SWEEPS_PER_ROUND / turns);
    return {
      steps: Math.ceil(steps / SWEEPS_PER_ROUND / turns / this.threads) + 20,
      work: budget.repeatable ? seconds * WORK_PER_SECOND : Infinity,
      seconds: budget.repeatable ? Infinity : seconds,
    };
  }

  /** Deals the idle vehicles, and the right to use them, among the regions of a plan. */
  private stintsFor(whole: Plan, regions: Plan[], heat: number | undefined, length: Length): Stint[] {
    const count = regions.length;
    const idle = this.idleVehicles(whole, IDLE_PER_REGION * count);
    const spare = this.maxRoutes - whole.routes.length;
    const shift = this.random.below(count);
    const shareLimit = this.shareLimit();
    return regions.map((plan, region) => {
      const turn = (region + shift) % count;
      const maxRoutes = plan.routes.length + Math.floor((spare + turn) / count);
      return {
        plan,
        idle: idle.filter((_, i) => i % count === turn),
        maxRoutes,
        shareLimit,
        heat,
        mayEndUnsound: count <= MOST_UNSOUND_REGIONS,
        ...length,
      };
    });
  }

  /** Deals stints to the threads in turn. This thread does its share while the others do theirs. */
  private async runAll(stints: Stint[], budget: Budget): Promise<Outcome[]> {
    const { threads } = this;
    const elsewhere = stints.map((stint, i) =>
      i % threads === 0 ? undefined : this.run(i % threads, stint),
    );
    const outcomes: Outcome[] = [];
    for (let i = 0; i < stints.length; i += threads) {
      outcomes[i] = await this.run(0, stints[i]);
      await breathe();
    }
    for (const [i, outcome] of elsewhere.entries()) if (outcome) outcomes[i] = await outcome;
    for (const { steps, work } of outcomes) {
      this.steps += steps;
      budget.spend(work / threads);
    }
    return outcomes;
  }

  private offer(plan: Plan): void {
    if (!this.isBetter(plan, this.best)) return;
    this.best = plan;
    this.stepsAtBest = this.steps;
    if (this.task.fewestVehicles && plan.unserved.length === 0)
      this.maxRoutes = Math.min(this.maxRoutes, plan.routes.length);
    this.task.onBest?.(costOf(plan));
  }

  private isBetter(a: Plan, b: Plan): boolean {
    const moreLoss = this.model.lossOf(a.unserved) - this.model.lossOf(b.unserved);
    if (moreLoss !== 0) return moreLoss < 0;
    const moreRoutes = a.routes.length - b.routes.length;
    if (moreRoutes !== 0 && this.balance) return moreRoutes > 0;
    if (moreRoutes !== 0 && this.task.fewestVehicles) return moreRoutes < 0;
    const unevenness = this.balance ? (largestShare(a) / largestShare(b) || 1) ** BALANCE_WEIGHT : 1;
    const moreCost = costOf(a) * unevenness - costOf(b);
    return Math.abs(moreCost) > 1e-9 * costOf(b) ? moreCost < 0 : moreRoutes < 0;
  }

  /** Asks each route for a little less than the best plan's largest share, down to an even one. */
  private shareLimit(): ShareLimit | undefined {
    const { balance, best } = this;
    if (!balance) return undefined;
    const largest = largestShare(best);
    const mean = best.routes.reduce((sum, route) => sum + route.share, 0) / best.routes.length;
    const price = (0.5 * BALANCE_WEIGHT * costOf(best)) / (largest || 1) / Math.sqrt(best.routes.length);
    if (balance === "stops") return { balance, floor: Math.floor(mean), cap: Math.ceil(mean), price };
    return { balance, floor: Infinity, cap: Math.max(balance === "load" ? mean : 0, 0.98 * largest), price };
  }

  /** What the best plan's legs cost on average, leaving out what its vehicles cost just for being used. */
  private meanLegCost(): number {
    const { model } = this;
    const { stops, vehicles, travels } = model.problem;
    let cost = 0;
    let legs = 0;
    for (const route of this.best.routes) {
      const vehicle = vehicles[route.vehicle];
      const { metric, rate, extraRate } = model.pricingOf(vehicle);
      const { time, distance = time } = travels[vehicle.travel];
      let from = vehicle.start;
      for (const to of [
        ...route.visits.map((visit) => (visit < 0 ? reloadAt(visit) : stops[visit].place)),
        vehicle.end,
      ]) {
        if (INNER > 0 && (from === vehicle.start || to === vehicle.end))
          cost -= INNER * rate * between(metric, from, to);
        cost +=
          rate * between(metric, from, to) +
          extraRate * between(distance, from, to) +
          vehicle.rates.duty * between(time, from, to);
        from = to;
      }
      legs += route.visits.length + 1;
    }
    return cost / legs || 1;
  }
}
