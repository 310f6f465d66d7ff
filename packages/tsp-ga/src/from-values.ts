import { InputError } from "@karakuri/core";
import { AXES, tabulate } from "./distance.ts";
import {
  checkCoordinate,
  checkCost,
  checkCount,
  checkDegrees,
  MOST_MATRIX_ROWS,
  MOST_POINTS,
} from "./limits.ts";
import { type Problem, problemAt } from "./problem.ts";

interface Labels {
  name?: string;
  properties?: Record<string, unknown>;
}

function checkSize(count: number, most: number): void {
  if (count === 0) throw new InputError("has no places");
  checkCount(count, most, "places");
}

function labelsOf(places: readonly Labels[]): Pick<Problem, "names" | "properties"> {
  return {
    names: places.map(({ name = "" }) => name),
    properties: places.map(({ properties }) => properties),
  };
}

/** Places on Earth, in degrees. Costs are geodesic metres. */
export function fromPlaces(places: readonly (Labels & { lat: number; lon: number })[]): Problem {
  checkSize(places.length, MOST_POINTS);
  const coordinates = new Float64Array(AXES * places.length);
  for (const [i, { lat, lon }] of places.entries()) {
    checkDegrees(lat, lon, {}, `place ${i + 1}: `);
    coordinates.set([lat, lon], AXES * i);
  }
  return { ...problemAt("earth", coordinates), ...labelsOf(places) };
}

/** Points in a plane or in space. Costs are straight lines, not rounded. */
export function fromPoints(points: readonly (Labels & { x: number; y: number; z?: number })[]): Problem {
  checkSize(points.length, MOST_POINTS);
  const coordinates = new Float64Array(AXES * points.length);
  for (const [i, { x, y, z = 0 }] of points.entries()) {
    const checked = [x, y, z].map((value, axis) =>
      checkCoordinate(value, `point ${i + 1}: ${"xyz"[axis]}`, {}),
    );
    coordinates.set(checked, AXES * i);
  }
  const space = points.some(({ z }) => z !== undefined) ? "solid" : "plane";
  return { ...problemAt(space, coordinates), ...labelsOf(points) };
}

/** `rows[from][to]` is a cost, or null or Infinity where there is no way. The diagonal is ignored. */
export function fromMatrix(rows: readonly ArrayLike<number | null>[]): Problem {
  const size = rows.length;
  checkSize(size, MOST_MATRIX_ROWS);
  const odd = rows.findIndex((row) => row.length !== size);
  if (odd >= 0)
    throw new InputError(`row ${odd + 1} has ${rows[odd].length} costs; expected ${size}, one for each row`);
  const matrix = tabulate((from, to) => checkCost(rows[from][to] ?? Infinity, {}), size);
  return { costs: { metric: "matrix", matrix, size }, unit: "cost" };
}
