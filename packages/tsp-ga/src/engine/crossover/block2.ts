import type { Random } from "@karakuri/runtime";
import type { AbCycles } from "./ab-cycles.ts";

const LONGEST_TABU = 10;
/** Steps without a record, after which the search ends. */
const PATIENCE = 12;

/**
 * Chooses an E-set: AB-cycles about a central one that together leave few subtours (Nagata and Kobayashi's
 * "block2"). Along A, two successive edges that B lacks meet at a junction. A junction whose one edge is in the
 * set and whose other is not tends to make a subtour, so a tabu search looks for a set with few of those.
 */
export class Block2 {
  /** The set that `grow` chose. */
  readonly chosen: Int32Array;
  chosenCount = 0;
  private readonly cycles: AbCycles;
  /** For each position in A, the cycle that holds the edge after it. */
  private readonly cycleAfter: Int32Array;
  /** For each junction of a cycle with another, that other. Laid out like `cycles.cities`. */
  private readonly partners: Int32Array;
  private readonly junctions: Int32Array;
  /** How many of a cycle's junctions are with the set. */
  private readonly contacts: Int32Array;
  private readonly inSet: Uint8Array;
  private readonly tabuUntil: Int32Array;
  /** The cycles that the search has come near. `tabuUntil` is 0 for all others. */
  private readonly seen: Int32Array;
  private seenCount = 0;

  constructor(cycles: AbCycles, size: number) {
    this.cycles = cycles;
    this.chosen = new Int32Array(size);
    this.cycleAfter = new Int32Array(size);
    this.partners = new Int32Array(2 * size);
    this.junctions = new Int32Array(size);
    this.contacts = new Int32Array(size);
    this.inSet = new Uint8Array(size);
    this.tabuUntil = new Int32Array(size);
    this.seen = new Int32Array(size);
  }

  /** Finds the junctions of freshly traced cycles. */
  findJunctions(positionInA: Int32Array): void {
    const { cycleAfter, junctions, partners } = this;
    const { cities, starts, gaps, count, difference } = this.cycles;
    for (let cycle = 0; cycle < count; cycle++) {
      junctions[cycle] = 0;
      for (let i = starts[cycle]; i < starts[cycle + 1]; i += 2) {
        const p = positionInA[cities[i]];
        const q = positionInA[cities[i + 1]];
        cycleAfter[Math.abs(p - q) === 1 ? Math.min(p, q) : Math.max(p, q)] = cycle;
      }
    }
    for (let i = 0; i < difference; i++) {
      const one = cycleAfter[gaps[i]];
      const other = cycleAfter[gaps[i + 1 === difference ? 0 : i + 1]];
      if (one === other) continue;
      partners[starts[one] + junctions[one]++] = other;
      partners[starts[other] + junctions[other]++] = one;
    }
  }

  grow(centre: number, random: Random): void {
    const { cycles, seen } = this;
    this.see(centre);
    let loose = this.toggle(centre);
    for (let i = 1, adjacent = this.seenCount; i < adjacent; i++) {
      if (cycles.edges(seen[i]) < cycles.edges(centre) && random.bits() < 0) loose += this.toggle(seen[i]);
    }
    let record = loose;
    this.keep();
    for (let step = 1, lastRecord = 0; step - lastRecord <= PATIENCE && record > 0; step++) {
      const move = this.bestMove(step, record - loose);
      if (move === centre) continue;
      loose += this.toggle(move);
      this.tabuUntil[move] = step + 2 + random.below(LONGEST_TABU);
      if (loose >= record) continue;
      record = loose;
      lastRecord = step;
      this.keep();
    }
    this.forget();
  }

  /** The best cycle to add or remove, or the centre if there is none. A change below `toBeat` overrides a tabu. */
  private bestMove(step: number, toBeat: number): number {
    const { seen, inSet, contacts } = this;
    let best = seen[0];
    let bestChange = Infinity;
    for (let i = 1; i < this.seenCount; i++) {
      const cycle = seen[i];
      if (inSet[cycle] === 0 && contacts[cycle] === 0) continue;
      const change = this.change(cycle);
      if (change < bestChange && (this.tabuUntil[cycle] <= step || change < toBeat)) {
        best = cycle;
        bestChange = change;
      }
    }
    return best;
  }

  /** What adding or removing a cycle does to the number of junctions that are half in the set. */
  private change(cycle: number): number {
    const onAdding = this.junctions[cycle] - 2 * this.contacts[cycle];
    return this.inSet[cycle] === 0 ? onAdding : 0 - onAdding;
  }

  private toggle(cycle: number): number {
    const change = this.change(cycle);
    this.inSet[cycle] ^= 1;
    const contact = this.inSet[cycle] === 1 ? 1 : -1;
    for (let i = this.cycles.starts[cycle], end = i + this.junctions[cycle]; i < end; i++) {
      this.contacts[this.partners[i]] += contact;
      this.see(this.partners[i]);
    }
    return change;
  }

  private see(cycle: number): void {
    if (this.tabuUntil[cycle] !== 0) return;
    this.tabuUntil[cycle] = 1;
    this.seen[this.seenCount++] = cycle;
  }

  private keep(): void {
    this.chosenCount = 0;
    for (let i = 0; i < this.seenCount; i++) {
      if (this.inSet[this.seen[i]] === 1) this.chosen[this.chosenCount++] = this.seen[i];
    }
  }

  private forget(): void {
    for (let i = 0; i < this.seenCount; i++) {
      const cycle = this.seen[i];
      this.inSet[cycle] = 0;
      this.contacts[cycle] = 0;
      this.tabuUntil[cycle] = 0;
    }
    this.seenCount = 0;
  }
}
