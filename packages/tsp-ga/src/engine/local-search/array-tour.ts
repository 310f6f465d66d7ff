import { type Links, traverse } from "../graph/links.ts";

/** 1 goes along the array and -1 against it. */
export type Direction = number;

/** A tour as a list of cities, changed by reversing parts of it. */
export class ArrayTour {
  readonly order: Int32Array;
  readonly position: Int32Array;
  private readonly size: number;

  constructor(size: number) {
    this.size = size;
    this.order = new Int32Array(size);
    this.position = new Int32Array(size);
  }

  load(links: Links): void {
    traverse(links, 0, this.order, this.position);
  }

  save(links: Links): void {
    for (let city = 0; city < this.size; city++) {
      links[2 * city] = this.step(city, -1);
      links[2 * city + 1] = this.step(city, 1);
    }
  }

  step(city: number, direction: Direction): number {
    const at = this.position[city] + direction;
    return this.order[at === this.size ? 0 : at < 0 ? this.size - 1 : at];
  }

  /** How many steps lead from `a` to `b`. */
  steps(a: number, b: number, direction: Direction): number {
    const gap = Math.imul(this.position[b] - this.position[a], direction);
    return gap < 0 ? gap + this.size : gap;
  }

  /** How many steps lie between two cities, the shorter way round. */
  span(a: number, b: number): number {
    const gap = Math.abs(this.position[b] - this.position[a]);
    return Math.min(gap, this.size - gap);
  }

  /** `a → b … c → d` becomes `a → c … b → d`, whichever way the arrows run. */
  exchange(a: number, b: number, c: number, d: number): void {
    const forward = this.step(a, 1) === b;
    if (2 * this.steps(b, c, forward ? 1 : -1) < this.size) this.reverse(forward ? b : c, forward ? c : b);
    else this.reverse(forward ? d : a, forward ? a : d);
  }

  private reverse(first: number, last: number): void {
    const { order, position, size } = this;
    let i = position[first];
    let j = position[last];
    for (let swaps = (this.steps(first, last, 1) + 1) >> 1; swaps > 0; swaps--) {
      const a = order[i];
      const b = order[j];
      order[i] = b;
      position[b] = i;
      order[j] = a;
      position[a] = j;
      if (++i === size) i = 0;
      if (--j < 0) j = size - 1;
    }
  }
}
