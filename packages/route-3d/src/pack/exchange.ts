import { sharedArray } from "@karakuri/runtime";

/** A thread that arrives early looks this many times before it sleeps, as waking takes longer than most waits. */
const SPINS = 2000;
const ARRIVALS = 0;

/** What the threads of one negotiation share. All of it is doubled: odd rounds use the second half. */
export interface ExchangeMemory {
  threads: number;
  barrier: Int32Array;
  /** For each thread, how many of its routes use each cell. */
  loads: Uint16Array[];
  /** For each thread, its number of routes. */
  routes: Int32Array;
  /** The first thread's clock, by which all stop in the same round. */
  progress: Float64Array;
}

export function makeExchangeMemory(threads: number, cells: number): ExchangeMemory {
  return {
    threads,
    barrier: sharedArray(Int32Array, 1),
    loads: Array.from({ length: 2 * threads }, () => sharedArray(Uint16Array, cells)),
    routes: sharedArray(Int32Array, 2 * threads),
    progress: sharedArray(Float64Array, 2),
  };
}

/** The state of a negotiation at the end of a round. */
export interface RoundSummary {
  routes: number;
  /** From 0 to 1. */
  progress: number;
}

/**
 * Lets threads negotiate on one grid. Each moves its own pairs, and sees the others' routes as they stood
 * after the last round. Overlaps are allowed anyway, so that delay does no harm, and nothing depends on timing.
 */
export class Exchange {
  private readonly memory: ExchangeMemory;
  private readonly thread: number;
  private rounds = 0;

  constructor(memory: ExchangeMemory, thread: number) {
    this.memory = memory;
    this.thread = thread;
  }

  /** Publishes this thread's part, waits for the rest, and adds up everyone's: loads go into `totalLoads`. */
  synchronise(own: RoundSummary, ownLoads: Uint16Array, totalLoads: Uint16Array): RoundSummary {
    const { threads, loads, routes, progress } = this.memory;
    const half = this.rounds++ & 1;
    const first = half * threads;
    loads[first + this.thread].set(ownLoads);
    routes[first + this.thread] = own.routes;
    if (this.thread === 0) progress[half] = own.progress;
    this.waitForAll();

    totalLoads.set(loads[first]);
    let totalRoutes = routes[first];
    for (let slot = first + 1; slot < first + threads; slot++) {
      const theirs = loads[slot];
      for (let cell = 0; cell < theirs.length; cell++) totalLoads[cell] += theirs[cell];
      totalRoutes += routes[slot];
    }
    return { routes: totalRoutes, progress: progress[half] };
  }

  private waitForAll(): void {
    const { barrier, threads } = this.memory;
    const everyone = this.rounds * threads;
    if (Atomics.add(barrier, ARRIVALS, 1) + 1 === everyone) Atomics.notify(barrier, ARRIVALS);
    for (let looks = 0; ; looks++) {
      const arrived = Atomics.load(barrier, ARRIVALS);
      if (arrived >= everyone) return;
      if (looks > SPINS) Atomics.wait(barrier, ARRIVALS, arrived);
    }
  }
}
