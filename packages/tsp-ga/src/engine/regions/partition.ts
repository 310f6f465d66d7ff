import { BOX, Points } from "../graph/points.ts";
import type { PointTask } from "../task.ts";

/** How far a seam reaches to each side of a cut, in distances between neighbours. */
const SEAM_DEPTH = 5;

export interface Partition {
  /** The cities of each region. */
  regions: Int32Array[];
  /** Marks the cities that lie along a cut. Every region has some. */
  isOnSeam: Uint8Array;
}

/** Cuts the cities into two or more boxes that hold as many each (Karp, 1977). */
export function partition({ costs }: PointTask, regionCount: number): Partition {
  const points = new Points(costs.metric, costs.coordinates);
  const { order } = points;
  const regions: Int32Array[] = [];
  const isOnSeam = new Uint8Array(order.length);
  const box = new Float64Array(BOX);

  function cut(from: number, to: number, parts: number): void {
    if (parts === 1) {
      regions.push(order.subarray(from, to));
      return;
    }
    const axis = points.measure(from, to, box, 0);
    const lowerParts = parts >> 1;
    const middle = from + Math.floor(((to - from) * lowerParts) / parts);
    const depth = Math.min(middle - from, Math.ceil(SEAM_DEPTH * Math.sqrt(to - from)));
    points.select(axis, middle, from, to - 1);
    points.select(axis, middle - depth, from, middle - 1);
    points.select(axis, middle + depth - 1, middle, to - 1);
    for (const city of order.subarray(middle - depth, middle + depth)) isOnSeam[city] = 1;
    cut(from, middle, lowerParts);
    cut(middle, to, parts - lowerParts);
  }

  cut(0, order.length, regionCount);
  return { regions, isOnSeam };
}
