/**
 * Links hold each city's two neighbours, in either order, at `2 * city` and `2 * city + 1`. They can describe
 * a tour, a set of subtours, or loose paths, whose ends have `NONE` for a neighbour.
 */
export type Links = Int32Array;

export const NONE = -1;

export function emptyLinks(size: number): Links {
  return new Int32Array(2 * size).fill(NONE);
}

/** 0 or 1, without a branch: which of its two places holds a city's neighbour cannot be predicted. */
function differs(a: number, b: number): number {
  return ((a - b) | (b - a)) >>> 31;
}

export function areLinked(links: Links, a: number, b: number): boolean {
  return (differs(links[2 * a], b) & differs(links[2 * a + 1], b)) === 0;
}

/** Makes `city` point to `to` where it pointed to `from`. */
export function relink(links: Links, city: number, from: number, to: number): void {
  links[2 * city + differs(links[2 * city], from)] = to;
}

/** Adds an edge between two cities that each have room for one. */
export function link(links: Links, a: number, b: number): void {
  relink(links, a, NONE, b);
  relink(links, b, NONE, a);
}

/** The neighbour of `city` that is not `previous`. */
export function onward(links: Links, city: number, previous: number): number {
  return links[2 * city] ^ links[2 * city + 1] ^ previous;
}

/** Lists a tour from `start` into `order`, and each city's place in that list into `position`. */
export function traverse(links: Links, start: number, order: Int32Array, position: Int32Array): void {
  let previous = links[2 * start];
  let city = start;
  for (let i = 0; i < order.length; i++) {
    order[i] = city;
    position[city] = i;
    const next = onward(links, city, previous);
    previous = city;
    city = next;
  }
}
