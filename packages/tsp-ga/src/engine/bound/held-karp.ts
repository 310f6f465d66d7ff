import type { Budget, Steps } from "@karakuri/runtime";
import type { KdTree } from "../graph/kd-tree.ts";
import type { Links } from "../graph/links.ts";
import { type Nodes, tourLength } from "../graph/nodes.ts";
import { Ascent } from "./ascent.ts";
import { Clusters } from "./clusters.ts";
import { OneTree } from "./one-tree.ts";
import { Pricing } from "./pricing.ts";

/** The ascent runs on a sparse list of edges. After each phase all edges are priced, which makes its value true. */
const MOST_PHASES = 10;
const MOST_STEPS_PER_PHASE = 60;
/** A phase needs at least this many times as long as its pricing. */
const PRICINGS_PER_PHASE = 2.5;
/** Two rounds of pricing join about this share of the nodes, and come within a tenth of the whole tree. */
const LEAST_JOINED_SHARE = 0.85;
/** The share of the gap to the tour that a step aims to close, at first and at last. */
const FIRST_RATE = 1;
const LAST_RATE = 0.003;

/** The Held-Karp lower bound: the cheapest 1-tree of all edges, under the best penalties that can be found. */
export class HeldKarp {
  /** No tour is shorter than this. */
  bound = 0;
  /** The penalties that gave the bound. */
  readonly penalties: Float64Array;
  /** Of the tour. */
  readonly length: number;
  private readonly nodes: Nodes;
  private readonly budget: Budget;
  private readonly pricing: Pricing;
  private readonly tree: OneTree;
  private readonly trial: Float64Array;

  /** @param tour A short tour. It sets the steps' size, and keeps the sparse list's bound finite. */
  constructor(nodes: Nodes, kdTree: KdTree | undefined, tour: Links, budget: Budget) {
    this.nodes = nodes;
    this.length = tourLength(nodes.distance, tour);
    this.budget = budget;
    this.pricing = new Pricing(nodes, kdTree);
    for (let i = 0; i < tour.length; i++) this.pricing.add(i >> 1, tour[i]);
    this.tree = new OneTree(nodes.size);
    this.penalties = new Float64Array(nodes.size);
    this.trial = new Float64Array(nodes.size);
  }

  /** Raises the bound. The first pricing goes on whatever the time, until it has a bound worth giving. */
  *raise(): Steps<void> {
    const { budget, pricing } = this;
    const began = budget.elapsed;
    const hasBound = (joined: number): boolean => joined > LEAST_JOINED_SHARE && pricing.forestBound > 0;
    yield* this.price((joined) => budget.interrupted || (budget.exhausted && hasBound(joined)));
    this.bound = Math.max(this.bound, pricing.forestBound);
    const pricingSeconds = budget.elapsed - began;
    const phases = Math.min(
      MOST_PHASES,
      Math.floor(budget.remaining / (PRICINGS_PER_PHASE * pricingSeconds)),
    );
    if (budget.exhausted || phases === 0) return;
    const ascent = this.createAscent();
    for (let phase = 0; phase < phases && !budget.exhausted; phase++) {
      // The last pricing must not be cut short, and penalties make it slower.
      const seconds = (budget.remaining - pricingSeconds / 2) / (phases - phase) - pricingSeconds;
      yield* this.ascend(ascent, phase / phases, (phase + 1) / phases, seconds);
      yield* this.price(() => budget.exhausted);
    }
  }

  /** An ascent that suits these nodes, once `raise` has found a tree. */
  createAscent(): Ascent {
    const { size, task } = this.nodes;
    const { list } = this.pricing;
    this.tree.solve(list, new Float64Array(size));
    return new Ascent(size, new Clusters(list, this.tree.edges, task.directed));
  }

  /** Takes the part of the ascent between two shares of the whole. */
  private *ascend(ascent: Ascent, from: number, to: number, seconds: number): Steps<void> {
    const { budget, tree, trial } = this;
    const { list } = this.pricing;
    const began = budget.elapsed;
    for (let step = 0; seconds > 0 && !budget.exhausted; step++) {
      const share = Math.max(step / MOST_STEPS_PER_PHASE, (budget.elapsed - began) / seconds);
      if (share >= 1) return;
      const progress = from + (to - from) * share;
      const gap = this.length - tree.solve(list, trial);
      ascent.step(tree, trial, FIRST_RATE * (LAST_RATE / FIRST_RATE) ** progress * gap);
      budget.spend(tree.workFor(list));
      yield progress;
    }
  }

  private *price(mustStop: (joined: number) => boolean): Steps<void> {
    for (const share of this.pricing.price(this.trial, this.budget)) {
      if (mustStop(share)) return;
      yield share;
    }
    const value = this.tree.solve(this.pricing.list, this.trial);
    if (value <= this.bound) return;
    this.bound = value;
    this.penalties.set(this.trial);
  }
}
