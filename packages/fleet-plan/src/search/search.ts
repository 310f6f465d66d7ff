import type { Stopped } from "@karakuri/core";
import { type Budget, breathe, Random, withWorkers } from "@karakuri/runtime";
import { between } from "../metric.ts";
import { type Balance, type Problem, type Route, reloadAt } from "../problem.ts";
import worker from "../worker.ts";
import { Annealer, type Outcome, type Stint } from "./annealer.ts";
import { Model } from "./model.ts";
import { findNeighbours } from "./neighbours.ts";
import { costOf, joined, largestShare, lossOf, type Plan, type ShareLimit } from "./plan.ts";
import { splitIntoRegions } from "./regions.ts";
import { savingsRoutes, suitsSavings } from "./savings.ts";

export const WORK_PER_SECOND = 1.5e8;
const STEPS_PER_SECOND = 150_000;

const STOPS_PER_THREAD = 50;
const MOST_THREADS = 16;
const STOPS_PER_REGION = 1500;
const LEAST_ROUTES_PER_REGION = 6;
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
  problem: Problem;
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

export async function search(task: Task, budget: Budget): Promise<Found> {
  const { problem } = task;
  const needsDurations = task.balance === "hours";
  const model = new Model(problem, needsDurations);
  const neighbours = await findNeighbours(model);
  const annealer = new Annealer(model, neighbours, budget, 0);
  const threads = Math.min(budget.threads, MOST_THREADS, Math.ceil(model.stopCount / STOPS_PER_THREAD));
  const requests = [...new Set(model.request)];

  return withWorkers(worker, async (workers) => {
    const opening = { problem: model.problem, needsDurations, neighbours, budget: budget.shared };
    void workers.runEach(threads - 1, "open", (i) => ({ ...opening, thread: i + 1 }));
    const run: RunStint = async (thread, stint) =>
      thread === 0 ? annealer.run(stint) : workers.run(thread - 1, "run", stint);
    const useSavings = task.firstRoutes.length === 0 && suitsSavings(model);
    const routes = annealer.cost(useSavings ? savingsRoutes(model, neighbours, requests) : task.firstRoutes);
    const served = new Set(routes.flatMap((route) => route.visits));
    const planner = new Planner(task, model, annealer, run, Math.max(1, threads), budget);
    const found = await planner.solve({
      routes,
      unserved: requests.filter((request) => !served.has(request)),
    });
    const finalServed = new Set(found.routes.flatMap((route) => route.visits));
    const unserved = requests.filter((request) => !finalServed.has(request));
    if (unserved.length === 0) return found;
    const plan = { routes: annealer.cost(found.routes), unserved };
    return {
      ...found,
      routes: (await annealer.fill(plan, planner.idleVehicles(plan, Infinity), Infinity, true)).routes,
    };
  });
}

/** Leads the threads through the stages of a search, and keeps its best plan. */
class Planner {
  private readonly task: Task;
  private readonly model: Model;
  private readonly annealer: Annealer;
  private readonly run: RunStint;
  private readonly threads: number;
  private readonly budget: Budget;
  private readonly random: Random;
  private best: Plan = { routes: [], unserved: [] };
  private maxRoutes = Infinity;
  private balance: Balance | undefined;
  private steps = 0;
  private stepsAtBest = 0;

  constructor(task: Task, model: Model, annealer: Annealer, run: RunStint, threads: number, budget: Budget) {
    this.task = task;
    this.model = model;
    this.annealer = annealer;
    this.run = run;
    this.threads = threads;
    this.budget = budget;
    this.random = new Random(budget.seed, MOST_THREADS);
  }

  async solve(first: Plan): Promise<Found> {
    const { budget, task } = this;
    const { routes, unserved } = await this.annealer.fill(
      first,
      this.idleVehicles(first, Infinity),
      Infinity,
      false,
    );
    this.best = { routes, unserved: unserved.filter((request) => !task.isHopeless(request)) };
    if (this.best.unserved.length > 0) await this.fit(this.best, budget.part(FITTING_SHARE));
    if (task.fewestVehicles) await this.shrinkFleet(budget.part(SHRINKING_SHARE));
    let isConverged = await this.anneal(task.balance ? budget.part(UNBALANCED_SHARE) : budget);
    const unbalanced = task.balance && this.best.routes;
    if (task.balance) {
      this.balance = task.balance;
      if (task.keepsFleetSize) this.maxRoutes = this.best.routes.length;
      this.best = { ...this.best, routes: this.annealer.cost(this.best.routes, this.shareLimit()) };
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
    return 500 + 1.5 * this.model.stopCount ** 3;
  }

  /** Tries to find room for unserved requests, at any cost. Returns whether all are served. */
  private async fit(start: Plan, budget: Budget): Promise<boolean> {
    let plans = new Array<Plan>(this.threads).fill(start);
    const lastStep = this.steps + this.patience / 2;
    while (!budget.exhausted && this.steps < lastStep) {
      const length = this.stintLength(budget, this.patience / 2, 1);
      const stints = plans.map((plan) => this.stintsFor(plan, [plan], undefined, length)[0]);
      const outcomes = await this.runAll(stints, budget);
      for (const { best } of outcomes) this.offer(best);
      if (outcomes.some(({ best }) => best.unserved.length === 0)) return true;
      plans = outcomes.map(({ current }) => current);
    }
    return false;
  }

  /** Takes the shortest route away, for as long as the others can take its stops. */
  private async shrinkFleet(budget: Budget): Promise<void> {
    const { model } = this;
    while (this.best.unserved.length === 0 && this.best.routes.length > model.leastRoutes()) {
      const [shortest, ...routes] = this.best.routes.toSorted((a, b) => a.visits.length - b.visits.length);
      const unserved = shortest.visits.filter((visit) => visit >= 0 && model.request[visit] === visit);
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
    const stepsPerStop = Math.min(steps, stepsPerSecond * budget.seconds) / model.stopCount;
    const chill = steps < Infinity ? 1 : Math.min(1, stepsPerStop / TS) ** TE;
    const lastHeat = LAST_HEAT * chill ** 0.3;
    const firstHeat = Math.max(lastHeat, FIRST_HEAT * chill);
    let current = this.best;
    while (!budget.exhausted && this.steps - firstStep < steps) {
      const progress = Math.max(budget.fraction, (this.steps - firstStep) / steps);
      const heat = leg * firstHeat * (lastHeat / firstHeat) ** progress;
      const regions = splitIntoRegions(model, current, this.regionCount(current), this.random);
      const length = this.stintLength(budget, steps, Math.ceil(regions.length / this.threads));
      const stints = this.stintsFor(current, regions, heat, length);
      // Threads beyond one for each region race the others.
      const entries = Array.from(
        { length: Math.max(stints.length, this.threads) },
        (_, i) => stints[i % stints.length],
      );
      const outcomes = await this.runAll(entries, budget);
      const pick = (side: "current" | "best"): Plan =>
        joined(
          regions.map((_, region) =>
            outcomes
              .filter((_, i) => i % regions.length === region)
              .map((outcome) => outcome[side])
              .reduce((a, b) => (this.isBetter(b, a) ? b : a)),
          ),
        );
      current = pick("current");
      this.offer(pick("best"));
      this.offer(current);
      if (this.steps === firstStep) return;
    }
  }

  private regionCount({ routes }: Plan): number {
    const { threads } = this;
    const wanted = threads * Math.ceil(this.model.stopCount / STOPS_PER_REGION / threads);
    return Math.max(1, Math.min(wanted, Math.floor(routes.length / LEAST_ROUTES_PER_REGION)));
  }

  private stintLength(
    budget: Budget,
    steps: number,
    turns: number,
  ): Pick<Stint, "steps" | "work" | "seconds"> {
    const seconds = Math.min(LONGEST_STINT_SECONDS, budget.seconds / SWEEPS_PER_ROUND / turns);
    return {
      steps: Math.ceil(steps / SWEEPS_PER_ROUND / turns / this.threads) + 20,
      work: budget.repeatable ? seconds * WORK_PER_SECOND : Infinity,
      seconds: budget.repeatable ? Infinity : seconds,
    };
  }

  /** Deals the idle vehicles, and the right to use them, among the regions of a plan. */
  private stintsFor(
    whole: Plan,
    regions: Plan[],
    heat: number | undefined,
    length: Pick<Stint, "steps" | "work" | "seconds">,
  ): Stint[] {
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
    const moreLoss = lossOf(this.model, a.unserved) - lossOf(this.model, b.unserved);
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
    const { kinds, kindOf, place } = this.model;
    let cost = 0;
    let legs = 0;
    for (const { vehicle, visits } of this.best.routes) {
      const kind = kinds[kindOf[vehicle]];
      const { start, end, rates } = kind.vehicle;
      let from = start;
      for (const to of [...visits.map((visit) => (visit < 0 ? reloadAt(visit) : place[visit])), end]) {
        cost += kind.legCost(from, to) + rates.duty * between(kind.time, from, to);
        from = to;
      }
      legs += visits.length + 1;
    }
    return cost / legs || 1;
  }
}
