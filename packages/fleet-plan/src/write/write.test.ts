import { expect, test } from "vitest";
import { fromStops, planFleet, toCsv, toGeoJson, toGpx, toHtml } from "../index.ts";

const HOSTILE = '=<img src=x onerror="a">';
const stops = Array.from({ length: 7 }, (_, i) => ({
  name: i === 0 ? "Depot" : `${HOSTILE}${i}`,
  lat: 50,
  lon: i / 100,
  kg: i,
  address: HOSTILE,
  phone: i === 1 ? "+44 (0)20 7946-0000" : 'javascript:"a"',
  notes: HOSTILE,
  driver: HOSTILE,
}));
const fleet = await planFleet(fromStops(stops, { open: true }), { effort: 10, threads: 1 });
const linksIn = (html) =>
  [...html.matchAll(/href="(.*?)"/g)].map(([, href]) => href.replaceAll("&#38;", "&"));

test("users' text stays text", () => {
  expect(toHtml({ ...fleet, name: HOSTILE }) + toGpx(fleet)).not.toContain("<img");
  expect(toCsv(fleet)).not.toMatch(/(?:^|,)"?=/m);
  expect(linksIn(toHtml(fleet)).filter((href) => !/^(?:https:|#)/.test(href))).toEqual(["tel:+442079460000"]);
});

test("a link leads through four stops, or as many as are asked for", () => {
  expect(linksIn(toHtml(fleet)).filter((href) => href.includes("waypoint"))).toEqual([
    "https://www.google.com/maps/dir/?api=1&destination=50,0.04&waypoints=50,0.01%7C50,0.02%7C50,0.03&travelmode=driving",
    "https://www.google.com/maps/dir/?api=1&destination=50,0.06&waypoints=50,0.05&travelmode=driving",
  ]);
  expect(linksIn(toHtml(fleet, { maps: "apple", linkStops: 3 }))).toContain(
    "https://maps.apple.com/directions?destination=50,0.03&waypoint=50,0.01&waypoint=50,0.02&mode=driving",
  );
});

test("the loading list begins with the last stop", () => {
  const list = toHtml(fleet).split('class="loading"')[1];
  expect([...list.matchAll(/<b>(\d)<\/b>/g)].map(([, number]) => number).join("")).toBe("654321");
});

test("GeoJSON has a line for the vehicle and a point for each step", () => {
  const { features } = JSON.parse(toGeoJson(fleet));
  expect(features.map(({ geometry }) => geometry.type)).toEqual([
    "LineString",
    ...new Array(7).fill("Point"),
  ]);
});
