import type { Budget, Random, Steps } from "@karakuri/runtime";
import type { Graph } from "../graph/graph.ts";
import { areLinked, type Links } from "../graph/links.ts";
import { ArrayTour, type Direction } from "./array-tour.ts";
import { LinKernighan } from "./lin-kernighan.ts";

/** A move costs its length in array swaps. Longer ones are left to the crossover, which reverses nothing. */
const LONGEST_REVERSAL = 50_000;
const SHUFFLED_BLOCK = 2048;
const CITIES_BETWEEN_PAUSES = 1024;

/**
 * Sequential 2-opt and 3-opt moves, in Lin and Kernighan's terms: remove t1–t2, add t2–t3, remove t3–t4, add
 * t4–t5, remove t5–t6 and close with t6–t1, gaining at every step. Or-opt's moves are among them.
 * Where none of these helps, it can try a deep chain.
 */
export class LocalSearch {
  private readonly graph: Graph;
  private readonly tour: ArrayTour;
  private readonly linKernighan: LinKernighan;
  private readonly queue: Int32Array;
  private readonly queued: Uint8Array;
  private head = 0;
  private waiting = 0;

  constructor(graph: Graph) {
    this.graph = graph;
    this.tour = new ArrayTour(graph.size);
    this.linKernighan = new LinKernighan(graph, this.tour);
    this.queue = new Int32Array(graph.size);
    this.queued = new Uint8Array(graph.size);
  }

  /** Improves a tour until no move is left or the budget ends. With `deep`, chains are among the moves. */
  *improve(links: Links, deep: boolean, random: Random, budget: Budget): Steps<void> {
    this.tour.load(links);
    this.wakeAll(random);
    while (this.waiting > 0 && !budget.exhausted) {
      this.tryWaiting(deep, random);
      yield 1 - this.waiting / this.graph.size;
    }
    this.tour.save(links);
  }

  private tryWaiting(deep: boolean, random: Random): void {
    for (let turn = 0; turn < CITIES_BETWEEN_PAUSES && this.waiting > 0; turn++) {
      const city = this.queue[this.head];
      if (++this.head === this.graph.size) this.head = 0;
      this.waiting--;
      this.queued[city] = 0;
      if (this.tryFrom(city, 1) || this.tryFrom(city, -1) || !deep) continue;
      if (!this.tryChain(city, 1, random)) this.tryChain(city, -1, random);
    }
  }

  /** Queues the cities at random, which varies the result, but block by block, which suits the cache. */
  private wakeAll(random: Random): void {
    const { queue } = this;
    for (let city = 0; city < queue.length; city++) queue[city] = city;
    for (let from = 0; from < queue.length; from += SHUFFLED_BLOCK) {
      random.shuffle(queue.subarray(from, from + SHUFFLED_BLOCK));
    }
    this.queued.fill(1);
    this.head = 0;
    this.waiting = queue.length;
  }

  private wake(city: number): void {
    if (this.queued[city] === 1) return;
    this.queued[city] = 1;
    this.queue[(this.head + this.waiting++) % this.graph.size] = city;
  }

  private exchange(a: number, b: number, c: number, d: number): void {
    this.tour.exchange(a, b, c, d);
    this.wake(a);
    this.wake(b);
    this.wake(c);
    this.wake(d);
  }

  private tryChain(t1: number, direction: Direction, random: Random): boolean {
    const count = this.linKernighan.tryFrom(t1, direction, random);
    if (count === 0) return false;
    this.wake(t1);
    for (let i = 0; i < count; i++) this.wake(this.linKernighan.cities[i]);
    return true;
  }

  private tryFrom(t1: number, direction: Direction): boolean {
    const { width, near, nearCost, distance, fixed } = this.graph;
    const { tour } = this;
    const t2 = tour.step(t1, direction);
    if (areLinked(fixed, t1, t2)) return false;
    const removed = distance(t1, t2);
    for (let i = t2 * width, end = i + width; i < end && nearCost[i] < removed; i++) {
      const t3 = near[i];
      const span = tour.span(t2, t3);
      if (span === 1 || span > LONGEST_REVERSAL) continue;
      const gain = removed - nearCost[i];
      if (this.tryReversal(t1, t2, t3, direction, gain) || this.trySwap(t1, t2, t3, direction, gain))
        return true;
    }
    return false;
  }

  /** `t1 t2 … t4 t3`: closing at t4 is a 2-opt move, and a second may follow from there. */
  private tryReversal(t1: number, t2: number, t3: number, direction: Direction, gainAtT3: number): boolean {
    const { width, near, nearCost, distance, fixed, tolerance } = this.graph;
    const { tour } = this;
    const t4 = tour.step(t3, -direction);
    if (areLinked(fixed, t3, t4)) return false;
    const gain = gainAtT3 + distance(t3, t4);
    if (gain - distance(t4, t1) > tolerance) {
      this.exchange(t1, t2, t4, t3);
      return true;
    }
    const reversed = tour.steps(t2, t4, direction);
    for (let i = t4 * width, end = i + width; i < end && nearCost[i] < gain; i++) {
      const t5 = near[i];
      const span = tour.span(t4, t5);
      if (t5 === t1 || span === 1 || span > LONGEST_REVERSAL) continue;
      const t6 = tour.step(t5, tour.steps(t2, t5, direction) < reversed ? direction : -direction);
      if (gain - nearCost[i] + distance(t5, t6) - distance(t6, t1) <= tolerance) continue;
      if (areLinked(fixed, t5, t6)) continue;
      this.exchange(t1, t2, t4, t3);
      this.exchange(t1, t4, t6, t5);
      return true;
    }
    return false;
  }

  /** `t1 t2 … t3 t4`: the edge t2–t3 closes a loop, which t5–t6 must open again. */
  private trySwap(t1: number, t2: number, t3: number, direction: Direction, gainAtT3: number): boolean {
    const { width, near, nearCost, distance, fixed, tolerance } = this.graph;
    const { tour } = this;
    const t4 = tour.step(t3, direction);
    if (areLinked(fixed, t3, t4)) return false;
    const gain = gainAtT3 + distance(t3, t4);
    const loop = tour.steps(t2, t3, direction);
    for (let i = t4 * width, end = i + width; i < end && nearCost[i] < gain; i++) {
      const t5 = near[i];
      if (tour.steps(t2, t5, direction) >= loop) continue;
      for (let side = 0; side < (t5 === t2 ? 1 : 2); side++) {
        const t6 = tour.step(t5, side === 0 ? direction : -direction);
        if (gain - nearCost[i] + distance(t5, t6) - distance(t6, t1) <= tolerance) continue;
        if (areLinked(fixed, t5, t6)) continue;
        if (side === 0) {
          this.reverseBoth(t1, t2, t5, t6, t3, t4);
          this.exchange(t1, t5, t6, t4);
        } else this.reverseBoth(t1, t2, t6, t5, t3, t4);
        return true;
      }
    }
    return false;
  }

  /** `a b … c d … e f` becomes `a c … b e … d f`. */
  private reverseBoth(a: number, b: number, c: number, d: number, e: number, f: number): void {
    this.exchange(a, b, c, d);
    this.exchange(b, d, e, f);
  }
}
