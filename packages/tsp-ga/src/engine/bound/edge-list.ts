import { withRoom } from "@karakuri/runtime";

/** The edges that a tour may use, and among them those that it must. Edge e joins `from[e]` to a greater `to[e]`. */
export class EdgeList {
  count = 0;
  from: Int32Array;
  to: Int32Array;
  costs: Float64Array;
  isRequired: Uint8Array;

  constructor(capacity: number) {
    this.from = new Int32Array(capacity);
    this.to = new Int32Array(capacity);
    this.costs = new Float64Array(capacity);
    this.isRequired = new Uint8Array(capacity);
  }

  add(a: number, b: number, cost: number, isRequired: boolean): void {
    const edge = this.count++;
    if (edge === this.from.length) {
      this.from = withRoom(this.from, this.count);
      this.to = withRoom(this.to, this.count);
      this.costs = withRoom(this.costs, this.count);
      this.isRequired = withRoom(this.isRequired, this.count);
    }
    this.from[edge] = Math.min(a, b);
    this.to[edge] = Math.max(a, b);
    this.costs[edge] = cost;
    this.isRequired[edge] = isRequired ? 1 : 0;
  }

  filter(keeps: (edge: number) => boolean): EdgeList {
    const { from, to, costs, isRequired, count } = this;
    const kept = new EdgeList(count);
    for (let e = 0; e < count; e++) if (keeps(e)) kept.add(from[e], to[e], costs[e], isRequired[e] === 1);
    return kept;
  }
}
