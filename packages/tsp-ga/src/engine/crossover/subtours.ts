import { areLinked, NONE, onward } from "../graph/links.ts";
import type { Child } from "./child.ts";

/** Up to here, sorting by insertion beats a call to the built-in sort. */
const FEW_CUTS = 48;

/**
 * Finds a child's subtours without visiting their cities. The edges that it dropped cut the parent's order into
 * segments, and its new edges lead from the end of one segment to the end of another.
 */
export class Subtours {
  /** How many subtours are left. */
  count = 0;
  /** Segment s covers the positions from `bounds[s]` up to, but not including, `bounds[s + 1]`. */
  readonly bounds: Int32Array;
  /** The segments of a subtour form a ring. A subtour is named after one of them. */
  readonly nextSegment: Int32Array;
  readonly sizes: Int32Array;
  private readonly child: Child;
  private readonly owner: Int32Array;
  private readonly segmentEndingAt: Int32Array;
  private readonly names: Int32Array;
  private segments = 0;

  constructor(child: Child) {
    const size = child.order.length;
    this.child = child;
    this.bounds = new Int32Array(size + 1);
    this.nextSegment = new Int32Array(size);
    this.sizes = new Int32Array(size);
    this.owner = new Int32Array(size);
    this.segmentEndingAt = new Int32Array(size);
    this.names = new Int32Array(size);
  }

  find(): void {
    const { bounds, owner, segmentEndingAt } = this;
    const { order } = this.child;
    this.cut();
    for (let segment = 0; segment < this.segments; segment++) {
      owner[segment] = NONE;
      segmentEndingAt[order[bounds[segment]]] = segment;
      segmentEndingAt[order[bounds[segment + 1] - 1]] = segment;
    }
    this.count = 0;
    for (let segment = 0; segment < this.segments; segment++)
      if (owner[segment] === NONE) this.follow(segment);
  }

  smallest(): number {
    const { names, sizes } = this;
    let best = names[0];
    for (let i = 1; i < this.count; i++) if (sizes[names[i]] < sizes[best]) best = names[i];
    return best;
  }

  /** The subtour that holds the city at a position of the parent's order. */
  at(position: number): number {
    const { bounds } = this;
    let low = 0;
    for (let width = this.segments; width > 1; width -= width >> 1) {
      // A mask in place of a branch, which the processor could not predict.
      low += (width >> 1) & ~((position - bounds[low + (width >> 1)]) >> 31);
    }
    return this.owner[low];
  }

  /** Records that `small` has become part of `large`. */
  unite(small: number, large: number): void {
    const { owner, nextSegment, names } = this;
    for (let segment = small; owner[segment] === small; segment = nextSegment[segment])
      owner[segment] = large;
    const afterSmall = nextSegment[small];
    nextSegment[small] = nextSegment[large];
    nextSegment[large] = afterSmall;
    this.sizes[large] += this.sizes[small];
    let i = 0;
    while (names[i] !== small) i++;
    names[i] = names[--this.count];
  }

  private cut(): void {
    const { bounds } = this;
    const { links, order, position, touched, touchedCount } = this.child;
    let segments = 1;
    for (let i = 0; i < touchedCount; i++) {
      const at = position[touched[i]];
      if (at > 0 && !areLinked(links, touched[i], order[at - 1])) bounds[segments++] = at;
    }
    if (segments > FEW_CUTS) bounds.subarray(1, segments).sort();
    else insertionSort(bounds, segments);
    bounds[segments] = order.length;
    this.segments = segments;
  }

  private follow(subtour: number): void {
    const { bounds } = this;
    const { links, order } = this.child;
    let segment = subtour;
    let entry = order[bounds[segment]];
    let before = links[2 * entry];
    let size = 0;
    do {
      const first = bounds[segment];
      const last = bounds[segment + 1] - 1;
      const forward = entry === order[first];
      const exit = order[forward ? last : first];
      if (first < last) before = order[forward ? last - 1 : first + 1];
      entry = onward(links, exit, before);
      before = exit;
      size += last - first + 1;
      this.owner[segment] = subtour;
      this.nextSegment[segment] = this.segmentEndingAt[entry];
      segment = this.nextSegment[segment];
    } while (segment !== subtour);
    this.sizes[subtour] = size;
    this.names[this.count++] = subtour;
  }
}

function insertionSort(values: Int32Array, count: number): void {
  for (let i = 1; i < count; i++) {
    const value = values[i];
    let j = i;
    for (; j > 0 && values[j - 1] > value; j--) values[j] = values[j - 1];
    values[j] = value;
  }
}
