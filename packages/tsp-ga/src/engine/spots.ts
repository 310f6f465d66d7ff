import { AXES } from "@karakuri/places/weights";
import { NONE } from "./graph/links.ts";

/** Places grouped by position. Searching each spot once keeps a block of flats from crowding out its neighbours. */
export interface Spots {
  coordinates: Float64Array;
  /** For each place, its spot. */
  spotOf: Int32Array;
  /** The places at a list of spots, in that order. */
  expand(spots: Int32Array): Int32Array;
}

const WORDS_PER_POINT = 2 * AXES;

/** @param apart Places that keep a spot to themselves. */
export function groupBySpot(points: Float64Array, apart: Set<number>): Spots {
  const count = points.length / AXES;
  const twinOf = twinFinder(points);
  const coordinates = new Float64Array(points.length);
  const spotOf = new Int32Array(count);
  // The places at a spot form a list, in the order of the input.
  const first = new Int32Array(count);
  const last = new Int32Array(count);
  const next = new Int32Array(count).fill(NONE);
  let spots = 0;
  for (let place = 0; place < count; place++) {
    const twin = apart.has(place) ? place : twinOf(place);
    const spot = twin === place ? spots++ : spotOf[twin];
    if (twin === place) first[spot] = place;
    else next[last[spot]] = place;
    last[spot] = place;
    spotOf[place] = spot;
    for (let axis = 0; axis < AXES; axis++) coordinates[AXES * spot + axis] = points[AXES * place + axis];
  }
  const expand = (visits: Int32Array): Int32Array => {
    const order = new Int32Array(count);
    let end = 0;
    for (const spot of visits)
      for (let place = first[spot]; place !== NONE; place = next[place]) order[end++] = place;
    return order;
  };
  return { coordinates: coordinates.subarray(0, AXES * spots), spotOf, expand };
}

/** Gives, for a place, the first one asked about that has the same position. It hashes the coordinates' bits. */
function twinFinder(points: Float64Array): (place: number) => number {
  const words = new Int32Array(points.buffer, points.byteOffset, 2 * points.length);
  const table = new Int32Array(points.length).fill(NONE);
  const coincide = (a: number, b: number): boolean =>
    points[3 * a] === points[3 * b] &&
    points[3 * a + 1] === points[3 * b + 1] &&
    points[3 * a + 2] === points[3 * b + 2];
  return (place) => {
    let hash = 0;
    for (let i = 0; i < WORDS_PER_POINT; i++) {
      hash = Math.imul(hash ^ words[WORDS_PER_POINT * place + i], 0x9e3779b9);
      hash ^= hash >>> 15;
    }
    let slot = (hash >>> 1) % table.length;
    while (table[slot] !== NONE && !coincide(table[slot], place)) slot = (slot + 1) % table.length;
    if (table[slot] === NONE) table[slot] = place;
    return table[slot];
  };
}
