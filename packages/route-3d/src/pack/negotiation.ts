import { type Budget, breathe, Random, withRoom } from "@karakuri/runtime";
import type { Paths } from "../grid/lattice.ts";
import { Congestion, FAIR } from "./congestion.ts";
import { Exchange, type ExchangeMemory } from "./exchange.ts";
import type { Instance } from "./instance.ts";
import { BLOCKED, PathFinder } from "./path-finder.ts";
import type { Settings } from "./settings.ts";

/** Costs within an eighth of a fair price count as equal. */
const BUCKET_SHIFT = 5;
/** A pair that needs more cells than this is improved a stretch at a time: its whole search would be too wide. */
const MAX_SHORT_CELLS = 40;
const STRETCH_STEPS = 18;
/** A long route enters by a hasty search, and may cost more than the prize until its stretches are improved. */
const ENTRY_ESTIMATE = Math.round(1.2 * FAIR);
const ENTRY_LENIENCE = 1.3;
const ENTRY_EXPANSIONS_PER_CELL = 10;
/** A pair that fails to get in rests for up to this many rounds, and longer the more often it has failed. */
const SHORT_REST = 6;
const LONG_REST = 20;
const REST_PER_FAILURE = 1 / 3;
const VISITS_BETWEEN_CLOCK_READS = 256;
/** The work of a round's bookkeeping, for each cell and pair. */
const UPKEEP_WORK = 1 / 6;

/** One thread's part in a negotiation. */
export interface NegotiationJob {
  instance: Instance;
  settings: Settings;
  /** The pairs that this thread moves, and their routes to start from. */
  pairs: Int32Array;
  paths: Paths;
  /** It ends at this second on the budget's clock or after this many rounds, whichever comes first. */
  until: number;
  maxRounds: number;
  stream: number;
  thread: number;
  memory: ExchangeMemory;
}

/**
 * Negotiated congestion (PathFinder: McMurchie and Ebeling, 1995) with prizes. Routes may share cells, at a
 * penalty that rises until none do. Each round every pair takes its cheapest path, or leaves if that costs
 * more than a route is worth, so the prices choose the pairs as well as their ways.
 */
export class Negotiation {
  private readonly job: NegotiationJob;
  private readonly budget: Budget;
  private readonly random: Random;
  private readonly finder: PathFinder;
  private readonly congestion: Congestion;
  private readonly prize: number;
  private readonly estimate: number;
  /** These are indexed by slot: a pair's place in the job. A route has spare room after its length. */
  private readonly routes: Int32Array[];
  private readonly lengths: Int32Array;
  private readonly wakeRounds: Int32Array;
  private readonly failures: Int32Array;
  private readonly slots: Int32Array;
  private round = 0;

  constructor(job: NegotiationJob, budget: Budget) {
    const { instance, settings, pairs } = job;
    this.job = job;
    this.budget = budget;
    this.random = new Random(budget.seed, job.stream);
    this.finder = new PathFinder(instance.lattice, BUCKET_SHIFT);
    this.congestion = new Congestion(instance.lattice, this.finder.costs, settings);
    this.prize = Math.min(Math.round(settings.prize * FAIR), BLOCKED >> 1);
    this.estimate = Math.round(settings.estimate * FAIR);
    this.routes = job.paths.map((path) => path?.slice() ?? new Int32Array(0));
    this.lengths = Int32Array.from(this.routes, (route) => route.length);
    this.wakeRounds = new Int32Array(pairs.length);
    this.failures = new Int32Array(pairs.length);
    this.slots = pairs.map((_, slot) => slot);
    for (const route of this.routes) this.congestion.occupy(route, 0, route.length, 1);
  }

  /**
   * Returns the routes of the job's pairs in the best round. They may overlap.
   *
   * @param onScore Hears of each new best of all threads' routes less their overlaps.
   */
  async run(onScore: (score: number) => void): Promise<Paths> {
    const { job, budget, congestion, lengths } = this;
    const exchange = new Exchange(job.memory, job.thread);
    const start = budget.elapsed;
    let paths = job.paths;
    let bestScore = -Infinity;
    for (; ; this.round++) {
      const isLate = budget.exhausted || job.until <= start;
      const timeShare = isLate ? 1 : (budget.elapsed - start) / (job.until - start);
      const own = {
        routes: lengths.reduce((count, length) => count + Math.sign(length), 0),
        progress: Math.max(timeShare, this.round / job.maxRounds),
      };
      const { routes, progress } = exchange.synchronise(own, congestion.ownLoads, congestion.loads);
      const score = routes - congestion.reprice(progress);
      budget.spend((congestion.loads.length + lengths.length) * UPKEEP_WORK);
      // The caller keeps the start. If the search is cut short, even a conflicting round may lead to more.
      if (score > bestScore && this.round > 0) {
        bestScore = score;
        paths = this.routes.map((route, slot) => (lengths[slot] ? route.slice(0, lengths[slot]) : undefined));
        onScore(score);
      }
      if (progress >= 1 || score === job.instance.volumeBound) return paths;
      this.runRound();
      await breathe();
    }
  }

  private runRound(): void {
    const { slots, budget, finder, wakeRounds, round } = this;
    this.random.shuffle(slots);
    for (let i = 0; i < slots.length; i++) {
      if (wakeRounds[slots[i]] <= round) this.visit(slots[i]);
      if ((i + 1) % VISITS_BETWEEN_CLOCK_READS !== 0) continue;
      budget.spend(finder.takeWork());
      if (budget.exhausted) return;
    }
    budget.spend(finder.takeWork());
  }

  private visit(slot: number): void {
    const { instance, pairs, settings } = this.job;
    const isShort = instance.leastCells[pairs[slot]] <= MAX_SHORT_CELLS;
    if (isShort) {
      this.reroute(slot, this.prize, this.estimate, BLOCKED);
    } else {
      const maxExpanded = (settings.prize * ENTRY_EXPANSIONS_PER_CELL) | 0;
      const lenientPrize = (this.prize * ENTRY_LENIENCE) | 0;
      if (this.lengths[slot] === 0) this.reroute(slot, lenientPrize, ENTRY_ESTIMATE, maxExpanded);
      if (this.lengths[slot] > 0) this.improveStretches(slot);
    }
    if (this.lengths[slot] > 0) {
      this.failures[slot] = 0;
    } else {
      const rest = (isShort ? SHORT_REST : LONG_REST) + ++this.failures[slot] * REST_PER_FAILURE;
      this.wakeRounds[slot] = this.round + 1 + this.random.below(rest);
    }
  }

  /** Leaves a pair with the cheapest of its route, a new one and none. */
  private reroute(slot: number, prize: number, estimate: number, maxExpanded: number): void {
    const { from, to } = this.job.instance;
    const pair = this.job.pairs[slot];
    const length = this.lengths[slot];
    const cost = length > 0 ? this.congestion.occupy(this.routes[slot], 0, length, -1) : prize;
    // Searching from either end varies the choice among equal paths.
    const start = this.random.bits() < 0 ? from[pair] : to[pair];
    const end = from[pair] + to[pair] - start;
    if (this.finder.find(start, end, Math.min(cost, prize), estimate, maxExpanded) >= 0) {
      this.splice(slot, 0, length);
    } else if (cost >= prize) {
      this.lengths[slot] = 0;
    }
    this.congestion.occupy(this.routes[slot], 0, this.lengths[slot], 1);
  }

  /** Cuts a route into stretches at a random offset, reroutes each, and drops the route if it is still too dear. */
  private improveStretches(slot: number): void {
    const { finder, congestion, lengths, routes, random } = this;
    let end = 3 + random.below(STRETCH_STEPS);
    for (let start = 0; start + 2 < lengths[slot]; start = end - 1, end += STRETCH_STEPS) {
      end = Math.min(end, lengths[slot]);
      const route = routes[slot];
      const isDue =
        congestion.isContested(route, start + 1, end - 1) || random.float() < this.job.settings.rerouteChance;
      if (!isDue || route[start] === route[end - 1]) continue;
      const cost = Math.min(congestion.occupy(route, start, end, -1), BLOCKED);
      if (finder.find(route[end - 1], route[start], cost, this.estimate, BLOCKED) >= 0) {
        this.splice(slot, start, end);
        end = start + finder.length;
      }
      congestion.occupy(routes[slot], start, end, 1);
    }
    if (congestion.costOf(routes[slot], lengths[slot]) < this.prize) return;
    congestion.occupy(routes[slot], 0, lengths[slot], -1);
    lengths[slot] = 0;
  }

  /** Puts the path just found in place of a route's cells from `start` up to `end`. */
  private splice(slot: number, start: number, end: number): void {
    const { path, length: inserted } = this.finder;
    const oldLength = this.lengths[slot];
    const length = oldLength - (end - start) + inserted;
    const route = withRoom(this.routes[slot], length);
    this.routes[slot] = route;
    if (end < oldLength && length !== oldLength) route.copyWithin(start + inserted, end, oldLength);
    for (let i = 0; i < inserted; i++) route[start + i] = path[i];
    this.lengths[slot] = length;
  }
}
