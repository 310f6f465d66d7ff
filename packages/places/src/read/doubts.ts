import { listPlaces, type Places } from "../places.ts";
import { AXES } from "../weights.ts";

/** Degrees that locate a building have more decimals than this many. */
const COARSE_DECIMALS = 2;

/** A warning, if coordinates that read well are unlikely to mean what they were taken for. */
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
  const lost = Array.from({ length: count }, (_, place) => place).filter(
    (place) => coordinates[AXES * place] === 0 && coordinates[AXES * place + 1] === 0,
  );
  if (lost.length === 0) return undefined;
  return `latitude 0, longitude 0 is at sea, and often means an address not found: ${listPlaces(places, lost)}`;
}

/** GIS tools head degrees X and Y. They are finely given, and unlike a drawing's points, far from the origin. */
function looksLikeMap(coordinates: Float64Array): boolean {
  const [x, y] = [0, 1].map((axis) => rangeOf(coordinates, axis));
  const reaches = [x, y].map(({ least, most }) => Math.max(-least, most));
  if (Math.max(...reaches) > 180 || Math.min(...reaches) > 90) return false;
  const gap = Math.hypot(...[x, y].map(({ least, most }) => Math.max(0, least, -most)));
  if (2 * gap <= Math.hypot(x.most - x.least, y.most - y.least)) return false;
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
