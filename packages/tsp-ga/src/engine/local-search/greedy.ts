import type { Random } from "@karakuri/runtime";
import type { Graph } from "../graph/graph.ts";
import { areLinked, type Links, link, NONE, onward } from "../graph/links.ts";

/** A city needs two edges, so it gets two turns among its candidates. */
const CANDIDATE_ROUNDS = 2;
/** Distances to try, for each city, in a round of joining the last paths. */
const JOINING_WORK = 30;
const LEAST_WINDOW = 16;
/** A candidate that costs this many times the fourth leads out of a cluster, which is for the last ends to do. */
const LONGEST_CANDIDATE = 1.3;
const TYPICAL_CANDIDATE = 3;

export interface GreedyOptions {
  /** A tour, and the share of its edges to take before any others. */
  guide: Links;
  guidedShare: number;
  /** How often to pass over a free candidate. It brings in edges that greed never would. */
  skipChance: number;
}

/**
 * Builds a tour by letting each city in random order take its cheapest free candidate ("quick Borůvka":
 * Applegate, Bixby, Chvátal and Cook). Each tour comes out different.
 */
export class Greedy {
  private readonly graph: Graph;
  /** For an end of a path, its other end. A lone city is its own. */
  private readonly farEnd: Int32Array;
  private readonly ends: Int32Array;
  private readonly turns: Int32Array;
  private skipChance = 0;

  constructor(graph: Graph) {
    this.graph = graph;
    this.farEnd = new Int32Array(graph.size);
    this.ends = new Int32Array(graph.size);
    this.turns = new Int32Array(graph.size);
  }

  build(links: Links, { guide, guidedShare, skipChance }: GreedyOptions, random: Random): void {
    this.skipChance = skipChance;
    const { ends, farEnd, turns } = this;
    links.set(this.graph.fixed);
    let count = this.listEnds(links);
    for (let i = 0; i < count; i++) farEnd[ends[i]] = endOfPath(links, ends[i]);
    if (guidedShare > 0) this.follow(links, guide, guidedShare, random);
    count = this.listEnds(links);
    for (let round = 0; count > 2 || (count === 2 && farEnd[ends[0]] !== ends[1]); round++) {
      for (let i = 0; i < count; i++) turns[i] = i;
      random.shuffle(turns, count);
      for (let i = 0; i < count; i++) {
        const city = ends[turns[i]];
        if (!isEnd(links, city)) continue;
        const other =
          round < CANDIDATE_ROUNDS
            ? this.freeCandidate(links, city, random)
            : this.nearestEnd(links, turns[i], count);
        if (other !== NONE) this.join(links, city, other);
      }
      count = this.listEnds(links);
    }
    if (count === 2) link(links, ends[0], ends[1]);
  }

  private follow(links: Links, guide: Links, share: number, random: Random): void {
    for (let i = 0; i < guide.length; i++) {
      const [city, other] = [i >> 1, guide[i]];
      const isFree = city < other && isEnd(links, city) && isEnd(links, other) && other !== this.farEnd[city];
      if (isFree && !areLinked(links, city, other) && random.float() < share) this.join(links, city, other);
    }
  }

  private listEnds(links: Links): number {
    let count = 0;
    for (let city = 0; city < this.graph.size; city++) if (isEnd(links, city)) this.ends[count++] = city;
    return count;
  }

  private freeCandidate(links: Links, city: number, random: Random): number {
    const { width, near, nearCost } = this.graph;
    const limit = LONGEST_CANDIDATE * nearCost[city * width + TYPICAL_CANDIDATE];
    for (let i = city * width; i < (city + 1) * width && near[i] !== NONE && nearCost[i] <= limit; i++) {
      if (isEnd(links, near[i]) && near[i] !== this.farEnd[city] && random.float() >= this.skipChance)
        return near[i];
    }
    return NONE;
  }

  /** Where cities are numbered by position, the near ends are among those listed close by. */
  private nearestEnd(links: Links, index: number, count: number): number {
    const { size, distance, task } = this.graph;
    const { ends } = this;
    const window =
      task.costs.metric === "matrix"
        ? count
        : Math.max(LEAST_WINDOW, Math.floor((JOINING_WORK * size) / count));
    const city = ends[index];
    let best = NONE;
    let bestCost = Infinity;
    for (let i = Math.max(0, index - window), last = Math.min(count - 1, index + window); i <= last; i++) {
      const other = ends[i];
      if (other === city || other === this.farEnd[city] || !isEnd(links, other)) continue;
      const cost = distance(city, other);
      if (cost < bestCost) {
        best = other;
        bestCost = cost;
      }
    }
    return best;
  }

  private join(links: Links, a: number, b: number): void {
    const { farEnd } = this;
    const beyondA = farEnd[a];
    const beyondB = farEnd[b];
    farEnd[beyondA] = beyondB;
    farEnd[beyondB] = beyondA;
    link(links, a, b);
  }
}

/** `link` fills a city's first place before its second. */
function isEnd(links: Links, city: number): boolean {
  return links[2 * city + 1] === NONE;
}

function endOfPath(links: Links, start: number): number {
  let city = start;
  for (let next = links[2 * start]; next !== NONE; ) {
    const beyond = onward(links, next, city);
    city = next;
    next = beyond;
  }
  return city;
}
