import type { Budget, Random } from "@karakuri/runtime";
import { Job } from "./job-queue.ts";
import { applyChange, countMember, INCUMBENT, type Population } from "./population.ts";
import type { Scheduler } from "./scheduler.ts";

/** Work is counted in cities passed over. These are the rates for other things, and for a thread. */
const WORK_PER_INITIAL_CITY = 250;
const WORK_PER_DIFFERING_EDGE = 40;
const WORK_PER_PAIR = 400;
export const WORK_PER_SECOND = 80e6;

/** Initializing a population takes about this share of its run. */
const INITIALIZING_SHARE = 0.5;
/** A population below this hardly evolves, so initializing may take a greater share to reach it. */
const LEAST_MEMBERS = 6;
const GREATEST_INITIALIZING_SHARE = 0.65;

/** Children accepted for each AB-cycle: at leisure, and at most. */
const ACCEPTANCE = 1 / 15;
const GREATEST_ACCEPTANCE = 1 / 4;
/** What is left of a run, counted in generations as costly as the latest: at its start, and near its end. */
const GENERATIONS_AT_START = 25;
const GENERATIONS_AT_END = 5;
/** Where accepting more is not enough, a generation that runs late keeps at least this share of the members. */
const LEAST_SURVIVING_SHARE = 0.85;

/** Single cycles are spent when few members still find one, or a generation gains little beside the best one. */
const LEAST_CHANGED_SHARE = 0.3;
const LEAST_GAIN_SHARE = 0.1;
/** Blocks are spent after this many generations with no new best, or with no change at all. */
const IDLE_GENERATIONS = 25;
const STILL_GENERATIONS = 3;
/** How many of a run's best are crossed with the incumbent. */
const ELITE_MEMBERS = 7;

export interface RunContext {
  size: number;
  population: Population;
  scheduler: Scheduler;
  budget: Budget;
  random: Random;
  onBest: (length: number) => void;
}

interface Generation {
  gain: number;
  changedShare: number;
}

/** One population's life: it is initialized, evolved until it converges, and crossed with the incumbent. */
export class Run {
  /** How many members it began with. */
  initialSize = 0;
  /** The best length that they reached by themselves. */
  ownBest = Infinity;
  private readonly context: RunContext;
  private memberCount = 0;
  private acceptance = ACCEPTANCE;
  private greatestDifference = 1;
  private generationSeconds = 0;
  private nearlyOutOfTime = false;

  constructor(context: RunContext) {
    this.context = context;
  }

  /**
   * Leaves the best tour yet as the incumbent.
   *
   * @param wanted How many members to begin with, if time allows.
   * @param next How many the next run wants.
   */
  async evolve(wanted: number, next: number): Promise<void> {
    const { population, budget } = this.context;
    await this.initialize(wanted, next);
    if (!budget.exhausted) {
      population.counts.fill(0);
      for (const member of this.members) countMember(population, member, 1);
      await this.runSingleStage();
      await this.runBlockStage();
    }
    this.ownBest = this.bestLength;
    if (!budget.exhausted && population.lengths[INCUMBENT] < Infinity) {
      this.keepBest(ELITE_MEMBERS);
      population.ring[this.memberCount++] = INCUMBENT;
      countMember(population, INCUMBENT, 1);
      await this.runBlockStage();
    }
    this.updateIncumbent();
  }

  private get members(): Int32Array {
    return this.context.population.ring.subarray(0, this.memberCount);
  }

  private get bestLength(): number {
    const { lengths } = this.context.population;
    return this.members.reduce((best, member) => Math.min(best, lengths[member]), Infinity);
  }

  /**
   * The time that initializing takes tells how many members can converge in the time left. If there would be no
   * time for a larger run after this one, this one takes all of it.
   */
  private async initialize(wanted: number, next: number): Promise<void> {
    const { budget, scheduler, population } = this.context;
    const capacity = population.tours.length - 1;
    const began = budget.elapsed;
    const available = budget.remaining;
    let target = Math.min(scheduler.threads, capacity);
    while (target > this.memberCount) {
      await this.initializeUpTo(target);
      if (budget.exhausted) break;
      const fitting = (this.memberCount * available) / (budget.elapsed - began);
      const affordable = Math.max(
        fitting * INITIALIZING_SHARE,
        Math.min(LEAST_MEMBERS, fitting * GREATEST_INITIALIZING_SHARE),
      );
      const isLast = this.memberCount >= wanted && next > wanted && affordable < wanted + next / 2;
      target = Math.floor(Math.min(isLast ? next : wanted, capacity, affordable, 2 * this.memberCount));
    }
    this.initialSize = this.memberCount;
  }

  private async initializeUpTo(count: number): Promise<void> {
    const { size, population, scheduler, budget } = this.context;
    for (let place = this.memberCount; place < count; place++) {
      population.ring[place] = place + 1;
      population.lengths[place + 1] = Infinity;
    }
    await scheduler.run({ job: Job.initialize, from: this.memberCount, to: count, acceptance: 0 });
    budget.spend(Math.ceil((count - this.memberCount) / scheduler.threads) * size * WORK_PER_INITIAL_CITY);
    this.memberCount = count;
    this.context.onBest(this.bestLength);
  }

  private async runSingleStage(): Promise<void> {
    for (let greatestGain = 0; !this.context.budget.exhausted && !this.nearlyOutOfTime; ) {
      const { gain, changedShare } = await this.generation(Job.singles);
      greatestGain = Math.max(greatestGain, gain);
      if (changedShare < LEAST_CHANGED_SHARE || gain < LEAST_GAIN_SHARE * greatestGain) return;
    }
  }

  private async runBlockStage(): Promise<void> {
    let idle = 0;
    let still = 0;
    while (!this.context.budget.exhausted && idle < IDLE_GENERATIONS && still < STILL_GENERATIONS) {
      const before = this.bestLength;
      const { changedShare } = await this.generation(Job.blocks);
      idle = this.bestLength < before ? 0 : idle + 1;
      still = changedShare > 0 ? 0 : still + 1;
    }
  }

  private async generation(job: Job): Promise<Generation> {
    const { size, population, scheduler, budget, random } = this.context;
    const { members, memberCount } = this;
    const began = budget.elapsed;
    random.shuffle(members);
    await scheduler.run({ job, from: 0, to: memberCount, acceptance: this.acceptance });
    let gain = 0;
    let changed = 0;
    let difference = 0;
    for (const member of members) {
      gain += population.gains[member] / memberCount;
      difference += population.differences[member] / memberCount;
      if (population.changeEnds[member] > 0) changed++;
      applyChange(population, member);
    }
    budget.spend(
      (memberCount * (WORK_PER_PAIR + size + difference * WORK_PER_DIFFERING_EDGE)) / scheduler.threads,
    );
    this.context.onBest(this.bestLength);
    this.keepPace(budget.elapsed - began, difference);
    return { gain, changedShare: changed / memberCount };
  }

  /** A population cut short is far worse than a small one, so one that runs late hurries and shrinks. */
  private keepPace(seconds: number, difference: number): void {
    this.generationSeconds += (seconds - this.generationSeconds) / (this.generationSeconds > 0 ? 3 : 1);
    this.greatestDifference = Math.max(this.greatestDifference, difference);
    const affordable = this.context.budget.remaining / this.generationSeconds;
    const atLeisure = (GENERATIONS_AT_START * difference) / this.greatestDifference;
    this.nearlyOutOfTime = !(affordable > GENERATIONS_AT_END);
    const needed = this.nearlyOutOfTime
      ? Infinity
      : (ACCEPTANCE * atLeisure) / (affordable - GENERATIONS_AT_END);
    this.acceptance = Math.max(ACCEPTANCE, Math.min(needed, GREATEST_ACCEPTANCE));
    if (needed <= GREATEST_ACCEPTANCE) return;
    const surviving = Math.max(LEAST_SURVIVING_SHARE, Math.sqrt(GREATEST_ACCEPTANCE / needed));
    this.keepBest(Math.max(LEAST_MEMBERS, Math.round(this.memberCount * surviving)));
  }

  private keepBest(count: number): void {
    const { population } = this.context;
    this.members.sort((a, b) => population.lengths[a] - population.lengths[b]);
    while (this.memberCount > count) countMember(population, population.ring[--this.memberCount], -1);
  }

  private updateIncumbent(): void {
    const { tours, lengths } = this.context.population;
    const best = this.members.reduce(
      (one, other) => (lengths[other] < lengths[one] ? other : one),
      INCUMBENT,
    );
    tours[INCUMBENT].set(tours[best]);
    lengths[INCUMBENT] = lengths[best];
  }
}
