import { AXES } from "./distance.ts";

/** Places grouped by position. Searching each spot once keeps a block of flats from crowding out its neighbours. */
export interface Spots {
  coordinates: Float64Array;
  /** For each place, its spot. */
  spotOf: Int32Array;
  /** The places at a list of spots, in that order. */
  expand(spots: Int32Array): Int32Array;
}

/** @param apart Places that keep a spot to themselves. */
export function groupBySpot(points: Float64Array, apart: Set<number>): Spots {
  const count = points.length / AXES;
  const compare = (a: number, b: number): number =>
    points[AXES * a] - points[AXES * b] ||
    points[AXES * a + 1] - points[AXES * b + 1] ||
    points[AXES * a + 2] - points[AXES * b + 2];
  const sorted = new Int32Array(count).map((_, place) => place).sort((a, b) => compare(a, b) || a - b);
  const starts: number[] = [];
  const spotOf = new Int32Array(count);
  const coordinates = new Float64Array(points.length);
  for (let i = 0; i < count; i++) {
    const place = sorted[i];
    const isNew =
      i === 0 || compare(sorted[i - 1], place) !== 0 || apart.has(place) || apart.has(sorted[i - 1]);
    if (isNew) starts.push(i);
    spotOf[place] = starts.length - 1;
    for (let axis = 0; axis < AXES; axis++)
      coordinates[AXES * spotOf[place] + axis] = points[AXES * place + axis];
  }
  const expand = (spots: Int32Array): Int32Array => {
    const order = new Int32Array(count);
    let end = 0;
    for (const spot of spots) {
      for (let i = starts[spot]; i < (starts[spot + 1] ?? count); i++) order[end++] = sorted[i];
    }
    return order;
  };
  return { coordinates: coordinates.subarray(0, AXES * starts.length), spotOf, expand };
}
