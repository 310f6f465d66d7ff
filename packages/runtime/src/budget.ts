import { sharedArray } from "./arrays.ts";
import { now } from "./clock.ts";
import { threadsFor } from "./workers.ts";

export const DEFAULT_TIME_LIMIT_SECONDS = 10;
export const DEFAULT_SEED = 1;

/** One unit of effort stands for about a millisecond of each thread's work. */
const EFFORT_PER_SECOND = 1000;

/** What every search takes, on the command line and as a library. */
export interface SearchOptions {
  /** Seconds. The default is 10, or no limit when `effort` is given. */
  timeLimit?: number;
  /** Work to do in place of time, so that the result is repeatable. 1000 is about a second. */
  effort?: number;
  seed?: number;
  /** The default is every core. */
  threads?: number;
  /** Ends the search early, with the best answer so far. */
  signal?: AbortSignal;
  /** Called with the best value so far, worded for a progress bar. */
  onProgress?: (best: string) => void;
  /** When the time limit began, as `now()` gives it. The default is the start of the search. */
  startedAt?: number;
}

/** The seconds that a search may take on the wall's clock. */
export function timeLimitOf({ timeLimit, effort }: SearchOptions): number {
  return timeLimit ?? (effort === undefined ? DEFAULT_TIME_LIMIT_SECONDS : Infinity);
}

/** A budget in the form that can be posted to a worker. */
export interface SharedBudget {
  startedAt: number;
  timeLimit: number;
  effortSeconds: number | undefined;
  workPerSecond: number;
  seed: number;
  threads: number;
  /** A `Flag` in shared memory for the whole search, then one for each part down to this one. */
  flags: Int32Array[];
}

const Flag = { running: 0, finished: 1, interrupted: 2 } as const;

/**
 * How long a search may go on. Its clock is the wall's, or under `effort` the work that this thread has
 * spent, so an algorithm that plans by `seconds`, `elapsed` and `fraction` is repeatable for free.
 */
export class Budget {
  readonly shared: SharedBudget;
  readonly seed: number;
  readonly threads: number;
  private work: number;
  private whole: Budget | undefined;

  /**
   * Starts a search's budget on the main thread.
   *
   * @param workPerSecond About how many of the units passed to `spend` one thread does in a second.
   */
  static start(options: SearchOptions, workPerSecond: number): Budget {
    const { effort, signal } = options;
    const budget = new Budget({
      startedAt: options.startedAt ?? now(),
      timeLimit: timeLimitOf(options),
      effortSeconds: effort === undefined ? undefined : effort / EFFORT_PER_SECOND,
      workPerSecond,
      seed: options.seed ?? DEFAULT_SEED,
      threads: threadsFor(options.threads),
      flags: [sharedArray(Int32Array, 1)],
    });
    const interrupt = (): void => void Atomics.store(budget.shared.flags[0], 0, Flag.interrupted);
    if (signal?.aborted) interrupt();
    signal?.addEventListener("abort", interrupt, { once: true });
    return budget;
  }

  /**
   * Joins a budget from a worker, given its `shared`.
   *
   * @param elapsed Where this thread's clock starts under `effort`.
   */
  constructor(shared: SharedBudget, elapsed = 0) {
    this.work = elapsed * shared.workPerSecond;
    this.shared = shared;
    this.seed = shared.seed;
    this.threads = shared.threads;
  }

  /** Whether work is counted in place of time. Threads must then not race each other. */
  get repeatable(): boolean {
    return this.shared.effortSeconds !== undefined;
  }

  /** The whole allowance. */
  get seconds(): number {
    return this.shared.effortSeconds ?? this.shared.timeLimit;
  }

  get elapsed(): number {
    return this.repeatable ? this.work / this.shared.workPerSecond : this.wallSeconds;
  }

  get remaining(): number {
    return Math.max(0, this.seconds - this.elapsed);
  }

  /** The share that is spent, from 0 to 1. */
  get fraction(): number {
    return this.seconds > 0 ? Math.min(1, this.elapsed / this.seconds) : 1;
  }

  get interrupted(): boolean {
    return Atomics.load(this.shared.flags[0], 0) === Flag.interrupted;
  }

  /** Whether to stop now. It reads the clock, so ask every few microseconds at most. */
  get exhausted(): boolean {
    for (const flag of this.shared.flags) if (Atomics.load(flag, 0) !== Flag.running) return true;
    return this.wallSeconds >= this.shared.timeLimit || (this.repeatable && this.elapsed >= this.seconds);
  }

  /** The record's `stopped`, for a search that was cut short. */
  get stopped(): "time" | "interrupt" {
    return this.interrupted ? "interrupt" : "time";
  }

  /** Counts this thread's work. */
  spend(work: number): void {
    this.work += work;
    this.whole?.spend(work);
  }

  /** Tells every thread that this budget is over, say because one has a proof. */
  finish(): void {
    const { flags } = this.shared;
    Atomics.compareExchange(flags[flags.length - 1], 0, Flag.running, Flag.finished);
  }

  /**
   * A budget for one stage, with a share of what remains. Its clock starts at 0, its work counts here too, and
   * its `finish` ends only itself.
   */
  part(share: number): Budget {
    const { shared } = this;
    const seconds = share * this.remaining;
    const part = new Budget({
      ...shared,
      startedAt: now(),
      timeLimit: this.repeatable ? shared.timeLimit - this.wallSeconds : seconds,
      effortSeconds: this.repeatable ? seconds : undefined,
      flags: [...shared.flags, sharedArray(Int32Array, 1)],
    });
    part.whole = this;
    return part;
  }

  /** Keeps back some of the time limit for what follows the search. Call it before any part or worker begins. */
  reserve(closingSeconds: number): void {
    this.shared.timeLimit = Math.max(0, this.shared.timeLimit - closingSeconds);
  }

  private get wallSeconds(): number {
    return (now() - this.shared.startedAt) / 1000;
  }
}
