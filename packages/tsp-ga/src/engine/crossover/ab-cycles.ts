import type { Random } from "@karakuri/runtime";
import { areLinked, emptyLinks, type Links, link, NONE, relink } from "../graph/links.ts";

/**
 * Splits the edges that only one of two tours has into AB-cycles: closed walks that take an edge of A and an
 * edge of B by turns. Trading a cycle's A-edges for its B-edges leaves every city with two neighbours.
 */
export class AbCycles {
  count = 0;
  /** How many of A's edges B lacks. */
  difference = 0;
  /** The cycles, end to end. Each pair of cities at an even index is an A-edge. */
  readonly cities: Int32Array;
  /** Where each cycle begins in `cities`, and where the last one ends. */
  readonly starts: Int32Array;
  /** The positions in A, rising, of the cities whose next edge B lacks. */
  readonly gaps: Int32Array;
  /** The edges not yet walked: A's links, then B's. All are `NONE` between calls. */
  private readonly unused: [Links, Links];
  private readonly path: Int32Array;
  /** Where a city stands on the path, for even and for odd places. */
  private readonly placeOnPath: Int32Array;

  constructor(size: number) {
    this.cities = new Int32Array(2 * size);
    this.starts = new Int32Array(size);
    this.gaps = new Int32Array(size);
    this.unused = [emptyLinks(size), emptyLinks(size)];
    this.path = new Int32Array(2 * size + 1);
    this.placeOnPath = emptyLinks(size);
  }

  /** The number of A-edges in a cycle. */
  edges(cycle: number): number {
    return (this.starts[cycle + 1] - this.starts[cycle]) >> 1;
  }

  trace(a: Links, orderOfA: Int32Array, b: Links, random: Random): void {
    this.compare(a, orderOfA, b);
    this.count = 0;
    for (let i = 0; i < this.difference; i++) this.walk(orderOfA[this.gaps[i]], random);
  }

  private compare(a: Links, order: Int32Array, b: Links): void {
    const [onlyA, onlyB] = this.unused;
    let difference = 0;
    for (let i = 0, size = order.length; i < size; i++) {
      const city = order[i];
      const next = order[i + 1 === size ? 0 : i + 1];
      if (areLinked(b, city, next)) continue;
      this.gaps[difference++] = i;
      link(onlyA, city, next);
      noteExtraEdges(onlyB, b, a, city);
      noteExtraEdges(onlyB, b, a, next);
    }
    this.difference = difference;
  }

  /** Walks at random until `start` has no edges left, cutting off each loop of even length. */
  private walk(start: number, random: Random): void {
    const { path, placeOnPath } = this;
    path[0] = start;
    placeOnPath[2 * start] = 0;
    for (let last = 0; ; ) {
      const unused = this.unused[last & 1];
      const city = path[last];
      const next = this.choose(unused[2 * city], unused[2 * city + 1], (last + 1) & 1, random);
      if (next === NONE) break;
      relink(unused, city, next, NONE);
      relink(unused, next, city, NONE);
      path[++last] = next;
      const earlier = placeOnPath[2 * next + (last & 1)];
      if (earlier === NONE) placeOnPath[2 * next + (last & 1)] = last;
      else {
        this.cutOff(earlier, last);
        last = earlier;
      }
    }
    placeOnPath[2 * start] = NONE;
  }

  /** Prefers the step that closes the shorter loop: small cycles are likelier to be improvements. */
  private choose(first: number, second: number, parity: number, random: Random): number {
    if (first === NONE) return second;
    if (second === NONE) return first;
    const lead = this.placeOnPath[2 * second + parity] - this.placeOnPath[2 * first + parity];
    return (lead === 0 ? random.bits() : lead) > 0 ? second : first;
  }

  private cutOff(first: number, last: number): void {
    const { path, cities } = this;
    let end = this.starts[this.count];
    // A-edges leave the even places of the path.
    for (let i = first + (first & 1), stop = last + (first & 1); i < stop; i++) cities[end++] = path[i];
    for (let i = first + 1; i < last; i++) this.placeOnPath[2 * path[i] + (i & 1)] = NONE;
    this.starts[++this.count] = end;
  }
}

function noteExtraEdges(extra: Links, tour: Links, other: Links, city: number): void {
  for (let i = 2 * city; i < 2 * city + 2; i++) if (!areLinked(other, city, tour[i])) extra[i] = tour[i];
}
