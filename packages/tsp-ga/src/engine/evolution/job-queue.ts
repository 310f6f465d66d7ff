import { Budget, finish, Random, type SharedBudget, type Steps, sharedArray } from "@karakuri/runtime";
import { EdgeAssembly } from "../crossover/edge-assembly.ts";
import { type GraphData, openGraph } from "../graph/graph.ts";
import { Initializer } from "./initializer.ts";
import type { Population } from "./population.ts";

/** What a batch does to each member: make it afresh, or cross it with the next by single AB-cycles or blocks. */
export const Job = { initialize: 0, singles: 1, blocks: 2 } as const;
export type Job = (typeof Job)[keyof typeof Job];

/** A job for the members at places `from` up to `to` of the ring. */
export interface Batch {
  job: Job;
  from: number;
  to: number;
  acceptance: number;
}

/** Every member's job in every batch has a ticket, as in a ticket lock. These count the tickets, and only ever rise. */
const Tickets = { issued: 0, taken: 1, done: 2 } as const;
/** Going to sleep and waking takes longer than most waits, so a thread first looks this many times. */
const SPINS = 4000;

/** All that the threads share. It can be posted to a worker. */
export interface SearchState {
  graph: GraphData;
  population: Population;
  budget: SharedBudget;
  tickets: Int32Array;
  /** The fields of the current batch. */
  batch: Float64Array;
}

export function createSearchState(graph: GraphData, population: Population, budget: Budget): SearchState {
  return {
    graph,
    population,
    budget: budget.shared,
    tickets: sharedArray(Int32Array, 3),
    batch: sharedArray(Float64Array, 4),
  };
}

/**
 * One thread's end of the queue of jobs. Threads take jobs as they come free, but a job's random numbers come from
 * its ticket, so the result does not depend on who took it.
 */
export class JobQueue {
  private readonly state: SearchState;
  private readonly budget: Budget;
  private readonly initializer: Initializer;
  private readonly crossover: EdgeAssembly;

  constructor(state: SearchState) {
    this.state = state;
    const graph = openGraph(state.graph);
    this.budget = new Budget(state.budget);
    this.initializer = new Initializer(graph, state.population, this.budget);
    this.crossover = new EdgeAssembly(graph, state.population);
  }

  /** Begins a batch. The one before must be over. */
  submit({ job, from, to, acceptance }: Batch): void {
    const { tickets, batch } = this.state;
    batch.set([job, from, to, acceptance]);
    Atomics.add(tickets, Tickets.issued, to - from);
    Atomics.notify(tickets, Tickets.issued);
  }

  /** Runs one job, or returns false if none is left. */
  *runNext(): Steps<boolean> {
    const { tickets } = this.state;
    for (;;) {
      const ticket = Atomics.load(tickets, Tickets.taken);
      if (ticket === Atomics.load(tickets, Tickets.issued)) return false;
      if (Atomics.compareExchange(tickets, Tickets.taken, ticket, ticket + 1) !== ticket) continue;
      // The very first tour is made whatever the time, so that there is an answer.
      if (ticket === 0 || !this.budget.exhausted) yield* this.work(ticket);
      Atomics.add(tickets, Tickets.done, 1);
      Atomics.notify(tickets, Tickets.done);
      return true;
    }
  }

  /** Waits a while for the other threads, and returns whether the batch is over. */
  awaitEnd(milliseconds: number): boolean {
    const { tickets } = this.state;
    const issued = Atomics.load(tickets, Tickets.issued);
    const done = Atomics.load(tickets, Tickets.done);
    if (done < issued) awaitChange(tickets, Tickets.done, done, milliseconds);
    return Atomics.load(tickets, Tickets.done) === issued;
  }

  /** A worker's life, until it is terminated. */
  serve(): never {
    const { tickets } = this.state;
    for (;;) {
      const issued = Atomics.load(tickets, Tickets.issued);
      if (!finish(this.runNext())) awaitChange(tickets, Tickets.issued, issued, Infinity);
    }
  }

  private *work(ticket: number): Steps<void> {
    const { tickets, batch, population } = this.state;
    const [job, , to, acceptance] = batch;
    const place = to - (Atomics.load(tickets, Tickets.issued) - ticket);
    const member = population.ring[place];
    const random = new Random(this.budget.seed, ticket);
    if (job === Job.initialize) yield* this.initializer.initialize(member, ticket === 0, random);
    else
      this.crossover.cross(member, population.ring[(place + 1) % to], job === Job.blocks, acceptance, random);
  }
}

function awaitChange(cells: Int32Array, index: number, value: number, milliseconds: number): void {
  for (let spin = 0; spin < SPINS; spin++) if (Atomics.load(cells, index) !== value) return;
  Atomics.wait(cells, index, value, milliseconds);
}
