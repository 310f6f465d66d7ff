import { describe, expect, test } from "vitest";
import { fromPlaces, readTour } from "../index.ts";

describe("tours", () => {
  const problem = fromPlaces(["a", "b c", "d"].map((name) => ({ name, lat: 0, lon: 0 })));

  test.each([
    "TYPE : TOUR\nTOUR_SECTION\n3 1\n2\n-1\n1 2 3 -1",
    "3 1 2",
    "[2, 0, 1]",
    "d\na\nb c\n",
    'd a "b c"',
    "d a b c",
    "name\nd\na\nb c",
    "Name,lat\nd,0\na,0\nb c,0",
    "order,id,name\n1,3,\n2,1,\n3,2,",
    "order,id,name\n1,1,d\n2,2,a\n3,3,b c",
    JSON.stringify({
      ...{ type: "tour", length: 0, unit: "m", closed: true },
      stops: ["d", "a", "b c"].map((name, i) => ({ id: i + 1, name, leg: 0 })),
    }),
  ])("reads %j", (text) => {
    expect(readTour(text, problem)).toEqual([3, 1, 2]);
  });

  test("tells namesakes in a map file apart by their positions", () => {
    const twins = fromPlaces([1, 2, 3].map((lat) => ({ name: "Mart", lat, lon: 0.5 })));
    const points = [3, 1, 2].map((lat) => `<rtept lat="${lat}" lon="0.5"><name>Mart</name></rtept>`);
    expect(readTour(`<gpx><rte>${points.join("")}</rte></gpx>`, twins)).toEqual([3, 1, 2]);
  });

  test("refuses rows that are numbered out of turn", () => {
    expect(() => readTour("name,order\na,2\nb c,3\nd,1", problem)).toThrow(
      'do not follow the column "order"',
    );
  });
});
