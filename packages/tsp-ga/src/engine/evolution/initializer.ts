import { Budget, type Random, type Steps } from "@karakuri/runtime";
import type { Graph } from "../graph/graph.ts";
import { tourLength } from "../graph/nodes.ts";
import { Greedy } from "../local-search/greedy.ts";
import { LocalSearch } from "../local-search/local-search.ts";
import { INCUMBENT, type Population } from "./population.ts";

/** Each member draws its own options for building, up to these. */
const GREATEST_SKIP_CHANCE = 0.4;
const GREATEST_GUIDED_SHARE = 0.9;
/** If getting ready has used up the time, the first tour may take this many times as long again, up to a point. */
const GRACE = 2;
const MOST_GRACE_SECONDS = 1;

/** Makes the members that a population starts from: good tours, and all different. */
export class Initializer {
  private readonly graph: Graph;
  private readonly population: Population;
  private readonly budget: Budget;
  private readonly greedy: Greedy;
  private readonly localSearch: LocalSearch;

  constructor(graph: Graph, population: Population, budget: Budget) {
    this.graph = graph;
    this.population = population;
    this.budget = budget;
    this.greedy = new Greedy(graph);
    this.localSearch = new LocalSearch(graph);
  }

  /** @param isFirst The first tour may have to be the answer, so the quick moves come first. */
  *initialize(member: number, isFirst: boolean, random: Random): Steps<void> {
    const { distance, task } = this.graph;
    const { tours, lengths } = this.population;
    const tour = tours[member];
    const skipChance = isFirst ? 0 : GREATEST_SKIP_CHANCE * random.float();
    const guidedShare = this.population.isGuided ? guidedShareOf(member, random) : 0;
    this.greedy.build(tour, { guide: tours[INCUMBENT], guidedShare, skipChance }, random);
    if (isFirst) yield* this.localSearch.improve(tour, false, random, this.withGrace());
    // A chain reverses stretches, which directed costs forbid.
    yield* this.localSearch.improve(tour, !task.directed, random, this.budget);
    lengths[member] = tourLength(distance, tour);
  }

  private withGrace(): Budget {
    const { shared, elapsed } = this.budget;
    const until = elapsed + Math.min(elapsed * GRACE, MOST_GRACE_SECONDS);
    return new Budget({ ...shared, effortSeconds: undefined, timeLimit: Math.max(shared.timeLimit, until) });
  }
}

/** The first member takes the whole guide, so that the search can only do better. */
function guidedShareOf(member: number, random: Random): number {
  return member === INCUMBENT + 1 ? 1 : GREATEST_GUIDED_SHARE * random.float();
}
