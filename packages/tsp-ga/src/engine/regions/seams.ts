import { sizeOf } from "@karakuri/places/weights";
import { coordinatesOf } from "../graph/localize.ts";
import { type Edge, type PointTask, taskDistance, taskSize } from "../task.ts";

/** The guide lacks one edge in this many, which lets its paths join across regions. */
const GUIDE_GAP = 8;

/**
 * Joins the regions' tours. Taking away every edge of the freed cities leaves stretches of those tours. Each stands
 * as one fixed edge in a far smaller task, and any tour of that task makes one of the whole.
 */
export class Seams {
  readonly task: PointTask;
  /** Most of the edges that were taken away. */
  readonly guide: Edge[] = [];
  /** How much longer a tour of the whole is than the smaller task's. */
  readonly extraLength: number = 0;
  private readonly size: number;
  /** For each city of the smaller task, its number in the whole. */
  private readonly cities: number[] = [];
  /** For each city of the smaller task, the stretch that it ends. A freed city is a stretch alone. */
  private readonly stretches: Int32Array[] = [];

  /** @param isFreed Marks some city of each tour, and the ends of the fixed edges. */
  constructor(whole: PointTask, tours: Int32Array[], isFreed: Uint8Array) {
    const { cities, stretches } = this;
    const distance = taskDistance(whole);
    const smaller = new Int32Array(taskSize(whole));
    const keep = (city: number, stretch: Int32Array): number => {
      stretches.push(stretch);
      smaller[city] = cities.push(city) - 1;
      return smaller[city];
    };
    const fixed: Edge[] = [];
    for (const tour of tours) {
      for (const [index, stretch] of stretchesOf(tour, isFreed).entries()) {
        const last = stretch.length - 1;
        const head = keep(stretch[0], stretch);
        if (index % GUIDE_GAP !== 0) this.guide.push([head - 1, head]);
        if (last > 0) fixed.push([head, keep(stretch[last], stretch)]);
        for (let i = 0; i < last; i++) this.extraLength += distance(stretch[i], stretch[i + 1]);
        if (last > 0) this.extraLength -= distance(stretch[0], stretch[last]);
      }
    }
    const coordinates = coordinatesOf(whole.costs.coordinates, Int32Array.from(cities));
    if (whole.open) keep(sizeOf(whole.costs), Int32Array.of(sizeOf(whole.costs)));
    for (const [from, to] of whole.fixed) fixed.push([smaller[from], smaller[to]]);
    this.task = { ...whole, costs: { ...whole.costs, coordinates }, fixed };
    this.size = taskSize(whole);
  }

  /** Puts the stretches back into a tour of the smaller task. */
  expand(order: Int32Array): Int32Array {
    const { cities, stretches } = this;
    const whole = new Int32Array(this.size);
    let end = 0;
    for (const [i, city] of order.entries()) {
      whole[end++] = cities[city];
      const stretch = stretches[city];
      if (stretch !== stretches[order[(i + 1) % order.length]]) continue;
      const inside = stretch.subarray(1, -1);
      whole.set(stretch[0] === cities[city] ? inside : inside.toReversed(), end);
      end += inside.length;
    }
    return whole;
  }
}

/** Cuts a round trip before and after each freed city. */
function stretchesOf(tour: Int32Array, isFreed: Uint8Array): Int32Array[] {
  const start = tour.findIndex((city) => isFreed[city] === 1);
  const turned = tour.map((_, i) => tour[(start + 1 + i) % tour.length]);
  const stretches = [];
  for (let from = 0, to = 0; to < turned.length; to++) {
    if (isFreed[turned[to]] === 0) continue;
    if (from < to) stretches.push(turned.subarray(from, to));
    stretches.push(turned.subarray(to, to + 1));
    from = to + 1;
  }
  return stretches;
}
