import { expect, test } from "vitest";
import {
  evaluateTour,
  fromPlaces,
  readProblem,
  readTour,
  toCsv,
  toGeoJson,
  toGpx,
  toTsplibTour,
} from "../index.ts";

test("CSV has legs, totals, the way home and the input's columns, and starts no formula", () => {
  const problem = readProblem('name,x,y,id,note\n=A1,0,0,007,"a,b"\nB,-3,4,008,@x');
  expect(toCsv(evaluateTour(problem, [1, 2])).split("\n")).toEqual([
    "order,id,name,x,y,leg,total,input_id,note",
    `1,1,"'=A1",0,0,0,0,007,"a,b"`,
    `2,2,B,-3,4,5,5,008,"'@x"`,
    `3,1,"'=A1",0,0,5,10,007,"a,b"`,
    "",
  ]);
});

const pacific = fromPlaces([
  { name: "<a> & \u0001b", lat: 10, lon: 179, properties: { boxes: 3 } },
  { name: "c", lat: 20, lon: -179 },
]);

test("GeoJSON cuts its line at the antimeridian, and reads back", () => {
  const text = toGeoJson(evaluateTour(pacific, [1, 2], { open: true }));
  const [line, first] = JSON.parse(text).features;
  expect(JSON.stringify(line.geometry.coordinates)).toBe("[[[179,10],[180,15]],[[-180,15],[-179,20]]]");
  expect(first.properties).toMatchObject({ order: 1, boxes: 3 });
  expect(readProblem(text)).toMatchObject({ costs: pacific.costs, places: { names: pacific.places.names } });
});

test("GPX escapes names, and returns to the start", () => {
  const points = toGpx(evaluateTour(pacific, [1, 2])).match(/<rtept.*/g);
  const first = '<rtept lat="10" lon="179"><name>&lt;a&gt; &amp;  b</name><desc>boxes: 3</desc></rtept>';
  expect(points).toEqual([first, '<rtept lat="20" lon="-179"><name>c</name></rtept>', first]);
});

test.each([toTsplibTour, toCsv, JSON.stringify])("%o can be evaluated again", (write) => {
  const tour = evaluateTour(pacific, [2, 1]);
  expect(evaluateTour(pacific, readTour(write(tour), pacific))).toEqual(tour);
});
