import type { Stopped } from "@karakuri/core";
import { type Budget, Random } from "@karakuri/runtime";
import type { Engine, Length, Outcome, Stint } from "../engine/engine.ts";
import type { Model } from "../engine/model.ts";
import { costOf, joined, type Plan } from "../engine/plan.ts";
import type { Route } from "../problem.ts";
import { coolingFor } from "./cooling.ts";
import { isBetter, type Objective, shareLimitFor } from "./objective.ts";
import { dealVehicles, idleVehicles, regionCount, splitIntoRegions } from "./regions.ts";
import { MOST_THREADS, type Threads, withThreads } from "./threads.ts";

export const WORK_PER_SECOND = 7e7;
/** A first guess, for one thread. */
const STEPS_PER_SECOND = 140_000;

const LONGEST_STINT_SECONDS = 0.02;
/** The heat changes about this often in a short round. */
const SWEEPS_PER_ROUND = 60;
/** A larger plan would seldom be free of overload everywhere at once, so each stint must end without any. */
const MOST_LAX_STOPS = 1500;

/** Each is a share of the budget that is left. */
const FITTING_SHARE = 0.25;
const SHRINKING_SHARE = 0.5;
const UNBALANCED_SHARE = 0.3;

export interface Task extends Objective {
  /** Whether to balance among only as many vehicles as are needed without it. */
  keepsFleetSize: boolean;
  /** Routes to start from. */
  firstRoutes: Route[];
  /** Whether no vehicle can serve a stop alone. Such stops are tried only at the start and at the end. */
  isHopeless(stop: number): boolean;
  onBest(cost: number): void;
}

export interface Found {
  routes: Route[];
  stopped: Stopped;
  /** With `balance`, the best routes found without it. */
  unbalanced?: Route[];
}

export function search(engine: Engine, task: Task, budget: Budget): Promise<Found> {
  return withThreads(engine, budget, (threads) => new Search(engine, task, threads, budget.seed).run(budget));
}

/** The steps after which a search that has found nothing better gives up: some 20,000 for 30 stops. */
function patienceFor(stops: number): number {
  return 3000 + Math.min(1.5, stops / 50) * stops ** 3;
}

/** Leads the threads through the stages of a search, and keeps its best plan. */
class Search {
  private readonly model: Model;
  private readonly random: Random;
  private readonly patience: number;
  private objective: Objective;
  private best: Plan = { routes: [], unserved: [] };
  private maxRoutes = Infinity;
  private steps = 0;
  private stepsAtBest = 0;

  constructor(
    private readonly engine: Engine,
    private readonly task: Task,
    private readonly threads: Threads,
    seed: number,
  ) {
    this.model = engine.model;
    this.random = new Random(seed, MOST_THREADS);
    this.patience = patienceFor(this.model.problem.stops.length);
    this.objective = { fewestVehicles: task.fewestVehicles };
  }

  async run(budget: Budget): Promise<Found> {
    const { engine, task, model } = this;
    const useSavings = task.firstRoutes.length === 0 && model.suitsSavings;
    const first = await this.filled(useSavings ? engine.savingsRoutes() : task.firstRoutes, false);
    this.best = { ...first, unserved: first.unserved.filter((request) => !task.isHopeless(request)) };
    if (this.best.unserved.length > 0) await this.fit(this.best, budget.part(FITTING_SHARE));
    if (task.fewestVehicles) await this.shrinkFleet(budget.part(SHRINKING_SHARE));
    let isConverged = await this.anneal(task.balance ? budget.part(UNBALANCED_SHARE) : budget);
    const unbalanced = task.balance && this.best.routes;
    if (task.balance) {
      this.objective = task;
      if (task.keepsFleetSize) this.maxRoutes = this.best.routes.length;
      this.best = { ...this.best, routes: engine.cost(this.best.routes, shareLimitFor(task, this.best)) };
      isConverged = await this.anneal(budget);
    }
    const { routes } = await this.filled(this.best.routes, true);
    return { routes, stopped: isConverged ? "converged" : budget.stopped, unbalanced };
  }

  /** Those of the routes that keep every limit, with each further request that fits. */
  private filled(given: Route[], isThorough: boolean): Promise<Plan> {
    const { engine, model } = this;
    const routes = engine.cost(given);
    const served = new Set(routes.flatMap((route) => route.visits));
    const unserved = model.requests.filter((request) => !served.has(request));
    return engine.fill({ routes, unserved }, idleVehicles(model, routes, unserved.length), isThorough);
  }

  /** Tries to find room for unserved requests, at any cost. Returns whether all are served. */
  private async fit(start: Plan, budget: Budget): Promise<boolean> {
    const steps = this.patience / 2;
    let plans = new Array<Plan>(this.threads.count).fill(start);
    for (const lastStep = this.steps + steps; !budget.exhausted && this.steps < lastStep; ) {
      const length = this.stintLength(budget, steps, plans.length);
      const starts = plans.flatMap((plan) => dealVehicles(this.model, [plan], this.maxRoutes, this.random));
      const outcomes = await this.runStints(
        starts.map((each) => ({ ...each, ...length })),
        budget,
      );
      for (const { best } of outcomes) if (best) this.offer(best);
      plans = outcomes.map(({ current }) => current);
      if (plans.some(({ unserved }) => unserved.length === 0)) return true;
    }
    return false;
  }

  /** Takes the shortest route away, for as long as the others can take its stops. */
  private async shrinkFleet(budget: Budget): Promise<void> {
    const { leastRoutes, worth } = this.model;
    while (this.best.unserved.length === 0 && this.best.routes.length > leastRoutes) {
      const [shortest, ...routes] = this.best.routes.toSorted((a, b) => a.visits.length - b.visits.length);
      this.maxRoutes = routes.length;
      if (
        !(await this.fit({ routes, unserved: shortest.visits.filter((visit) => worth[visit] > 0) }, budget))
      )
        break;
    }
    this.maxRoutes = this.best.unserved.length === 0 ? this.best.routes.length : Infinity;
  }

  /** Anneals in rounds of growing length, or in one where there is no hope of converging. Returns whether it did. */
  private async anneal(budget: Budget): Promise<boolean> {
    const { patience } = this;
    this.stepsAtBest = this.steps;
    let stepsPerSecond = STEPS_PER_SECOND * this.threads.count;
    for (let length = patience / 12; !budget.exhausted; length *= 1.5) {
      const [stepsBefore, secondsBefore] = [this.steps, budget.elapsed];
      const stepsLeft = stepsPerSecond * budget.remaining;
      await this.cool(6 * length > stepsLeft ? Infinity : length, stepsLeft, budget.part(1));
      if (this.steps - this.stepsAtBest >= patience) return !budget.exhausted;
      stepsPerSecond = (this.steps - stepsBefore) / (budget.elapsed - secondsBefore);
    }
    return false;
  }

  /** One round, from hot to cold, within both a number of steps and a budget. */
  private async cool(steps: number, stepsLeft: number, budget: Budget): Promise<void> {
    const { model, random, threads } = this;
    const firstStep = this.steps;
    const conditionsAt = coolingFor(model, this.best, steps < Infinity ? Infinity : stepsLeft);
    let current = this.best;
    while (!budget.exhausted && this.steps - firstStep < steps) {
      const regions = splitIntoRegions(model, current, regionCount(model, current, threads.count), random);
      const terms = {
        ...conditionsAt(Math.max(budget.fraction, (this.steps - firstStep) / steps)),
        ...this.stintLength(budget, steps, Math.max(regions.length, threads.count)),
        shareLimit: shareLimitFor(this.objective, this.best),
        isStrict: model.problem.stops.length > MOST_LAX_STOPS,
      };
      const stints = dealVehicles(model, regions, this.maxRoutes, random).map((start) => ({
        ...start,
        ...terms,
      }));
      // Threads beyond one for each region race the others.
      while (stints.length < threads.count) stints.push(stints[stints.length - regions.length]);
      const outcomes = await this.runStints(stints, budget);
      const winners = regions.map((_, region) =>
        this.winner(outcomes.filter((_, i) => i % regions.length === region)),
      );
      current = joined(winners.map((winner) => winner.current));
      const bests = winners.map((winner) => winner.best);
      if (bests.every((best) => best !== undefined)) this.offer(joined(bests));
    }
  }

  /** The leading plan and the best plan of stints that began alike. */
  private winner(outcomes: Outcome[]): Outcome {
    const { model, objective } = this;
    return outcomes.reduce((a, b) => {
      const lead = model.lossOf(a.current.unserved) - model.lossOf(b.current.unserved) || a.value - b.value;
      const best = b.best && (!a.best || isBetter(model, objective, b.best, a.best)) ? b.best : a.best;
      return { ...(lead > 0 ? b : a), best };
    });
  }

  /** @param count How many stints make one sweep of the plan. */
  private stintLength(budget: Budget, steps: number, count: number): Length {
    const seconds = Math.min(LONGEST_STINT_SECONDS, budget.seconds / SWEEPS_PER_ROUND);
    return {
      steps: steps / SWEEPS_PER_ROUND / count,
      work: budget.repeatable ? seconds * WORK_PER_SECOND : Infinity,
      seconds: budget.repeatable ? Infinity : seconds,
    };
  }

  private async runStints(stints: Stint[], budget: Budget): Promise<Outcome[]> {
    const outcomes = await this.threads.run(stints, budget);
    for (const { steps } of outcomes) this.steps += steps;
    return outcomes;
  }

  private offer(plan: Plan): void {
    if (!isBetter(this.model, this.objective, plan, this.best)) return;
    this.best = plan;
    this.stepsAtBest = this.steps;
    if (this.task.fewestVehicles && plan.unserved.length === 0)
      this.maxRoutes = Math.min(this.maxRoutes, plan.routes.length);
    this.task.onBest(costOf(plan));
  }
}
