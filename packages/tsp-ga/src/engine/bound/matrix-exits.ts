import { type Matrix, transposed } from "@karakuri/places/weights";
import type { NearestList } from "../graph/nearest-list.ts";
import { arrival, departure } from "../graph/nodes.ts";

const WORK_PER_CELL = 0.15;

/** Finds exits along a row of a matrix. An open task's extra city has none, and costs nothing. */
export class MatrixExits {
  private readonly size: number;
  private readonly outward: Float64Array;
  /** Only for directed costs. */
  private readonly inward: Float64Array | undefined;
  private labels: Int32Array = new Int32Array(0);
  private penalties: Float64Array = new Float64Array(0);

  constructor({ matrix, size }: Matrix, directed: boolean) {
    this.size = size;
    this.outward = matrix;
    this.inward = directed ? transposed(matrix, size) : undefined;
  }

  prepare(labels: Int32Array, penalties: Float64Array): void {
    this.labels = labels;
    this.penalties = penalties;
  }

  find(node: number, found: NearestList): number {
    const { outward, inward } = this;
    const city = node >> 1;
    if (!inward) this.scan(outward, node, 0, 1, node, found);
    else if (node === departure(city)) this.scan(outward, city, arrival(0), 2, node, found);
    else this.scan(inward, city, departure(0), 2, node, found);
    return WORK_PER_CELL * this.size;
  }

  /** The row's columns stand for the nodes from `first` on, `stride` apart. */
  private scan(
    matrix: Float64Array,
    row: number,
    first: number,
    stride: number,
    node: number,
    found: NearestList,
  ): void {
    const { labels, penalties, size } = this;
    const label = labels[node];
    const penalty = penalties[node];
    for (let column = 0, other = first; other < labels.length; column++, other += stride) {
      const cost =
        (row < size && column < size ? matrix[row * size + column] : 0) + penalty + penalties[other];
      if (cost < found.worst && labels[other] !== label) found.offer(other, cost);
    }
  }
}
