import type { Random } from "@karakuri/runtime";
import type { Model } from "./model.ts";

/** Draws the order in which removed requests go back. */
export class InsertionOrder {
  private readonly random: Random;
  private readonly worth: Float64Array;
  private readonly farthest: Float64Array;
  /** The keys to sort by, least first, each as often as it should be drawn. Undefined leaves them shuffled. */
  private readonly draws: (Float64Array | undefined)[];

  constructor(model: Model, random: Random) {
    const { place, open, close, kinds } = model;
    const keys = (key: (stop: number) => number): Float64Array => Float64Array.from(place.keys(), key);
    const bases = [...new Map(kinds.map((kind) => [kind.vehicle.start, kind])).values()];
    const nearest = keys((stop) =>
      bases.reduce((least, kind) => {
        const { start, end } = kind.vehicle;
        return Math.min(least, kind.legCost(start, place[stop]) + kind.legCost(place[stop], end));
      }, Infinity),
    );
    this.random = random;
    this.worth = model.worth.map((worth) => -worth);
    this.farthest = nearest.map((cost) => -cost);
    const weighted: [Float64Array | undefined, number][] = [
      [undefined, 4],
      [keys((stop) => -model.bulk(stop)), model.isTimed ? 2 : 4],
      [this.farthest, 2],
      [nearest, 1],
    ];
    if (close.some((time) => time < Number.MAX_VALUE)) {
      weighted.push(
        [keys((stop) => close[stop] - open[stop]), 2],
        [open, 2],
        [keys((stop) => -close[stop]), 2],
      );
    }
    this.draws = weighted.flatMap(([key, weight]) => new Array(weight).fill(key));
  }

  /** @param mayFail Whether some may find no place, so that it matters which come first. */
  sort(requests: number[], mayFail: boolean): void {
    const key = this.draws[this.random.below(this.draws.length)];
    if (!key || mayFail) this.random.shuffle(requests);
    if (key) sortBy(requests, key);
    if (mayFail && this.random.float() < 0.5) sortBy(requests, this.worth);
  }

  hardestFirst(requests: number[]): number[] {
    const { worth, farthest } = this;
    return requests.toSorted((a, b) => worth[a] - worth[b] || farthest[a] - farthest[b] || a - b);
  }
}

/** An insertion sort, which is stable, and the quickest for a dozen items. */
function sortBy(items: number[], key: Float64Array): void {
  for (let i = 1; i < items.length; i++) {
    const item = items[i];
    let j = i;
    for (; j > 0 && key[items[j - 1]] > key[item]; j--) items[j] = items[j - 1];
    items[j] = item;
  }
}
