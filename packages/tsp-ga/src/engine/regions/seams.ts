import { sizeOf } from "@karakuri/places/weights";
import { NONE } from "../graph/links.ts";
import { coordinatesOf } from "../graph/localize.ts";
import { type Edge, type PointTask, taskDistance, taskSize } from "../task.ts";

/**
 * Joins the regions' tours. Taking away every edge of the cities on the seams leaves stretches of those tours.
 * Each stands as one fixed edge in a far smaller task, and any tour of that task makes one of the whole.
 */
export class Seams {
  readonly task: PointTask;
  /** How much longer a tour of the whole is than the smaller task's. */
  readonly extraLength: number;
  private readonly size: number;
  /** For each city of the smaller task, its number in the whole. */
  private readonly cities: Int32Array;
  /** For each end of a stretch, by its smaller number, the stretch. */
  private readonly stretches = new Map<number, Int32Array>();

  /** @param tours Each has a city on a seam. The ends of fixed edges must be on one too. */
  constructor(whole: PointTask, tours: Int32Array[], isOnSeam: Uint8Array) {
    const distance = taskDistance(whole);
    const cities: number[] = [];
    const smaller = new Int32Array(taskSize(whole)).fill(NONE);
    const keep = (city: number): number => {
      if (smaller[city] === NONE) smaller[city] = cities.push(city) - 1;
      return smaller[city];
    };
    const fixed: Edge[] = [];
    let extraLength = 0;
    for (const stretch of tours.flatMap((tour) => stretchesOf(tour, isOnSeam))) {
      const last = stretch.length - 1;
      const ends: Edge = [keep(stretch[0]), keep(stretch[last])];
      if (last === 0) continue;
      fixed.push(ends);
      for (const end of ends) this.stretches.set(end, stretch);
      for (let i = 0; i < last; i++) extraLength += distance(stretch[i], stretch[i + 1]);
      extraLength -= distance(stretch[0], stretch[last]);
    }
    for (let city = 0; city < isOnSeam.length; city++) if (isOnSeam[city] === 1) keep(city);
    const coordinates = coordinatesOf(whole.costs.coordinates, Int32Array.from(cities));
    if (whole.open) keep(sizeOf(whole.costs));
    for (const [from, to] of whole.fixed) fixed.push([smaller[from], smaller[to]]);
    this.task = { ...whole, costs: { ...whole.costs, coordinates }, fixed };
    this.extraLength = extraLength;
    this.size = taskSize(whole);
    this.cities = Int32Array.from(cities);
  }

  /** Puts the stretches back into a tour of the smaller task. */
  expand(order: Int32Array): Int32Array {
    const whole = new Int32Array(this.size);
    let end = 0;
    for (const [i, city] of order.entries()) {
      whole[end++] = this.cities[city];
      const stretch = this.stretches.get(city);
      if (!stretch || stretch !== this.stretches.get(order[(i + 1) % order.length])) continue;
      const inside = stretch.subarray(1, -1);
      whole.set(stretch[0] === this.cities[city] ? inside : inside.toReversed(), end);
      end += inside.length;
    }
    return whole;
  }
}

/** The runs of a round trip's cities between those on a seam. */
function stretchesOf(tour: Int32Array, isOnSeam: Uint8Array): Int32Array[] {
  const start = tour.findIndex((city) => isOnSeam[city] === 1);
  const turned = tour.map((_, i) => tour[(start + 1 + i) % tour.length]);
  const stretches = [];
  for (let from = 0, to = 0; to < turned.length; to++) {
    if (isOnSeam[turned[to]] === 0) continue;
    if (from < to) stretches.push(turned.subarray(from, to));
    from = to + 1;
  }
  return stretches;
}
