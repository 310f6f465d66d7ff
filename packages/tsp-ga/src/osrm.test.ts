import { expect, test } from "vitest";
import { fromPlaces, solveTour, withDrivingTimes } from "./index.ts";
import { drivingSeconds, type MockOptions, mockOsrm, sendJson } from "./testing/mock-osrm.ts";
import { randomPoints } from "./testing/oracle.ts";

const placesOf = (count: number) =>
  randomPoints(count, 1).map(({ x, y }, i) => ({ name: `p${i}`, lat: 35 + y / 1000, lon: 135 + x / 1000 }));
const three = placesOf(3);

test.each([
  [101, 100, 3],
  [23, 6, 2 + 16],
])("%d places from a server of tables of %d take %d requests", async (count, maxTableSize, requestCount) => {
  const { url, requests } = await mockOsrm({ maxTableSize });
  const places = placesOf(count);
  const { costs, unit } = await withDrivingTimes(fromPlaces(places), url);
  const asSent = places.map(({ lon, lat }): [number, number] => [+lon.toFixed(9), +lat.toFixed(9)]);
  const wanted = asSent.flatMap((from) => asSent.map((to) => drivingSeconds(from, to)));
  expect({ costs, unit }).toEqual({
    costs: { metric: "matrix", size: count, matrix: Float64Array.from(wanted) },
    unit: "s",
  });
  expect(requests).toHaveLength(requestCount);
});

test("keeps the address's path, profile and query, and puts longitude first", async () => {
  const { url, requests } = await mockOsrm();
  const problem = fromPlaces([
    { lat: 1e-7, lon: 2 },
    { lat: 3, lon: -4.5 },
  ]);
  await withDrivingTimes(problem, `${url}/maps/`);
  await withDrivingTimes(problem, `${url}/table/v1/foot?key=1`);
  expect(requests).toEqual([
    "/maps/table/v1/driving/2,0.0000001;-4.5,3?annotations=duration",
    "/table/v1/foot/2,0.0000001;-4.5,3?key=1&annotations=duration",
  ]);
});

test("null is no route, and a place that has none is named", async () => {
  const isIsland = ([lon]: number[]) => Math.abs(lon - three[1].lon) < 1e-9;
  const { url } = await mockOsrm({ seconds: (from, to) => (isIsland(from) || isIsland(to) ? null : 60) });
  const problem = await withDrivingTimes(fromPlaces(three), url);
  await expect(solveTour(problem)).rejects.toThrow('unreachable: no route leads to "p1"');
});

test("asks again after a fault of the server's", async () => {
  const { url, requests } = await mockOsrm({
    intercept: (response, index) => index === 0 && sendJson(response, 503, {}),
  });
  expect((await withDrivingTimes(fromPlaces(three), url)).unit).toBe("s");
  expect(requests).toHaveLength(2);
});

test("gives up on a silent server", async () => {
  const { url } = await mockOsrm({ intercept: () => true });
  await expect(withDrivingTimes(fromPlaces(three), url, { timeout: 0.05 })).rejects.toThrow(
    "did not answer within 0.05 s (tried 3 times)",
  );
});

test("warns of places that are far from a road", async () => {
  const { url } = await mockOsrm({ snapMetres: () => 2000 });
  const warnings: string[] = [];
  await withDrivingTimes(fromPlaces(three), url, { onWarning: (message) => warnings.push(message) });
  expect(warnings).toEqual(['the OSRM server moved "p0", "p1", "p2" more than 1 km to reach a road']);
});

const replying = (status: number, body: unknown): MockOptions => ({
  intercept: (response) => sendJson(response, status, body),
});

test.each<[MockOptions, string]>([
  [{ snapMetres: () => 8e6 }, 'has no road within 8000 km of "p0"'],
  [
    replying(400, { code: "NoSegment", message: "Could not find a matching segment for coordinate 2" }),
    'no road near "p2"',
  ],
  [
    replying(400, { code: "InvalidQuery", message: "Query string malformed" }),
    "InvalidQuery Query string malformed",
  ],
  [replying(200, { code: "Ok", durations: [[0, 1]] }), "did not send the 3 by 3 durations"],
  [replying(404, "<html>"), "answered HTTP 404"],
  [
    { intercept: (response) => !!response.writeHead(302, { location: "/elsewhere" }).end() },
    "answered HTTP 302",
  ],
])("fails at once on %j", async (options, message) => {
  const { url, requests } = await mockOsrm(options);
  await expect(withDrivingTimes(fromPlaces(three), url)).rejects.toThrow(message);
  expect(requests).toHaveLength(1);
});
