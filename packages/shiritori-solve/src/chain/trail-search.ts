import { type Budget, breathe } from "@karakuri/runtime";
import type { Graph } from "../graph.ts";
import { type Arc, Circulation } from "./circulation.ts";

export const WORK_PER_SECOND = 30e6;

/** How often a trail uses each link, and the letter where it begins. */
export interface Trail {
  length: number;
  start: number;
  uses: number[];
}

/** The letters that a flow's used links join, and how many words it has among them. */
interface Part {
  letters: Set<number>;
  length: number;
}

/**
 * Branch and bound for the longest trail, after Inui, Shinano, Kounoike and Kotani. One unit of flow runs from a
 * source to the first letter, and from the last to a sink. The best such flow bounds every trail, and is a trail
 * itself unless some cycles lie apart from the rest. Then the trail either never visits the letters of such a
 * stray part, or enters them by one of the arcs that lead there.
 */
export class TrailSearch {
  best: Trail;
  /** No trail is longer. */
  bound = 0;
  private readonly graph: Graph;
  private readonly circulation: Circulation;
  private readonly budget: Budget;
  private readonly isStartFree: boolean;
  private readonly onBetter: (length: number) => void;

  /** @param start The first letter, if it is fixed. */
  constructor(graph: Graph, start: number | undefined, budget: Budget, onBetter: (length: number) => void) {
    const [source, sink] = [graph.letters, graph.letters + 1];
    const letters = [...Array(graph.letters).keys()];
    const path = (from: number, to: number, lower = 0): Arc => ({ from, to, lower, upper: 1, worth: 0 });
    this.circulation = new Circulation(graph.letters + 2, [
      ...graph.links.map(({ from, to, count }) => ({ from, to, lower: 0, upper: count, worth: 1 })),
      ...(start === undefined ? letters : [start]).map((letter) => path(source, letter)),
      ...letters.map((letter) => path(letter, sink)),
      path(sink, source, 1),
    ]);
    this.graph = graph;
    this.budget = budget;
    this.isStartFree = start === undefined;
    this.onBetter = onBetter;
    this.best = { length: 0, start: 0, uses: [] };
  }

  /** Returns whether the search was completed. */
  async run(): Promise<boolean> {
    this.bound = Math.max(0, this.solve());
    const isComplete = (await this.explore()) || this.best.length === this.bound;
    if (isComplete) this.bound = this.best.length;
    return isComplete;
  }

  private async explore(): Promise<boolean> {
    const bound = this.solve();
    if (bound <= this.best.length) return true;
    const stray = this.recordParts();
    if (!stray || bound <= this.best.length) return true;
    await breathe();

    const { arcs, flow } = this.circulation;
    const saved = flow.slice();
    const inside = arcs.filter(({ to, upper }) => upper > 0 && stray.letters.has(to));
    const entries = inside.filter(({ from }) => !stray.letters.has(from));
    const uppers = inside.map(({ upper }) => upper);
    let isComplete = true;
    for (const entry of this.byPromise(entries)) {
      if (bound <= this.best.length) break;
      entry.lower = 1;
      isComplete = !this.budget.exhausted && (await this.explore());
      entry.lower = 0;
      entry.upper = 0;
      flow.set(saved);
      if (!isComplete) break;
    }
    for (const arc of inside) arc.upper = 0;
    isComplete &&= bound <= this.best.length || (!this.budget.exhausted && (await this.explore()));
    for (const [i, arc] of inside.entries()) arc.upper = uppers[i];
    return isComplete;
  }

  /** The entries, those that cost the flow least first. */
  private byPromise(entries: Arc[]): Arc[] {
    const { flow } = this.circulation;
    const saved = flow.slice();
    const scored = entries.map((entry) => {
      entry.lower = 1;
      const bound = this.budget.exhausted ? 0 : this.solve();
      entry.lower = 0;
      flow.set(saved);
      return { entry, bound };
    });
    return scored.sort((a, b) => b.bound - a.bound).map(({ entry }) => entry);
  }

  private solve(): number {
    const { circulation } = this;
    const before = circulation.work;
    const bound = circulation.balance();
    this.budget.spend(circulation.work - before);
    return bound;
  }

  /** Keeps the longest part of the flow that is a trail, if it is a new best, and returns the longest stray. */
  private recordParts(): Part | undefined {
    const { arcs, flow } = this.circulation;
    const first = arcs.find(({ from }, arc) => from === this.graph.letters && flow[arc] > 0)?.to as number;
    const parts = this.listParts();
    const trail = parts.find(({ letters }) => this.isStartFree || letters.has(first));
    if (trail && trail.length > this.best.length) {
      const uses = this.graph.links.map(({ from }, link) => (trail.letters.has(from) ? flow[link] : 0));
      const [any] = trail.letters;
      this.best = { length: trail.length, start: trail.letters.has(first) ? first : any, uses };
      this.onBetter(trail.length);
    }
    return parts.find(({ letters }) => !letters.has(first));
  }

  /** Longest first. */
  private listParts(): Part[] {
    const partOf: Part[] = [];
    for (const [link, { from, to }] of this.graph.links.entries()) {
      const uses = this.circulation.flow[link];
      if (uses === 0) continue;
      for (const letter of [from, to]) partOf[letter] ??= { letters: new Set([letter]), length: 0 };
      const [small, large] = [partOf[from], partOf[to]].sort((a, b) => a.letters.size - b.letters.size);
      large.length += uses;
      if (small === large) continue;
      large.length += small.length;
      for (const letter of small.letters) {
        large.letters.add(letter);
        partOf[letter] = large;
      }
    }
    return [...new Set(partOf.filter(Boolean))].sort((a, b) => b.length - a.length);
  }
}
