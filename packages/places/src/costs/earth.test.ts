import fc from "fast-check";
import { expect, test } from "vitest";
import { earthPoints, geodesicDistance, hubenyDistance, lambertDistance, plainDegrees } from "./earth.ts";

const pair = ([lat1, lon1, lat2, lon2]: number[]) => Float64Array.of(lat1, lon1, 0, lat2, lon2, 0);

test.each([
  [[35.681382, 139.766084, 34.687353, 135.525855], 401609.5, 401649.2],
  [[35.68, 139.77, 51.5, -0.13], 9586906.5, 11433734.9],
  [[89, 0, 89, 180], 223387.7, 350878.8],
  [[-17, 179.5, -17, -179.5], 106485.7, 106485.8],
])("%j is %d m by the geodesic and %d m by Hubeny", (degrees, geodesic, hubeny) => {
  expect(geodesicDistance(pair(degrees))(0, 1)).toBeCloseTo(geodesic, 1);
  expect(hubenyDistance(pair(degrees))(0, 1)).toBeCloseTo(hubeny, 1);
});

test("the search's formula stays close to the geodesic, and is the same both ways", () => {
  const angle = (limit: number) =>
    fc.integer({ min: -limit * 1000, max: limit * 1000 }).map((value) => value / 1000);
  const scale = fc.constantFrom(1, 0.1, 0.002, 1e-5);
  const property = fc.property(
    angle(90),
    angle(180),
    angle(90),
    angle(180),
    scale,
    (lat, lon, lat2, lon2, share) => {
      const degrees = pair([lat, lon, lat + (lat2 - lat) * share, lon + (lon2 - lon) * share]);
      const exact = geodesicDistance(degrees)(0, 1);
      const quick = lambertDistance(degrees);
      expect(Math.abs(quick(0, 1) - exact)).toBeLessThanOrEqual(1e-6 + exact * (exact < 1e7 ? 2e-6 : 2e-3));
      expect(quick(1, 0)).toBe(quick(0, 1));
    },
  );
  fc.assert(property, {
    seed: 1,
    numRuns: 2000,
    examples: [
      [0, 0, 0, 180, 1],
      [90, 0, -90, 0, 1],
    ],
  });
});

test("over a short way, the chord between two points on the ellipsoid is the geodesic", () => {
  const degrees = pair([46.5, -12.5, 46.51, -12.49]);
  const [x1, y1, z1, x2, y2, z2] = earthPoints(degrees);
  expect(Math.hypot(x1 - x2, y1 - y2, z1 - z2)).toBeCloseTo(geodesicDistance(degrees)(0, 1), 3);
});

test("degrees are written without an exponent", () => {
  expect([1e-7, 140, -0.5, 0].map(plainDegrees)).toEqual(["0.0000001", "140", "-0.5", "0"]);
});
