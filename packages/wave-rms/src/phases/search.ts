import { type Budget, Random } from "@karakuri/runtime";
import { Candidate, type Stage } from "./candidate.ts";
import { Continuation } from "./continuation.ts";
import { perturb, randomRestart } from "./moves.ts";
import { Objective, SAMPLES_PER_SECOND } from "./objective.ts";
import { schroederPhases, type Tones } from "./tones.ts";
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
/** The share of trials that are random restarts falls from this to none. */
const FIRST_RESTART_SHARE = 0.8;
/** Values closer than this are taken for the same minimum. */
const SAME_VALUE = 2e-5;

/** The search has converged when this many random restarts have led to its best minimum... */
const REDISCOVERIES = 30;
/** ...or when this many trials for each tone have brought nothing better. */
const PATIENCE_PER_TONE = 1000;

/** A symmetric start is often a saddle, and this much noise rolls it off. */
const SYMMETRY_BREAKING_RADIANS = 0.05;

/** On to a power of 65,538, on grids so fine that no peak can hide between samples. */
const POLISH: readonly Stage[] = [
  { squarings: 9, samplesPerHarmonic: 64, maxSteps: 300, tolerance: 1e-6 },
  { squarings: 11, samplesPerHarmonic: 128, maxSteps: 200, tolerance: 5e-7 },
  { squarings: 13, samplesPerHarmonic: 256, maxSteps: 100, tolerance: 2e-7 },
  { squarings: 15, samplesPerHarmonic: 512, maxSteps: 100, tolerance: 2e-7 },
];
const FINALISTS = 3;
const MAX_POLISH_SHARE = 0.25;

/** One thread's search: random restarts and perturbations of the best few minima, and then a polish. */
export class PhaseSearch {
  private readonly job: SearchJob;
  private readonly budget: Budget;
  private readonly onBetter: (rms: number) => void;
  private readonly random: Random;
  private readonly objective: Objective;
  private readonly candidate: Candidate;
  private readonly synthesizer: Synthesizer;
  private readonly continuation = new Continuation();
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
    this.objective = new Objective(job.kernel, job.tones, budget);
    this.candidate = new Candidate(this.objective, budget, this.random);
    this.synthesizer = new Synthesizer(job.tones);
    this.best = { phases: this.candidate.phases(), rms: 0 };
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
      if (this.random.float() < FIRST_RESTART_SHARE * (1 - budget.fraction)) this.restartTrial();
      else this.perturbationTrial();
    }
    for (const elite of this.elites.slice(0, FINALISTS)) this.polish(elite);
    return { ...this.best, converged: this.converged && !budget.exhausted };
  }

  private get converged(): boolean {
    const patience = PATIENCE_PER_TONE * this.job.tones.harmonics.length;
    return this.rediscoveries >= REDISCOVERIES || this.idleTrials >= patience;
  }

  private firstTrial(): void {
    const { candidate, job } = this;
    candidate.moveTo(job.start ?? schroederPhases(job.tones));
    if (!job.start) candidate.addNoise(SYMMETRY_BREAKING_RADIANS);
    // Given phases are good already, and the blunter norms would undo them.
    this.admit(this.continuation.run(candidate, job.start ? POLISH[0].squarings : 0, Infinity), undefined);
  }

  private restartTrial(): void {
    const { candidate, elites } = this;
    const squarings = randomRestart(candidate, this.random, this.best.rms);
    const cutoff = elites.length < ELITES ? Infinity : elites[ELITES - 1].value;
    const value = this.continuation.run(candidate, squarings, cutoff);
    if (Math.abs(value - elites[0].value) < SAME_VALUE) this.rediscoveries++;
    if (value < cutoff) this.admit(value, undefined);
  }

  /** A child competes only with its parent, which keeps the elites apart. The choice narrows as time runs out. */
  private perturbationTrial(): void {
    const { candidate, random, elites } = this;
    const parent = elites[Math.floor(elites.length * random.float() * (1 - this.budget.fraction))];
    candidate.moveTo(parent.phases);
    const value = this.continuation.run(candidate, perturb(candidate, random, this.best.rms), parent.value);
    if (value < parent.value) this.admit(value, parent);
  }

  /** Makes the candidate's wave an elite, in place of its parent and of any that it repeats. */
  private admit(value: number, parent: Elite | undefined): void {
    const { elites } = this;
    if (elites.length === 0 || value < elites[0].value - SAME_VALUE) {
      this.rediscoveries = 0;
      this.idleTrials = 0;
      this.keepIfBest();
    }
    const twin = elites.find((elite) => Math.abs(elite.value - value) < SAME_VALUE);
    if (twin && twin.value <= value) return;
    const others = elites.filter((elite) => elite !== parent && elite !== twin);
    others.push({ phases: this.candidate.phases(), value });
    elites.splice(0, ELITES, ...others.sort((a, b) => a.value - b.value).slice(0, ELITES));
  }

  private polish(elite: Elite): void {
    this.candidate.moveTo(elite.phases);
    for (const stage of POLISH) {
      if (this.budget.exhausted) return;
      this.candidate.descend(stage);
      this.keepIfBest();
    }
  }

  /** Scores the candidate's wave on its continuous peak, and keeps it if it is the best. */
  private keepIfBest(): void {
    const phases = this.candidate.phases();
    const rms = this.synthesizer.score(phases);
    if (!(rms > this.best.rms)) return;
    this.best = { phases, rms };
    this.onBetter(rms);
  }

  private polishSeconds(): number {
    const samples = POLISH.reduce((sum, stage) => sum + stage.maxSteps * this.objective.samplesAt(stage), 0);
    return samples / SAMPLES_PER_SECOND;
  }
}
