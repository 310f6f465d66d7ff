import { InputError } from "@karakuri/core";
import { listPlaces, type Places } from "../places.ts";
import { AXES } from "../weights.ts";

/** Degrees that locate a building have more decimals than this many. */
const COARSE_DECIMALS = 2;

/**
 * A warning, if coordinates that read well are unlikely to mean what they were taken for. A place at 0, 0 that is far
 * from all the others would spoil the answer, and is refused.
 */
export function doubtAbout(places: Places): string | undefined {
  const { positions } = places;
  if (positions?.space === "earth") return doubtAboutPlaces(places, positions.coordinates);
  if (positions?.space !== "plane" || !looksLikeMap(positions.coordinates)) return undefined;
  return "took x and y for a plane, though they look like degrees; if they are, head them lon and lat, or give --input-format places";
}

function doubtAboutPlaces(places: Places, coordinates: Float64Array): string | undefined {
  const count = coordinates.length / AXES;
  if (coordinates.every(Number.isInteger)) {
    const hint = "for x and y, head the columns so, or give --input-format points";
    return count > 3 ? `took whole numbers for degrees of latitude and longitude; ${hint}` : undefined;
  }
  const isAtOrigin = (place: number): boolean =>
    coordinates[AXES * place] === 0 && coordinates[AXES * place + 1] === 0;
  const lost = Array.from({ length: count }, (_, place) => place).filter(isAtOrigin);
  if (lost.length === 0) return undefined;
  const doubt = `latitude 0, longitude 0 is at sea, and often means an address not found: ${listPlaces(places, lost)}`;
  const others = coordinates.filter((_, i) => !isAtOrigin(Math.floor(i / AXES)));
  if (others.length < 2 * AXES || remoteness(others) <= 1) return doubt;
  throw new InputError(`${doubt}; mend the position, or give --input-format places to keep it`);
}

/** How far the origin is from the box round these points, in diagonals of the box. */
function remoteness(coordinates: Float64Array): number {
  const [x, y] = [0, 1].map((axis) => rangeOf(coordinates, axis));
  const gap = Math.hypot(...[x, y].map(({ least, most }) => Math.max(0, least, -most)));
  return gap / Math.hypot(x.most - x.least, y.most - y.least);
}

/** GIS tools head degrees X and Y. They are finely given, and unlike a drawing's points, far from the origin. */
function looksLikeMap(coordinates: Float64Array): boolean {
  const reaches = [0, 1]
    .map((axis) => rangeOf(coordinates, axis))
    .map(({ least, most }) => Math.max(-least, most));
  if (Math.max(...reaches) > 180 || Math.min(...reaches) > 90) return false;
  if (remoteness(coordinates) <= 0.5) return false;
  const fine = coordinates.filter((value) => value !== Number(value.toFixed(COARSE_DECIMALS)));
  return fine.length > coordinates.length / AXES;
}

function rangeOf(coordinates: Float64Array, axis: number): { least: number; most: number } {
  let [least, most] = [Infinity, -Infinity];
  for (let i = axis; i < coordinates.length; i += AXES) {
    least = Math.min(least, coordinates[i]);
    most = Math.max(most, coordinates[i]);
  }
  return { least, most };
}
