import { expect, test } from "vitest";
import {
  evaluateTour,
  fromPlaces,
  readProblem,
  readTour,
  toCsv,
  toGeoJson,
  toGpx,
  toKml,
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

test("GPX has no longitude of 180, even by rounding", () => {
  const edge = fromPlaces([180, 179.9999999999].map((lon) => ({ lat: 0, lon })));
  expect(toGpx(evaluateTour(edge, [1, 2])).match(/lon="[^"]*"/g)).toEqual(Array(3).fill('lon="-180"'));
});

test.each([toCsv, toGeoJson, toKml])("what %o writes reads back as the same places", (write) => {
  const problem = readProblem(
    'name,lat,lon,id,note\n@Home,35.1,135.1,007,<b>\n"# 2, B",35.2,135.3,008,=1\nC,35.3,135.1,009,x',
  );
  expect(readProblem(write(evaluateTour(problem, [1, 2, 3]))).places).toEqual(problem.places);
});
