/** Keeps the few cheapest cities that it is offered, cheapest first. Among equals, the earlier offer wins. */
export class NearestList {
  readonly cities: Int32Array;
  readonly costs: Float64Array;
  count = 0;
  /** What an offer must beat. */
  worst = Infinity;

  constructor(capacity: number) {
    this.cities = new Int32Array(capacity);
    this.costs = new Float64Array(capacity);
  }

  clear(limit = Infinity): void {
    this.count = 0;
    this.worst = limit;
  }

  has(city: number): boolean {
    for (let i = 0; i < this.count; i++) if (this.cities[i] === city) return true;
    return false;
  }

  offer(city: number, cost: number): void {
    if (cost >= this.worst) return;
    const { cities, costs } = this;
    if (this.count < cities.length) this.count++;
    let i = this.count - 1;
    for (; i > 0 && costs[i - 1] > cost; i--) {
      cities[i] = cities[i - 1];
      costs[i] = costs[i - 1];
    }
    cities[i] = city;
    costs[i] = cost;
    if (this.count === cities.length) this.worst = costs[this.count - 1];
  }
}
