import type { Graph } from "../graph/graph.ts";
import { areLinked, NONE } from "../graph/links.ts";
import type { Child } from "./child.ts";
import { Subtours } from "./subtours.ts";

/** Joins a child's subtours into one tour, smallest first, each by the cheapest exchange of two edges. */
export class SubtourMerger {
  private readonly graph: Graph;
  private readonly child: Child;
  private readonly subtours: Subtours;
  /** The best merge so far trades a–b and c–d for a–c and b–d. */
  private a = NONE;
  private b = NONE;
  private c = NONE;
  private d = NONE;
  private cost = Infinity;

  constructor(graph: Graph, child: Child) {
    this.graph = graph;
    this.child = child;
    this.subtours = new Subtours(child);
  }

  /**
   * Returns whether the child is now one tour, and shorter than its parent by more than `leastGain`.
   *
   * @param reach How many cities to try from each end of a segment. Merges mostly lie near the change.
   */
  merge(reach: number, leastGain: number): boolean {
    const { child, subtours } = this;
    // Merges that gain are so rare that a child which starts behind is not worth the search.
    if (child.gain <= leastGain) return false;
    subtours.find();
    while (subtours.count > 1) {
      const subtour = subtours.smallest();
      this.a = NONE;
      this.cost = child.gain - leastGain;
      this.scan(subtour, reach);
      if (this.a === NONE) return false;
      child.exchange(this.a, this.b, this.c, this.d);
      child.gain -= this.cost;
      subtours.unite(subtour, subtours.at(child.position[this.c]));
    }
    return true;
  }

  private scan(subtour: number, reach: number): void {
    const { bounds, nextSegment } = this.subtours;
    let segment = subtour;
    do {
      const from = bounds[segment];
      const to = bounds[segment + 1];
      const head = Math.min(to, from + reach);
      for (let at = from; at < head; at++) this.tryCity(at, from, to, subtour);
      for (let at = Math.max(head, to - reach); at < to; at++) this.tryCity(at, from, to, subtour);
      segment = nextSegment[segment];
    } while (segment !== subtour);
  }

  private tryCity(at: number, from: number, to: number, subtour: number): void {
    const { width, near, nearCost, distance } = this.graph;
    const { links, order, position } = this.child;
    const a = order[at];
    const left = distance(a, links[2 * a]);
    const right = distance(a, links[2 * a + 1]);
    const longer = Math.max(left, right);
    for (let i = a * width, end = i + width; i < end; i++) {
      // This misses only merges in which c–d is the longest of the four edges.
      if (nearCost[i] - longer >= this.cost) break;
      const c = near[i];
      const place = position[c];
      if ((place >= from && place < to) || this.subtours.at(place) === subtour) continue;
      for (let side = 2 * c; side < 2 * c + 2; side++) {
        const d = links[side];
        const half = nearCost[i] - distance(c, d);
        if (half - longer >= this.cost) continue;
        const viaLeft = half - left + distance(links[2 * a], d);
        const viaRight = half - right + distance(links[2 * a + 1], d);
        if (viaLeft < this.cost && this.propose(a, links[2 * a], c, d)) this.cost = viaLeft;
        if (viaRight < this.cost && this.propose(a, links[2 * a + 1], c, d)) this.cost = viaRight;
      }
    }
  }

  private propose(a: number, b: number, c: number, d: number): boolean {
    const { fixed } = this.graph;
    if (areLinked(fixed, a, b) || areLinked(fixed, c, d)) return false;
    this.a = a;
    this.b = b;
    this.c = c;
    this.d = d;
    return true;
  }
}
