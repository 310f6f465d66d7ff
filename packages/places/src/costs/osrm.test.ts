import { Random } from "@karakuri/runtime";
import { expect, test } from "vitest";
import { fetchCosts, fromPlaces } from "../index.ts";
import { drivingSeconds, type MockOptions, mockOsrm, sendJson } from "../testing/mock-osrm.ts";

const random = new Random(1);
const placesOf = (count: number) =>
  Array.from({ length: count }, (_, i) => ({
    name: `p${i}`,
    lat: 35 + random.below(1000) / 1000,
    lon: 135 + random.below(1000) / 1000,
  }));
const three = placesOf(3);

test.each([
  [101, 100, 3],
  [23, 6, 2 + 16],
])("%d places from a server of tables of %d take %d requests", async (count, maxTableSize, requestCount) => {
  const { url, requests } = await mockOsrm({ maxTableSize });
  const places = placesOf(count);
  const { seconds, metres } = await fetchCosts(fromPlaces(places).places, url);
  const asSent = places.map(({ lon, lat }): [number, number] => [+lon.toFixed(9), +lat.toFixed(9)]);
  const wanted = asSent.flatMap((from) => asSent.map((to) => drivingSeconds(from, to)));
  expect(seconds).toEqual({ metric: "matrix", size: count, matrix: Float64Array.from(wanted) });
  expect(metres).toMatchObject({ matrix: Float64Array.from(wanted, (time) => 10 * time) });
  expect(requests).toHaveLength(requestCount);
});

test("keeps the address's path, profile and query, and puts longitude first", async () => {
  const { url, requests } = await mockOsrm();
  const problem = fromPlaces([
    { lat: 1e-7, lon: 2 },
    { lat: 3, lon: -4.5 },
  ]);
  await fetchCosts(problem.places, `${url}/maps/`);
  await fetchCosts(problem.places, `${url}/table/v1/foot?key=1`);
  expect(requests).toEqual([
    "/maps/table/v1/driving/2,0.0000001;-4.5,3?annotations=duration,distance",
    "/table/v1/foot/2,0.0000001;-4.5,3?key=1&annotations=duration,distance",
  ]);
});

test("null is no route", async () => {
  const isIsland = ([lon]: number[]) => Math.abs(lon - three[1].lon) < 1e-9;
  const { url } = await mockOsrm({ seconds: (from, to) => (isIsland(from) || isIsland(to) ? null : 60) });
  const { seconds } = await fetchCosts(fromPlaces(three).places, url);
  expect(seconds.matrix.slice(0, 3)).toEqual(Float64Array.of(0, Infinity, 60));
});

test("asks again after a fault of the server's", async () => {
  const { url, requests } = await mockOsrm({
    intercept: (response, index) => index === 0 && sendJson(response, 503, {}),
  });
  expect((await fetchCosts(fromPlaces(three).places, url)).seconds.size).toBe(3);
  expect(requests).toHaveLength(2);
});

test("waits until the date in Retry-After", async () => {
  const date = new Date(Date.now() + 2000).toUTCString();
  const { url } = await mockOsrm({
    intercept: (response, index) => index === 0 && !!response.writeHead(429, { "retry-after": date }).end(),
  });
  await fetchCosts(fromPlaces(three).places, url);
  // A timer may fire a millisecond early.
  expect(Date.now() + 5).toBeGreaterThan(Date.parse(date));
});

test("gives up on a silent server", async () => {
  const { url } = await mockOsrm({ intercept: () => true });
  await expect(fetchCosts(fromPlaces(three).places, url, { timeout: 0.05 })).rejects.toThrow(
    "did not answer within 0.05 s (tried 3 times)",
  );
});

test("warns of places that are far from a road", async () => {
  const { url } = await mockOsrm({ snapMetres: () => 2000 });
  const warnings: string[] = [];
  await fetchCosts(fromPlaces(three).places, url, { onWarning: (message) => warnings.push(message) });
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
  [{ seconds: () => -1 }, "sent a duration of -1"],
  [replying(404, "<html>"), "answered HTTP 404"],
  [
    { intercept: (response) => !!response.writeHead(302, { location: "/elsewhere" }).end() },
    "answered HTTP 302",
  ],
])("fails at once on %j", async (options, message) => {
  const { url, requests } = await mockOsrm(options);
  await expect(fetchCosts(fromPlaces(three).places, url)).rejects.toThrow(message);
  expect(requests).toHaveLength(1);
});
