import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { boxAround, OffRoadError, openRoads } from "./index.ts";
import { at, sketch } from "./testing/maps.ts";

/** The route from the first of two places to the second, to the nearest metre and second. */
async function leg(map, letters, options) {
  const [{ metres, seconds, sails }] = await (await openRoads(map.path, map.places(letters), options)).legs([
    [0, 1],
  ]);
  return { metres: Math.round(metres), seconds: Math.round(seconds), sails };
}

async function faultsOf(path, positions, options) {
  const error = await openRoads(path, positions, options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(OffRoadError);
  return error.faults;
}

describe("routes", () => {
  const BLOCK = "A-1-2-B\n|     |\nD-----C";

  test("two places on a one-way street are a hop one way, and a trip round the block the other", async () => {
    const map = sketch(BLOCK, { AB: { oneway: "yes" }, BCDA: {} });
    expect(await leg(map, "12")).toEqual({ metres: 200, seconds: 21, sails: false });
    expect(await leg(map, "21")).toMatchObject({ metres: 1400 });
    expect(await leg(map, "21", { profile: "foot" })).toMatchObject({ metres: 200, seconds: 141 });
  });

  test("a place on a junction may use any of its streets", async () => {
    const map = sketch(BLOCK, { AB: { oneway: "yes" }, BCD: {}, AD: {} });
    expect([await leg(map, "AD"), await leg(map, "DA")]).toMatchObject([{ metres: 200 }, { metres: 200 }]);
  });

  test("a bollard stops cars and not bicycles", async () => {
    const map = sketch("A-1X2-B\n|     |\nD-----C", { AXBCDA: {} }, { nodes: { X: { barrier: "bollard" } } });
    expect(await leg(map, "12")).toMatchObject({ metres: 1400 });
    expect(await leg(map, "12", { profile: "bike" })).toMatchObject({ metres: 200 });
  });

  test("a private road leads to its own places and is no short cut, and its penalty is not time", async () => {
    const map = sketch("A--1--B\n|     |\nD-----C", { AB: { access: "private" }, BCDA: {} });
    expect(await leg(map, "D1")).toMatchObject({ metres: 500, seconds: 52 });
    const through = sketch("1A---B2\n |   |\n D---C", {
      "1A": {},
      AB: { access: "private" },
      B2: {},
      BCDA: {},
    });
    expect(await leg(through, "12")).toMatchObject({ metres: 1000 });
  });

  test("a banned turn is not evaded by turning round in the street", async () => {
    const ways = { AB: {}, BC: {}, BE: {}, CDFC: {} };
    const relations = [{ from: ["AB"], via: ["B"], to: ["BE"], tags: { restriction: "no_right_turn" } }];
    const drawing = "A1BC---D\n  2\n  EF";
    expect(await leg(sketch(drawing, ways), "12")).toMatchObject({ metres: 200 });
    expect(await leg(sketch(drawing, ways, { relations }), "12")).toMatchObject({ metres: 1447 });
  });

  test("a street that leads only off the map can still be left", async () => {
    const map = sketch("A-1-B-2-C-D", { AB: {}, BC: {}, CD: { oneway: "yes" } });
    expect([await leg(map, "12"), await leg(map, "21")]).toMatchObject([{ metres: 400 }, { metres: 400 }]);
  });

  test("a ferry takes its duration and five minutes to board, whatever the speed factor", async () => {
    const map = sketch("1--A--X--B--2", {
      "1A": { maxspeed: "36" },
      AXB: { route: "ferry", duration: "0:10" },
      B2: { maxspeed: "36" },
    });
    expect(await leg(map, "12")).toEqual({ metres: 1200, seconds: 960, sails: true });
    expect(await leg(map, "12", { speedFactor: 0.5 })).toMatchObject({ seconds: 1020 });
  });
});

describe("snapping", () => {
  test("passes over tunnels, motorways and scraps of street", async () => {
    const map = sketch("A---------B\n\nC-E1F-----D\n\nG---------H", {
      ABHGA: {},
      AD: { tunnel: "yes" },
      GD: { highway: "motorway", oneway: "no" },
      EF: {},
    });
    const { snaps } = await openRoads(map.path, [...map.places("A"), at(300, -190)]);
    expect(snaps[1].metres).toBeCloseTo(190, 0);
  });

  test("lists every place that is off the map, and says which would fit swapped", async () => {
    const map = sketch(`A${"-".repeat(40)}B${"\n".repeat(40)}C`, { CAB: {} });
    const { lat, lon } = at(500, 0);
    const positions = [{ lat, lon }, at(2500, -2000), at(500, 3000), { lat: lon, lon: lat }];
    expect(await faultsOf(map.path, positions)).toMatchObject([
      { index: 1, reason: "far", metres: expect.closeTo(2000, 0), fitsSwapped: false },
      { index: 2, reason: "outside", metres: expect.closeTo(3000, 0), fitsSwapped: false },
      { index: 3, reason: "outside", fitsSwapped: true },
    ]);
    const { snaps } = await openRoads(map.path, positions.slice(0, 2), { maxSnapMetres: 2500 });
    expect(snaps[1].metres).toBeCloseTo(2000, 0);
  });

  const ISLAND = `A-1-2${"-".repeat(60)}B\nW${" ".repeat(64)}X\nC3-4D`;

  test("never carries a place across the water, however small its island", async () => {
    const map = sketch(ISLAND, { AB: {}, WX: { natural: "coastline" }, CD: {} });
    expect(await faultsOf(map.path, map.places("123"))).toMatchObject([{ index: 2, reason: "unreachable" }]);
  });

  test("takes the network that most of the places are on", async () => {
    const map = sketch(ISLAND, { AB: {}, WX: { natural: "coastline" }, CD: {} });
    expect(await leg(map, "34")).toMatchObject({ metres: 200 });
    expect(await faultsOf(map.path, map.places("134"))).toMatchObject([{ index: 0 }]);
  });
});

describe("the sample town", () => {
  const folder = join(import.meta.dirname, "../../../fixtures/road-matrix");
  const path = join(folder, "town.osm.pbf");
  const [, ...rows] = readFileSync(join(folder, "shops.csv"), "utf8").trim().split("\n");
  const shops = rows.map((row) => row.split(",")).map(([name, lat, lon]) => ({ name, lat: +lat, lon: +lon }));
  const island = shops.findIndex(({ name }) => name === "Island Stores");

  test("has a shop that only the ferry reaches", async () => {
    const { sails } = await (await openRoads(path, shops)).table();
    expect([...sails.subarray(0, shops.length)]).toEqual(shops.map((_, i) => +(i === island)));
    expect(await faultsOf(path, shops, { avoid: ["ferry"] })).toMatchObject([
      { index: island, reason: "unreachable" },
    ]);
  });

  test("gives the streets in view, by class", async () => {
    const roads = await openRoads(path, shops);
    const around = (places, margin) =>
      boxAround(
        places.map(({ lat, lon }) => [lon, lat]),
        margin,
      );
    const all = roads.streets(around(shops, 0.2));
    expect(all.ferry).toHaveLength(2);
    expect(all.water).toHaveLength(3);
    const west = roads.streets(around([shops[0], shops[6]], 0.1));
    expect(west.ferry).toEqual([]);
    expect(west.minor.length).toBeGreaterThan(10);
    expect(west.minor.length).toBeLessThan(all.minor.length / 4);
  });

  test.each([{ profile: "bus" }, { avoid: ["ferries"] }, { speedFactor: Number.NaN }])(
    "refuses %o",
    async (options) => {
      await expect(openRoads(path, shops, options)).rejects.toThrow(/; expected/);
    },
  );

  test("reports progress, and stops when it is aborted", async () => {
    const controller = new AbortController();
    const labels = [];
    const onProgress = (_, label) => {
      labels.push(label);
      controller.abort(new Error("enough"));
    };
    await expect(openRoads(path, shops, { onProgress, signal: controller.signal })).rejects.toThrow("enough");
    expect(labels).toEqual(["reading the map"]);
  });
});
