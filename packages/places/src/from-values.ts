import { checkLimit, InputError } from "@karakuri/core";
import { checkCost, coordinateFault, degreesFault, MOST_MATRIX_ROWS, MOST_POINTS } from "./limits.ts";
import { type Network, networkAt, networkOfMatrix } from "./network.ts";
import type { Fields, Places } from "./places.ts";
import { AXES, type Matrix, matrixWeights } from "./weights.ts";

interface Labels {
  name?: string;
  properties?: Fields;
}

export type GivenPlace = Labels & { lat: number } & ({ lon: number } | { lng: number });
type GivenPoint = Labels & { x: number; y: number; z?: number };

type CostRows = readonly ArrayLike<number | null>[];

function isAbsent(value: unknown): value is null | undefined {
  return value === undefined || value === null || value === "";
}

function checkSize(count: number, most: number): void {
  if (count === 0) throw new InputError("has no places");
  checkLimit(count, most, "places");
}

/** Every field but the name and the position is carried, along with any under `properties`. */
function labelsOf(items: readonly Labels[], axes: string[]): Pick<Places, "names" | "properties"> {
  const own = ["name", "properties", ...axes];
  return {
    names: items.map(({ name }) => String(name ?? "")),
    properties: items.map((item) => {
      const others = Object.entries(item).filter(([field]) => !own.includes(field));
      return others.length === 0 ? item.properties : { ...Object.fromEntries(others), ...item.properties };
    }),
  };
}

/** Places on Earth, in degrees. Costs are geodesic metres. */
export function fromPlaces<Given extends GivenPlace>(places: readonly Given[]): Network {
  checkSize(places.length, MOST_POINTS);
  const coordinates = new Float64Array(AXES * places.length);
  for (const [i, place] of places.entries()) {
    const { lat, lng, lon = lng }: { lat?: number; lon?: number; lng?: number } = place;
    // A null from a database would otherwise count as 0.
    if (isAbsent(lat) || isAbsent(lon)) throw new InputError(`place ${i + 1} needs lat, and lon or lng`);
    const fault = degreesFault(lat, lon);
    if (fault) throw new InputError(`place ${i + 1}: ${fault}`);
    coordinates.set([lat, lon], AXES * i);
  }
  return networkAt("earth", coordinates, labelsOf(places, ["lat", "lon", "lng"]));
}

/** Points in a plane or in space. Costs are straight lines, not rounded. */
export function fromPoints<Given extends GivenPoint>(points: readonly Given[]): Network {
  checkSize(points.length, MOST_POINTS);
  const coordinates = new Float64Array(AXES * points.length);
  for (const [i, { x, y, z = 0 }] of points.entries()) {
    const fault = [x, y, z].map((value, axis) => coordinateFault(value ?? Number.NaN, axis)).find(Boolean);
    if (fault) throw new InputError(`point ${i + 1}: ${fault}`);
    coordinates.set([x, y, z], AXES * i);
  }
  const space = points.some(({ z }) => z !== undefined) ? "solid" : "plane";
  return networkAt(space, coordinates, labelsOf(points, ["x", "y", "z"]));
}

export function matrixOfRows(rows: CostRows): Matrix {
  const size = rows.length;
  checkSize(size, MOST_MATRIX_ROWS);
  const odd = rows.findIndex((row) => row.length !== size);
  if (odd >= 0)
    throw new InputError(`row ${odd + 1} has ${rows[odd].length} costs; expected ${size}, one for each row`);
  return matrixWeights((from, to) => checkCost(rows[from][to] ?? Infinity, {}), size);
}

/** `rows[from][to]` is a cost, or null or Infinity where there is no way. The diagonal is ignored. */
export function fromMatrix(rows: CostRows): Network {
  return networkOfMatrix(matrixOfRows(rows), "cost");
}
