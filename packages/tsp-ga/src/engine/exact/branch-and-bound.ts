import type { Budget, Steps } from "@karakuri/runtime";
import type { Ascent } from "../bound/ascent.ts";
import { EdgeList } from "../bound/edge-list.ts";
import { OneTree } from "../bound/one-tree.ts";
import { areLinked, emptyLinks, type Links, link, NONE } from "../graph/links.ts";
import { type Nodes, tourLength } from "../graph/nodes.ts";
import { EdgeFixing } from "./edge-fixing.ts";
import type { Precision } from "./precision.ts";

/** The ascent in each subproblem: its steps, and the first and last share of the gap that a step aims to close. */
const STEPS = 20;
const FIRST_RATE = 0.2;
const LAST_RATE = 0.04;
/** In choosing where to branch, even a free edge counts as this share of the mean. */
const LEAST_BRANCHING_COST = 0.1;
/** Fixing edges and copying lists cost about as much as this many trees. */
const TREES_PER_SPLIT = 10;

/** The tours that keep to a list of edges, and penalties to begin from. */
interface Subproblem {
  list: EdgeList;
  penalties: Float64Array;
}

/** Depth-first branch and bound on the Held-Karp bound, with or without one edge at each branch. */
export class BranchAndBound {
  /** The shortest tour so far. */
  tour: Links;
  private length: number;
  private readonly nodes: Nodes;
  private readonly ascent: Ascent;
  private readonly precision: Precision;
  private readonly budget: Budget;
  private readonly tree: OneTree;
  private readonly pending: Subproblem[] = [];

  constructor(nodes: Nodes, tour: Links, ascent: Ascent, precision: Precision, budget: Budget) {
    this.nodes = nodes;
    this.tour = tour;
    this.length = tourLength(nodes.distance, tour);
    this.ascent = ascent;
    this.precision = precision;
    this.budget = budget;
    this.tree = new OneTree(nodes.size);
  }

  /** A subproblem whose bound reaches this holds no shorter tour. */
  private get target(): number {
    return this.precision.provingBound(this.length);
  }

  /** Returns whether `tour` is proved the shortest. The penalties should be good already. */
  *prove(penalties: Float64Array): Steps<boolean> {
    this.pending.push({ list: allEdges(this.nodes), penalties });
    for (let isRoot = true; this.pending.length > 0; isRoot = false) {
      if (this.budget.exhausted || !this.explore(this.pending.pop() as Subproblem, isRoot)) return false;
      yield this.budget.fraction;
    }
    return true;
  }

  /**
   * Settles a subproblem or splits it. The root, with its many edges, is only thinned out. Returns false if
   * rounding leaves a doubt that no branching could remove.
   */
  private explore({ list, penalties }: Subproblem, isRoot: boolean): boolean {
    const usage = new Float64Array(list.count);
    const bound = this.ascend(list, penalties, usage, isRoot ? 0 : STEPS);
    const gap = this.target - bound;
    if (gap <= 0) return true;
    if (this.tree.isTour && !isRoot) return false;
    this.budget.spend(TREES_PER_SPLIT * this.tree.workFor(list));
    const fixing = new EdgeFixing(list, this.nodes.size);
    fixing.byExchange(this.tree, penalties, gap);
    if (!fixing.byDegree()) return true;
    const isAllowed = (edge: number): boolean => fixing.isExcluded[edge] === 0;
    const split = isRoot ? NONE : this.branchingEdge(list, usage, isAllowed);
    if (split !== NONE) {
      this.push(
        list.filter((edge) => edge !== split && isAllowed(edge)),
        penalties.slice(),
      );
      list.isRequired[split] = 1;
    }
    this.push(list.filter(isAllowed), penalties);
    return true;
  }

  private push(list: EdgeList, penalties: Float64Array): void {
    const fixing = new EdgeFixing(list, this.nodes.size);
    if (fixing.byDegree())
      this.pending.push({ list: list.filter((edge) => fixing.isExcluded[edge] === 0), penalties });
  }

  /** Leaves the best penalties found and their tree, and how many of the trees had each edge. */
  private ascend(list: EdgeList, penalties: Float64Array, usage: Float64Array, steps: number): number {
    const { tree, ascent } = this;
    const trial = penalties.slice();
    let best = -Infinity;
    ascent.restart();
    for (let step = 0; step < steps; step++) {
      const value = tree.solve(list, trial);
      this.budget.spend(tree.workFor(list));
      if (value < Infinity && tree.isTour) {
        this.offer(list);
        return value;
      }
      if (value >= this.target) return value;
      if (value > best) penalties.set(trial);
      best = Math.max(best, value);
      for (let i = 0; i < tree.size; i++) usage[tree.edges[i]]++;
      ascent.step(
        tree,
        trial,
        FIRST_RATE * (LAST_RATE / FIRST_RATE) ** (step / steps) * (this.length - value),
      );
    }
    return tree.solve(list, penalties);
  }

  private offer({ from, to }: EdgeList): void {
    const tour = emptyLinks(this.nodes.size);
    for (const edge of this.tree.edges) link(tour, from[edge], to[edge]);
    const length = tourLength(this.nodes.distance, tour);
    if (length >= this.target) return;
    this.tour = tour;
    this.length = length;
  }

  /** A long edge that about half of the trees had: either choice then raises the bound. */
  private branchingEdge(list: EdgeList, usage: Float64Array, isAllowed: (edge: number) => boolean): number {
    let best = NONE;
    let bestScore = -1;
    const leastCost = (LEAST_BRANCHING_COST * this.length) / this.nodes.size;
    for (let edge = 0; edge < list.count; edge++) {
      if (list.isRequired[edge] === 1 || !isAllowed(edge)) continue;
      const score = usage[edge] * (STEPS - usage[edge]) * (list.costs[edge] + leastCost);
      if (score <= bestScore) continue;
      best = edge;
      bestScore = score;
    }
    return best;
  }
}

function allEdges({ size, distance, fixed }: Nodes): EdgeList {
  const list = new EdgeList((size * size) >> 1);
  for (let a = 0; a < size; a++) {
    for (let b = a + 1; b < size; b++) {
      const cost = distance(a, b);
      if (cost < Infinity) list.add(a, b, cost, areLinked(fixed, a, b));
    }
  }
  return list;
}
