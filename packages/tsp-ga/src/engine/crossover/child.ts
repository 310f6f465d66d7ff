import type { Graph } from "../graph/graph.ts";
import { areLinked, type Links, relink, traverse } from "../graph/links.ts";
import type { AbCycles } from "./ab-cycles.ts";
import { type EdgeFrequencies, edgeFrequency, MAX_COUNT } from "./edge-frequencies.ts";

/** A change to a tour is a list of triples: a city and its two new neighbours. */
export const TRIPLE = 3;

const weight = (count: number): number => (count > 0 ? count * Math.log(count) : 0);
/** The entropy that a population loses, up to a constant, when an edge with this many holders gains one more. */
const ENTROPY_LOSS = Float64Array.from(
  { length: MAX_COUNT + 1 },
  (_, count) => weight(count + 1) - weight(count),
);

/** A copy of the parent tour that is changed in place and put back, at the cost of the change alone. */
export class Child {
  readonly links: Links;
  /** The parent's cities in order, and each city's place among them. */
  readonly order: Int32Array;
  readonly position: Int32Array;
  /** The cities whose links were changed. */
  readonly touched: Int32Array;
  touchedCount = 0;
  /** How much shorter than the parent the child is. */
  gain = 0;
  private readonly graph: Graph;
  private readonly isTouched: Uint8Array;
  private parent: Links;

  constructor(graph: Graph) {
    this.graph = graph;
    this.links = new Int32Array(2 * graph.size);
    this.parent = this.links;
    this.order = new Int32Array(graph.size);
    this.position = new Int32Array(graph.size);
    this.touched = new Int32Array(graph.size);
    this.isTouched = new Uint8Array(graph.size);
  }

  copyParent(parent: Links, firstCity: number): void {
    this.parent = parent;
    this.links.set(parent);
    traverse(this.links, firstCity, this.order, this.position);
  }

  revert(): void {
    const { links, parent, touched } = this;
    for (let i = 0; i < this.touchedCount; i++) {
      const city = touched[i];
      links[2 * city] = parent[2 * city];
      links[2 * city + 1] = parent[2 * city + 1];
      this.isTouched[city] = 0;
    }
    this.touchedCount = 0;
    this.gain = 0;
  }

  /** Trades a cycle's A-edges for its B-edges. */
  applyCycle({ cities, starts }: AbCycles, cycle: number): void {
    const { distance } = this.graph;
    const first = starts[cycle];
    const end = starts[cycle + 1];
    let gain = 0;
    for (let i = first, before = cities[end - 1]; i < end; i += 2) {
      const a = cities[i];
      const b = cities[i + 1];
      this.relink(a, b, before);
      this.relink(b, a, cities[i + 2 === end ? first : i + 2]);
      gain += distance(a, b) - distance(before, a);
      before = b;
    }
    this.gain += gain;
  }

  /** Trades the edges a–b and c–d for a–c and b–d. The caller accounts for the gain. */
  exchange(a: number, b: number, c: number, d: number): void {
    this.relink(a, b, c);
    this.relink(b, a, d);
    this.relink(c, d, a);
    this.relink(d, c, b);
  }

  /** Writes the change as triples, and returns where they end. */
  save(triples: Int32Array, from: number): number {
    let end = from;
    for (let i = 0; i < this.touchedCount; i++) {
      const city = this.touched[i];
      triples[end++] = city;
      triples[end++] = this.links[2 * city];
      triples[end++] = this.links[2 * city + 1];
    }
    return end;
  }

  /** Adds a saved change, unless it shares a city with what has been changed already. */
  replay(triples: Int32Array, from: number, to: number, gain: number): boolean {
    for (let i = from; i < to; i += TRIPLE) if (this.isTouched[triples[i]] === 1) return false;
    for (let i = from; i < to; i += TRIPLE) {
      this.touch(triples[i]);
      this.links[2 * triples[i]] = triples[i + 1];
      this.links[2 * triples[i] + 1] = triples[i + 2];
    }
    this.gain += gain;
    return true;
  }

  /** How much edge entropy the population would lose with the child in its parent's place. */
  entropyLoss(counts: EdgeFrequencies): number {
    const { links, parent, touched } = this;
    let loss = 0;
    for (let i = 0; i < this.touchedCount; i++) {
      const city = touched[i];
      for (let side = 2 * city; side < 2 * city + 2; side++) {
        const added = links[side];
        const removed = parent[side];
        if (added === removed) continue;
        if (city < added && !areLinked(parent, city, added))
          loss += ENTROPY_LOSS[edgeFrequency(counts, city, added)];
        if (city < removed && !areLinked(links, city, removed)) {
          loss -= ENTROPY_LOSS[Math.max(0, edgeFrequency(counts, city, removed) - 1)];
        }
      }
    }
    return loss;
  }

  private touch(city: number): void {
    if (this.isTouched[city] === 1) return;
    this.isTouched[city] = 1;
    this.touched[this.touchedCount++] = city;
  }

  private relink(city: number, from: number, to: number): void {
    this.touch(city);
    relink(this.links, city, from, to);
  }
}
