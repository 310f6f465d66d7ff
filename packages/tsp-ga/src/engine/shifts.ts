import { Budget, Random, type SharedBudget } from "@karakuri/runtime";
import { Breeder } from "./breeder.ts";
import { Founder } from "./founder.ts";
import { type GraphData, openGraph } from "./graph.ts";
import { sharedFloats, sharedInts } from "./links.ts";
import type { Population } from "./population.ts";

/** What is done to each member in a shift: make it afresh, or breed it by single AB-cycles or by blocks. */
export const Job = { found: 0, singles: 1, blocks: 2 } as const;
export type Job = (typeof Job)[keyof typeof Job];

/** A job for the members at places `from` up to `to` of the ring. */
export interface Shift {
  job: Job;
  from: number;
  to: number;
  intake: number;
}

/** Every member's turn in every shift has a ticket. These count the tickets, and only ever rise. */
const Tickets = { issued: 0, taken: 1, done: 2 } as const;
/** Going to sleep and waking takes longer than most waits, so a thread first looks this many times. */
const SPINS = 4000;

/** All that the threads share. It can be posted to a worker. */
export interface Workshop {
  graph: GraphData;
  population: Population;
  budget: SharedBudget;
  tickets: Int32Array;
  /** The fields of the current shift. */
  notice: Float64Array;
}

export function createWorkshop(graph: GraphData, population: Population, budget: Budget): Workshop {
  return { graph, population, budget: budget.shared, tickets: sharedInts(3), notice: sharedFloats(4) };
}

/**
 * One thread's part in the shifts. Threads take turns as they come free, but a turn's random numbers come from
 * its ticket, so the result does not depend on who took it.
 */
export class Hand {
  private readonly workshop: Workshop;
  private readonly budget: Budget;
  private readonly founder: Founder;
  private readonly breeder: Breeder;

  constructor(workshop: Workshop) {
    this.workshop = workshop;
    const graph = openGraph(workshop.graph);
    this.budget = new Budget(workshop.budget);
    this.founder = new Founder(graph, workshop.population, this.budget);
    this.breeder = new Breeder(graph, workshop.population);
  }

  /** Begins a shift. The one before must be over. */
  announce({ job, from, to, intake }: Shift): void {
    const { tickets, notice } = this.workshop;
    notice.set([job, from, to, intake]);
    Atomics.add(tickets, Tickets.issued, to - from);
    Atomics.notify(tickets, Tickets.issued);
  }

  /** Takes one turn, or returns false if none is left. */
  takeTurn(): boolean {
    const { tickets } = this.workshop;
    for (;;) {
      const ticket = Atomics.load(tickets, Tickets.taken);
      if (ticket === Atomics.load(tickets, Tickets.issued)) return false;
      if (Atomics.compareExchange(tickets, Tickets.taken, ticket, ticket + 1) !== ticket) continue;
      // The very first tour is made whatever the time, so that there is an answer.
      if (ticket === 0 || !this.budget.exhausted) this.work(ticket);
      Atomics.add(tickets, Tickets.done, 1);
      Atomics.notify(tickets, Tickets.done);
      return true;
    }
  }

  /** Waits a while for the other threads, and returns whether the shift is over. */
  awaitEnd(milliseconds: number): boolean {
    const { tickets } = this.workshop;
    const issued = Atomics.load(tickets, Tickets.issued);
    const done = Atomics.load(tickets, Tickets.done);
    if (done < issued) awaitChange(tickets, Tickets.done, done, milliseconds);
    return Atomics.load(tickets, Tickets.done) === issued;
  }

  /** A worker's life, until it is terminated. */
  serve(): never {
    const { tickets } = this.workshop;
    for (;;) {
      const issued = Atomics.load(tickets, Tickets.issued);
      if (!this.takeTurn()) awaitChange(tickets, Tickets.issued, issued, Infinity);
    }
  }

  private work(ticket: number): void {
    const { tickets, notice, population } = this.workshop;
    const [job, , to, intake] = notice;
    const place = to - (Atomics.load(tickets, Tickets.issued) - ticket);
    const member = population.ring[place];
    const random = new Random(this.budget.seed, ticket);
    if (job === Job.found) this.founder.found(member, ticket === 0, random);
    else this.breeder.breed(member, population.ring[(place + 1) % to], job === Job.blocks, intake, random);
  }
}

function awaitChange(cells: Int32Array, index: number, value: number, milliseconds: number): void {
  for (let spin = 0; spin < SPINS; spin++) if (Atomics.load(cells, index) !== value) return;
  Atomics.wait(cells, index, value, milliseconds);
}
