import type { Budget, Random } from "@karakuri/runtime";
import type { Crew } from "./crew.ts";
import { applyChange, CHAMPION, countMember, type Population } from "./population.ts";
import { Job } from "./shifts.ts";

/** Work is counted in cities passed over. These are the rates for other things, and for a thread. */
const WORK_PER_FOUNDED_CITY = 250;
const WORK_PER_DIFFERING_EDGE = 30;
const WORK_PER_PAIR = 400;
export const WORK_PER_SECOND = 80e6;

/** Founding a population takes about this share of its round. */
const FOUNDING_SHARE = 0.3;
/** A population below this hardly evolves, so founding may take up to half the time to reach it. */
const LEAST_MEMBERS = 6;

/** Children accepted for each AB-cycle: at leisure, and at most. */
const INTAKE = 1 / 15;
const HASTY_INTAKE = 1 / 4;
/** What is left of a round, counted in generations as costly as the latest: at its start, and near its end. */
const GENERATIONS_AT_START = 40;
const GENERATIONS_AT_END = 8;
/** What a generation that runs late does to the intake and to the population. */
const HASTENING = 1.15;
const SURVIVING_SHARE = 0.96;

/** Single cycles are spent when few members still find one, or a generation gains little beside the best one. */
const SPENT_BREEDERS = 0.3;
const SPENT_GAIN = 0.1;
/** Blocks are spent after this many generations with no new best, or with no change at all. */
const IDLE_GENERATIONS = 25;
const STILL_GENERATIONS = 3;
/** How many of a round's best meet the champion. */
const FINALISTS = 7;

export interface Setting {
  size: number;
  population: Population;
  crew: Crew;
  budget: Budget;
  random: Random;
  onBest: (length: number) => void;
}

interface Generation {
  gain: number;
  changedShare: number;
}

/** One population's life: it is founded, bred until it converges, and crossed with the champion. */
export class Round {
  /** How many members were founded. */
  founded = 0;
  /** The best length that they reached by themselves. */
  ownBest = Infinity;
  private readonly setting: Setting;
  private living = 0;
  private intake = INTAKE;
  private greatestDifference = 1;
  private generationSeconds = 0;
  private nearlyOutOfTime = false;

  constructor(setting: Setting) {
    this.setting = setting;
  }

  /**
   * Runs the round, and leaves the best tour yet as the champion.
   *
   * @param wanted How many members to found, if time allows.
   * @param next How many the next round wants.
   */
  async run(wanted: number, next: number): Promise<void> {
    const { population, budget } = this.setting;
    await this.found(wanted, next);
    if (!budget.exhausted) {
      population.counts.fill(0);
      for (const member of this.members) countMember(population, member, 1);
      await this.breedSingles();
      await this.breedBlocks();
    }
    this.ownBest = this.bestLength;
    if (!budget.exhausted && population.lengths[CHAMPION] < Infinity) {
      this.keepBest(FINALISTS);
      population.ring[this.living++] = CHAMPION;
      countMember(population, CHAMPION, 1);
      await this.breedBlocks();
    }
    this.crown();
  }

  private get members(): Int32Array {
    return this.setting.population.ring.subarray(0, this.living);
  }

  private get bestLength(): number {
    const { lengths } = this.setting.population;
    return this.members.reduce((best, member) => Math.min(best, lengths[member]), Infinity);
  }

  /**
   * The time that founding takes tells how many members can converge in the time left. If there would be no
   * time for a larger round after this one, this one takes all of it.
   */
  private async found(wanted: number, next: number): Promise<void> {
    const { budget, crew, population } = this.setting;
    const capacity = population.tours.length - 1;
    const began = budget.elapsed;
    const available = budget.remaining;
    let target = Math.min(crew.threads, capacity);
    while (target > this.living) {
      await this.foundUpTo(target);
      if (budget.exhausted) break;
      const fitting = (this.living * available) / (budget.elapsed - began);
      const affordable = Math.max(fitting * FOUNDING_SHARE, Math.min(LEAST_MEMBERS, fitting / 2));
      const isLast = this.living >= wanted && next > wanted && affordable < wanted + next / 2;
      target = Math.floor(Math.min(isLast ? next : wanted, capacity, affordable, 2 * this.living));
    }
    this.founded = this.living;
  }

  private async foundUpTo(count: number): Promise<void> {
    const { size, population, crew, budget } = this.setting;
    for (let place = this.living; place < count; place++) {
      population.ring[place] = place + 1;
      population.lengths[place + 1] = Infinity;
    }
    await crew.run({ job: Job.found, from: this.living, to: count, intake: 0 });
    budget.spend(Math.ceil((count - this.living) / crew.threads) * size * WORK_PER_FOUNDED_CITY);
    this.living = count;
    this.setting.onBest(this.bestLength);
  }

  private async breedSingles(): Promise<void> {
    for (let greatestGain = 0; !this.setting.budget.exhausted && !this.nearlyOutOfTime; ) {
      const { gain, changedShare } = await this.breed(Job.singles);
      greatestGain = Math.max(greatestGain, gain);
      if (changedShare < SPENT_BREEDERS || gain < SPENT_GAIN * greatestGain) return;
    }
  }

  private async breedBlocks(): Promise<void> {
    let idle = 0;
    let still = 0;
    while (!this.setting.budget.exhausted && idle < IDLE_GENERATIONS && still < STILL_GENERATIONS) {
      const before = this.bestLength;
      const { changedShare } = await this.breed(Job.blocks);
      idle = this.bestLength < before ? 0 : idle + 1;
      still = changedShare > 0 ? 0 : still + 1;
    }
  }

  private async breed(job: Job): Promise<Generation> {
    const { size, population, crew, budget, random } = this.setting;
    const { members, living } = this;
    const began = budget.elapsed;
    random.shuffle(members);
    await crew.run({ job, from: 0, to: living, intake: this.intake });
    let gain = 0;
    let changed = 0;
    let difference = 0;
    for (const member of members) {
      gain += population.gains[member] / living;
      difference += population.differences[member] / living;
      if (population.changeEnds[member] > 0) changed++;
      applyChange(population, member);
    }
    budget.spend((living * (WORK_PER_PAIR + size + difference * WORK_PER_DIFFERING_EDGE)) / crew.threads);
    this.setting.onBest(this.bestLength);
    this.keepPace(budget.elapsed - began, difference);
    return { gain, changedShare: changed / living };
  }

  /** A population cut short is far worse than a small one, so one that runs late hurries and shrinks. */
  private keepPace(seconds: number, difference: number): void {
    this.generationSeconds += (seconds - this.generationSeconds) / 3;
    this.greatestDifference = Math.max(this.greatestDifference, difference);
    const affordable = this.setting.budget.remaining / this.generationSeconds;
    const needed = GENERATIONS_AT_END + (GENERATIONS_AT_START * difference) / this.greatestDifference;
    if (affordable >= needed) return;
    this.nearlyOutOfTime = affordable < GENERATIONS_AT_END;
    this.intake = Math.min(HASTY_INTAKE, this.intake * HASTENING);
    this.keepBest(Math.max(LEAST_MEMBERS, Math.round(this.living * SURVIVING_SHARE)));
  }

  private keepBest(count: number): void {
    const { population } = this.setting;
    this.members.sort((a, b) => population.lengths[a] - population.lengths[b]);
    while (this.living > count) countMember(population, population.ring[--this.living], -1);
  }

  private crown(): void {
    const { tours, lengths } = this.setting.population;
    const best = this.members.reduce((one, other) => (lengths[other] < lengths[one] ? other : one), CHAMPION);
    tours[CHAMPION].set(tours[best]);
    lengths[CHAMPION] = lengths[best];
  }
}
