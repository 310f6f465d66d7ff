import { type Budget, breathe, compileWasm, isBreathDue, now, Random } from "@karakuri/runtime";
import { BALANCES, type Route } from "../problem.ts";
import { encodeProblem, matricesOf } from "./encode.ts";
import type { Model } from "./model.ts";
import type { CostedRoute, Plan, ShareLimit } from "./plan.ts";

const STEPS_PER_LOOK_AT_CLOCK = 32;
const NEIGHBOURS_PER_LOOK_AT_CLOCK = 64;

/** What `assembly/engine.ts` exports. */
interface Exports {
  memory: WebAssembly.Memory;
  prepareInput(length: number): number;
  outputAddress(): number;
  outputLength(): number;
  allocateMatrix(cells: number): number;
  readProblem(): void;
  timeRoute(): void;
  seed(high: number, low: number): void;
  findNeighbours(first: number, end: number): void;
  writeSavingsRoutes(): void;
  remoteness(stop: number): number;
  beginStint(): void;
  fit(request: number, isThorough: boolean): number;
  takeSteps(count: number): number;
  workDone(): number;
  endStint(): void;
}

/** A plan, or a region of one, and what a search may do with it. */
export interface Start {
  plan: { routes: Route[]; unserved: number[] };
  /** Further vehicles that it may use. */
  idle?: number[];
  maxRoutes?: number;
  shareLimit?: ShareLimit;
  /** The temperature. Without one, the search cares only to serve every request. */
  heat?: number;
  /** The share of routes that may be overloaded before the price of that goes up. */
  laxity?: number;
  /** Whether it must end on a plan that keeps every limit, and so leaves no overload for the next stint to mend. */
  isStrict?: boolean;
}

/** A stint ends with the first of these. */
export interface Length {
  steps: number;
  work: number;
  seconds: number;
}

/** A short stretch of search. */
export type Stint = Start & Length;

export interface Outcome {
  current: Plan;
  /** Its cost and penalties. */
  value: number;
  /** Undefined if no plan on the way kept every limit. */
  best: Plan | undefined;
  steps: number;
  work: number;
}

export interface Timing {
  departure: number;
  /** How many of the vehicle's breaks are over before each leg, and after the last. */
  breaksOver: number[];
}

let compiled: WebAssembly.Module | undefined;

/** One thread's copy of a problem in WebAssembly, where the inner loops run. */
export class Engine {
  private readonly wasm: Exports;

  constructor(readonly model: Model) {
    compiled ??= compileWasm(import.meta, "engine.wasm");
    this.wasm = new WebAssembly.Instance(compiled).exports as unknown as Exports;
    const addresses = new Map<Float64Array | undefined, number>();
    for (const matrix of matricesOf(model)) {
      const address = this.wasm.allocateMatrix(matrix.length) >>> 0;
      this.numbersAt(address, matrix.length).set(matrix);
      addresses.set(matrix, address);
    }
    this.send(encodeProblem(model, addresses));
    this.wasm.readProblem();
  }

  /** When a route leaves and where it takes its breaks, even if it must be late. */
  time({ vehicle, visits }: Route): Timing {
    this.send([vehicle, visits.length, ...visits]);
    this.wasm.timeRoute();
    const tape = this.receive();
    return { departure: tape.take(), breaksOver: tape.takeList() };
  }

  /** Must come before all that follows. */
  async prepareSearch(seed: number, thread: number): Promise<void> {
    const random = new Random(seed, thread);
    this.wasm.seed(random.bits(), random.bits());
    const count = this.model.problem.stops.length;
    for (let first = 0; first < count; first += NEIGHBOURS_PER_LOOK_AT_CLOCK) {
      this.wasm.findNeighbours(first, Math.min(count, first + NEIGHBOURS_PER_LOOK_AT_CLOCK));
      await breathe();
    }
  }

  /** Routes by the savings method. The longest get the vehicles. */
  savingsRoutes(): Route[] {
    this.send([]);
    this.wasm.writeSavingsRoutes();
    const tape = this.receive();
    const routes: number[][] = [];
    while (!tape.isDone) routes.push(tape.takeList());
    return routes
      .sort((a, b) => b.length - a.length)
      .slice(0, this.model.problem.vehicles.length)
      .map((visits, vehicle) => ({ vehicle, visits }));
  }

  /** Those of the routes that keep every limit, with their costs. */
  cost(routes: Route[], shareLimit?: ShareLimit): CostedRoute[] {
    this.begin({ plan: { routes, unserved: [] }, shareLimit });
    return this.end().current.routes;
  }

  /** Adds each unserved request that fits. If `isThorough`, none that is left out fits anywhere in the result. */
  async fill(plan: Start["plan"], idle: number[], isThorough: boolean): Promise<Plan> {
    const { worth } = this.model;
    const remoteness = new Map(plan.unserved.map((request) => [request, this.wasm.remoteness(request)]));
    const nearer = (a: number, b: number): number => (remoteness.get(b) ?? 0) - (remoteness.get(a) ?? 0);
    let unserved = plan.unserved.toSorted((a, b) => worth[b] - worth[a] || nearer(a, b) || a - b);
    this.begin({ plan: { routes: plan.routes, unserved: [] }, idle });
    for (let before = Infinity; unserved.length < before; ) {
      before = isThorough ? unserved.length : 0;
      const left: number[] = [];
      for (const request of unserved) {
        if (!this.wasm.fit(request, isThorough)) left.push(request);
        if (isBreathDue()) await breathe();
      }
      unserved = left;
    }
    return { routes: this.end().current.routes, unserved };
  }

  run(stint: Stint, budget: Budget): Outcome {
    const { wasm } = this;
    const deadline = now() + 1000 * stint.seconds;
    let steps = 0;
    this.begin(stint);
    do steps += STEPS_PER_LOOK_AT_CLOCK;
    while (
      wasm.takeSteps(STEPS_PER_LOOK_AT_CLOCK) &&
      steps < stint.steps &&
      wasm.workDone() < stint.work &&
      now() < deadline &&
      !budget.exhausted
    );
    const { value, current, best } = this.end();
    return { value, current, best: stint.isStrict ? current : best, steps, work: wasm.workDone() };
  }

  private begin({
    plan,
    idle = [],
    maxRoutes = Infinity,
    shareLimit,
    heat = -1,
    isStrict = false,
    laxity = 0,
  }: Start): void {
    const { balance, floor = 0, cap = 0, price = 0 } = shareLimit ?? {};
    const tape = [
      balance ? 1 + BALANCES.indexOf(balance) : 0,
      floor,
      cap,
      price,
      plan.routes.length + idle.length,
    ];
    for (const { vehicle, visits } of plan.routes) {
      tape.push(vehicle, visits.length);
      for (const visit of visits) tape.push(visit);
    }
    for (const vehicle of idle) tape.push(vehicle, 0);
    this.send(tape.concat(plan.unserved.length, plan.unserved, maxRoutes, heat, Number(isStrict), laxity));
    this.wasm.beginStint();
  }

  private end(): Pick<Outcome, "value" | "current" | "best"> {
    this.wasm.endStint();
    const tape = this.receive();
    const takePlan = (): Plan => {
      const routes: CostedRoute[] = [];
      for (let vehicle = tape.take(); vehicle >= 0; vehicle = tape.take())
        routes.push({ vehicle: vehicle | 0, cost: tape.take(), share: tape.take(), visits: tape.takeList() });
      return { routes, unserved: tape.takeList() };
    };
    return { value: tape.take(), current: takePlan(), best: tape.isDone ? undefined : takePlan() };
  }

  private send(numbers: number[] | Float64Array): void {
    this.numbersAt(this.wasm.prepareInput(numbers.length), numbers.length).set(numbers);
  }

  private receive(): Tape {
    return new Tape(this.numbersAt(this.wasm.outputAddress(), this.wasm.outputLength()));
  }

  /** A view holds only until the memory next grows. */
  private numbersAt(address: number, length: number): Float64Array {
    return new Float64Array(this.wasm.memory.buffer, address >>> 0, length);
  }
}

/** The engine's output, to be taken in sequence. */
class Tape {
  private position = 0;

  constructor(private readonly numbers: Float64Array) {}

  get isDone(): boolean {
    return this.position === this.numbers.length;
  }

  take(): number {
    return this.numbers[this.position++];
  }

  /** A count, then that many whole numbers. */
  takeList(): number[] {
    const list: number[] = [];
    for (let count = this.take(); count > 0; count--) list.push(this.take() | 0);
    return list;
  }
}
