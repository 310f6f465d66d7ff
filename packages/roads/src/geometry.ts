export interface Position {
  lat: number;
  lon: number;
}

/** In GeoJSON's order. */
export type Point = [lon: number, lat: number];

export interface Box {
  south: number;
  west: number;
  north: number;
  east: number;
}

/** Coordinates in whole units, as OpenStreetMap stores them. */
export interface Points {
  lat: Int32Array;
  lon: Int32Array;
}

export const UNITS_PER_DEGREE = 1e7;
const RADIANS_PER_DEGREE = Math.PI / 180;
/** Of latitude, on a sphere of the Earth's mean radius. */
export const METRES_PER_DEGREE = 6_371_008.8 * RADIANS_PER_DEGREE;

/** How long a degree of longitude is, beside one of latitude. */
export function lonScale(lat: number): number {
  return Math.cos(lat * RADIANS_PER_DEGREE);
}

/** The great-circle distance, by the haversine formula. */
export function metresBetween(latA: number, lonA: number, latB: number, lonB: number): number {
  const north = Math.sin(((latB - latA) * RADIANS_PER_DEGREE) / 2);
  const east = Math.sin(((lonB - lonA) * RADIANS_PER_DEGREE) / 2);
  const haversine = north * north + east * east * lonScale(latA) * lonScale(latB);
  return (2 * Math.asin(Math.min(1, Math.sqrt(haversine))) * METRES_PER_DEGREE) / RADIANS_PER_DEGREE;
}

/** The length of the line through the points from `first` to `last`. */
export function metresAlong({ lat, lon }: Points, first: number, last: number): number {
  let metres = 0;
  for (let i = first; i < last; i++) {
    metres += metresBetween(
      lat[i] / UNITS_PER_DEGREE,
      lon[i] / UNITS_PER_DEGREE,
      lat[i + 1] / UNITS_PER_DEGREE,
      lon[i + 1] / UNITS_PER_DEGREE,
    );
  }
  return metres;
}

/** Degrees clockwise from north, from one point to another nearby. */
export function bearing({ lat, lon }: Points, from: number, to: number): number {
  const east = (lon[to] - lon[from]) * lonScale(lat[from] / UNITS_PER_DEGREE);
  return Math.atan2(east, lat[to] - lat[from]) / RADIANS_PER_DEGREE;
}

export function pointAt({ lat, lon }: Points, index: number): Point {
  return [lon[index] / UNITS_PER_DEGREE, lat[index] / UNITS_PER_DEGREE];
}

export function contains({ south, west, north, east }: Box, lat: number, lon: number): boolean {
  return lat >= south && lat <= north && lon >= west && lon <= east;
}

export function diagonalMetres({ south, west, north, east }: Box): number {
  return metresBetween(south, west, north, east);
}

/** The box with at least `metres` more on every side. */
export function widen({ south, west, north, east }: Box, metres: number): Box {
  const height = metres / METRES_PER_DEGREE;
  const width = Math.min(360, height / lonScale(Math.min(90, Math.max(-south, north) + height)));
  return { south: south - height, west: west - width, north: north + height, east: east + width };
}

/** The least box that holds the points, widened by a fraction of its diagonal. */
export function boxAround(points: Iterable<readonly number[]>, marginFraction = 0): Box {
  const box = { south: Infinity, west: Infinity, north: -Infinity, east: -Infinity };
  for (const [lon, lat] of points) {
    box.south = Math.min(box.south, lat);
    box.west = Math.min(box.west, lon);
    box.north = Math.max(box.north, lat);
    box.east = Math.max(box.east, lon);
  }
  return marginFraction > 0 ? widen(box, marginFraction * diagonalMetres(box)) : box;
}
