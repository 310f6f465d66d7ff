import { AXES, type Metric, positionsOf } from "@karakuri/places/weights";

/** A box is the least and the greatest value on each axis. */
export const BOX = 2 * AXES;

/** Cities as points in space, where near means cheap, to be sorted by position. */
export class Points {
  readonly xyz: Float64Array;
  /** For each point, its city. */
  readonly order: Int32Array;

  constructor(metric: Metric, coordinates: Float64Array) {
    this.xyz = positionsOf(metric, coordinates);
    this.order = new Int32Array(coordinates.length / AXES).map((_, city) => city);
  }

  /** Writes the box of some points into `boxes`, and returns its widest axis. */
  measure(from: number, to: number, boxes: Float64Array, at: number): number {
    const { xyz } = this;
    let widest = 0;
    let greatestWidth = 0;
    for (let axis = 0; axis < AXES; axis++) {
      let least = Infinity;
      let greatest = -Infinity;
      for (let i = from; i < to; i++) {
        least = Math.min(least, xyz[AXES * i + axis]);
        greatest = Math.max(greatest, xyz[AXES * i + axis]);
      }
      boxes[at + 2 * axis] = least;
      boxes[at + 2 * axis + 1] = greatest;
      if (greatest - least > greatestWidth) widest = axis;
      greatestWidth = Math.max(greatestWidth, greatest - least);
    }
    return widest;
  }

  /** Hoare's selection: leaves nothing greater before `rank`, and nothing less after it. */
  select(axis: number, rank: number, first: number, last: number): void {
    const { xyz } = this;
    for (let low = first, high = last, round = 1; low < high; round++) {
      // A scattered pivot keeps files that come in a regular order from taking quadratic time.
      const pivot =
        xyz[AXES * (low + ((Math.imul(round + high, 0x9e3779b9) >>> 1) % (high - low + 1))) + axis];
      let i = low;
      let j = high;
      while (i <= j) {
        while (xyz[AXES * i + axis] < pivot) i++;
        while (xyz[AXES * j + axis] > pivot) j--;
        if (i <= j) this.swap(i++, j--);
      }
      if (j < rank) low = i;
      if (rank < i) high = j;
    }
  }

  private swap(i: number, j: number): void {
    const { xyz, order } = this;
    const index = order[i];
    order[i] = order[j];
    order[j] = index;
    for (let axis = 0; axis < AXES; axis++) {
      const value = xyz[AXES * i + axis];
      xyz[AXES * i + axis] = xyz[AXES * j + axis];
      xyz[AXES * j + axis] = value;
    }
  }
}
