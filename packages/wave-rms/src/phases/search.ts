import { type Budget, Random } from "@karakuri/runtime";
import { Ladder } from "./ladder.ts";
import { Landscape, SAMPLES_PER_SECOND } from "./landscape.ts";
import { rework, startAfresh } from "./moves.ts";
import { schroederPhases, type Tones } from "./tones.ts";
import { type Leg, Walker } from "./walker.ts";
import { Synthesizer } from "./waveform.ts";

export interface SearchJob {
  kernel: WebAssembly.Module;
  tones: Tones;
  /** Phases to try first, one for each tone. */
  start: number[] | undefined;
  thread: number;
}

export interface Finding {
  phases: Float32Array;
  rms: number;
}

export interface SearchResult extends Finding {
  converged: boolean;
}

interface Elite {
  phases: Float32Array;
  value: number;
}

const ELITES = 6;
/** The share of trials that are fresh starts falls from this to none. */
const FIRST_FRESH_SHARE = 0.8;
/** Values closer than this are taken for the same minimum. */
const SAME_VALUE = 2e-5;

/** The search has converged when this many fresh starts have led to its best minimum... */
const REDISCOVERIES = 30;
/** ...or when this many trials for each tone have brought nothing better. */
const PATIENCE_PER_TONE = 1000;

/** A symmetric start is often a saddle, and this much noise rolls it off. */
const NUDGE_RADIANS = 0.05;

/** On to a power of 65,538, on grids so fine that no peak can hide between samples. */
const POLISH: readonly Leg[] = [
  { squarings: 9, samplesPerHarmonic: 64, maxSteps: 300, tolerance: 1e-6 },
  { squarings: 11, samplesPerHarmonic: 128, maxSteps: 200, tolerance: 5e-7 },
  { squarings: 13, samplesPerHarmonic: 256, maxSteps: 100, tolerance: 2e-7 },
  { squarings: 15, samplesPerHarmonic: 512, maxSteps: 100, tolerance: 2e-7 },
];
const FINALISTS = 3;
const MAX_POLISH_SHARE = 0.25;

/** One thread's search: fresh starts and reworkings of the best few minima, and then a polish. */
export class PhaseSearch {
  private readonly job: SearchJob;
  private readonly budget: Budget;
  private readonly onBetter: (rms: number) => void;
  private readonly random: Random;
  private readonly landscape: Landscape;
  private readonly walker: Walker;
  private readonly synthesizer: Synthesizer;
  private readonly ladder = new Ladder();
  /** Best first. */
  private readonly elites: Elite[] = [];
  private best: Finding;
  private rediscoveries = 0;
  private idleTrials = 0;

  constructor(job: SearchJob, budget: Budget, onBetter: (rms: number) => void) {
    this.job = job;
    this.budget = budget;
    this.onBetter = onBetter;
    this.random = new Random(budget.seed, job.thread);
    this.landscape = new Landscape(job.kernel, job.tones, budget);
    this.walker = new Walker(this.landscape, budget, this.random);
    this.synthesizer = new Synthesizer(job.tones);
    this.best = { phases: this.walker.phases(), rms: 0 };
  }

  run(): SearchResult {
    const { budget } = this;
    const start = budget.elapsed;
    this.firstTrial();
    const polishSeconds = Math.min(MAX_POLISH_SHARE * budget.seconds, FINALISTS * this.polishSeconds());
    // The last trial must end before the polish is due.
    const reserve = polishSeconds + (budget.elapsed - start);
    while (!this.converged && !budget.exhausted && budget.remaining > reserve) {
      this.idleTrials++;
      if (this.random.float() < FIRST_FRESH_SHARE * (1 - budget.fraction)) this.freshTrial();
      else this.reworkTrial();
    }
    for (const elite of this.elites.slice(0, FINALISTS)) this.polish(elite);
    return { ...this.best, converged: this.converged && !budget.exhausted };
  }

  private get converged(): boolean {
    const patience = PATIENCE_PER_TONE * this.job.tones.harmonics.length;
    return this.rediscoveries >= REDISCOVERIES || this.idleTrials >= patience;
  }

  private firstTrial(): void {
    const { walker, job } = this;
    walker.moveTo(job.start ?? schroederPhases(job.tones));
    if (!job.start) walker.jolt(NUDGE_RADIANS);
    // Given phases are good already, and the blunter norms would undo them.
    this.admit(this.ladder.climb(walker, job.start ? POLISH[0].squarings : 0, Infinity), undefined);
  }

  private freshTrial(): void {
    const { walker, elites } = this;
    const squarings = startAfresh(walker, this.random, this.best.rms);
    const bar = elites.length < ELITES ? Infinity : elites[ELITES - 1].value;
    const value = this.ladder.climb(walker, squarings, bar);
    if (Math.abs(value - elites[0].value) < SAME_VALUE) this.rediscoveries++;
    if (value < bar) this.admit(value, undefined);
  }

  /** A child competes only with its parent, which keeps the elites apart. The choice narrows as time runs out. */
  private reworkTrial(): void {
    const { walker, random, elites } = this;
    const parent = elites[Math.floor(elites.length * random.float() * (1 - this.budget.fraction))];
    walker.moveTo(parent.phases);
    const value = this.ladder.climb(walker, rework(walker, random, this.best.rms), parent.value);
    if (value < parent.value) this.admit(value, parent);
  }

  /** Makes the walker's wave an elite, in place of its parent and of any that it repeats. */
  private admit(value: number, parent: Elite | undefined): void {
    const { elites } = this;
    if (elites.length === 0 || value < elites[0].value - SAME_VALUE) {
      this.rediscoveries = 0;
      this.idleTrials = 0;
      this.judge();
    }
    const twin = elites.find((elite) => Math.abs(elite.value - value) < SAME_VALUE);
    if (twin && twin.value <= value) return;
    const others = elites.filter((elite) => elite !== parent && elite !== twin);
    others.push({ phases: this.walker.phases(), value });
    elites.splice(0, ELITES, ...others.sort((a, b) => a.value - b.value).slice(0, ELITES));
  }

  private polish(elite: Elite): void {
    this.walker.moveTo(elite.phases);
    for (const leg of POLISH) {
      if (this.budget.exhausted) return;
      this.walker.descend(leg);
      this.judge();
    }
  }

  /** Scores the walker's wave on its continuous peak, and keeps it if it is the best. */
  private judge(): void {
    const phases = this.walker.phases();
    const rms = this.synthesizer.score(phases);
    if (!(rms > this.best.rms)) return;
    this.best = { phases, rms };
    this.onBetter(rms);
  }

  private polishSeconds(): number {
    const samples = POLISH.reduce((sum, leg) => sum + leg.maxSteps * this.landscape.samplesAt(leg), 0);
    return samples / SAMPLES_PER_SECOND;
  }
}
