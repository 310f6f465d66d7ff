import { expect, test } from "vitest";
import { UNMETERED } from "../meter.ts";
import { Lattice } from "../space/lattice.ts";
import { modelOf } from "../testing/models.ts";
import { Airspace } from "./airspace.ts";
import { crawl } from "./crawl.ts";

const lattice = new Lattice(24);
const hut = (hole: 0 | 1) =>
  modelOf(24, [1, [1, 0, 1], [22, 22, 22]], [0, [2, 1, 2], [21, 21, 21]], [hole, [5, 22, 7], [5, 22, 7]]);
const crawlIn = (hole: 0 | 1) =>
  crawl(
    Airspace.around(lattice, lattice.mask(hut(hole))),
    lattice.origin,
    [lattice.cell(5, 1, 7)],
    UNMETERED,
  );

test("a crawl takes a shortest way through the one hole in a roof, in straight moves", () => {
  const stops = [lattice.origin, ...(crawlIn(0) ?? [])];
  const legs = stops.slice(1).map((stop, i) => lattice.offset(stops[i], stop).map(Math.abs).filter(Boolean));
  expect(legs.filter((parts) => parts.length !== 1 || parts[0] > 15)).toEqual([]);
  expect(legs.flat().reduce((sum, length) => sum + length, 0)).toBe(23 + 5 + 7 + 22);
  expect(stops.at(-1)).toBe(lattice.cell(5, 1, 7));
});

test("a crawl finds no way into a sealed hollow", () => {
  expect(crawlIn(1)).toBeUndefined();
});
