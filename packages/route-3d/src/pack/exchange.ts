/** A thread that arrives early looks this many times before it sleeps, as waking takes longer than most waits. */
const SPINS = 2000;
const ARRIVALS = 0;

/** What the threads of one negotiation share. All of it is doubled: odd rounds use the second half. */
export interface ExchangeMemory {
  threads: number;
  gate: Int32Array;
  /** For each thread, how many of its routes use each cell. */
  loads: Uint16Array[];
  /** For each thread, its number of routes. */
  routes: Int32Array;
  /** The first thread's clock, by which all stop in the same round. */
  progress: Float64Array;
}

export function makeExchangeMemory(threads: number, cells: number): ExchangeMemory {
  const shared = (count: number, bytesEach: number): SharedArrayBuffer =>
    new SharedArrayBuffer(count * bytesEach);
  return {
    threads,
    gate: new Int32Array(shared(1, Int32Array.BYTES_PER_ELEMENT)),
    loads: Array.from(
      { length: 2 * threads },
      () => new Uint16Array(shared(cells, Uint16Array.BYTES_PER_ELEMENT)),
    ),
    routes: new Int32Array(shared(2 * threads, Int32Array.BYTES_PER_ELEMENT)),
    progress: new Float64Array(shared(2, Float64Array.BYTES_PER_ELEMENT)),
  };
}

/** The state of a negotiation at the end of a round. */
export interface Standing {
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
  private meetings = 0;

  constructor(memory: ExchangeMemory, thread: number) {
    this.memory = memory;
    this.thread = thread;
  }

  /** Publishes this thread's part, waits for the rest, and adds up everyone's: loads go into `totalLoads`. */
  meet(own: Standing, ownLoads: Uint16Array, totalLoads: Uint16Array): Standing {
    const { threads, loads, routes, progress } = this.memory;
    const half = this.meetings++ & 1;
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
    const { gate, threads } = this.memory;
    const everyone = this.meetings * threads;
    if (Atomics.add(gate, ARRIVALS, 1) + 1 === everyone) Atomics.notify(gate, ARRIVALS);
    for (let looks = 0; ; looks++) {
      const arrived = Atomics.load(gate, ARRIVALS);
      if (arrived >= everyone) return;
      if (looks > SPINS) Atomics.wait(gate, ARRIVALS, arrived);
    }
  }
}
