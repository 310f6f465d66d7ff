// Tells town from country, which the map does not say, by how much street there is nearby.
import { lonScale, METRES_PER_DEGREE, UNITS_PER_DEGREE } from "../geometry.ts";
import { RANKS } from "../profile/profiles.ts";
import type { Network } from "./network.ts";

const CELL_UNITS = 40_000;
const CELL_KM = ((CELL_UNITS / UNITS_PER_DEGREE) * METRES_PER_DEGREE) / 1000;
const RADIUS_KM = 2;
/** More than there are cells around the equator. */
const CELLS_PER_ROW = 1 << 17;

/** For each section, the kilometres of street to a square kilometre around it. */
export function streetDensities({ points, startPoint, metres, way, extract }: Network): Float32Array {
  const cellOf = (edge: number): number =>
    Math.floor(points.lat[startPoint[edge]] / CELL_UNITS) * CELLS_PER_ROW +
    Math.floor(points.lon[startPoint[edge]] / CELL_UNITS);

  const streetKm = new Map<number, number>();
  for (let edge = 0; edge < startPoint.length; edge++) {
    const { rank, drawn } = extract.ways.kind[way[edge >> 1]];
    if (rank > RANKS.residential || drawn === "ferry") continue;
    const cell = cellOf(edge);
    // Each end has half of the section, but no more of a long one than lies near it.
    streetKm.set(cell, (streetKm.get(cell) ?? 0) + Math.min(RADIUS_KM, metres[edge >> 1] / 2000));
  }

  function densityAround(cell: number): number {
    const lat = (Math.round(cell / CELLS_PER_ROW) * CELL_UNITS) / UNITS_PER_DEGREE;
    const widthKm = CELL_KM * Math.max(0.1, lonScale(lat));
    const rows = Math.floor(RADIUS_KM / CELL_KM);
    let km = 0;
    let cells = 0;
    for (let row = -rows; row <= rows; row++) {
      const columns = Math.floor(Math.sqrt(RADIUS_KM ** 2 - (row * CELL_KM) ** 2) / widthKm);
      for (let column = -columns; column <= columns; column++, cells++) {
        km += streetKm.get(cell + row * CELLS_PER_ROW + column) ?? 0;
      }
    }
    return km / (cells * CELL_KM * widthKm);
  }

  const known = new Map<number, number>();
  const densities = new Float32Array(way.length);
  for (let section = 0; section < way.length; section++) {
    const cell = cellOf(2 * section);
    const density = known.get(cell) ?? densityAround(cell);
    known.set(cell, density);
    densities[section] = density;
  }
  return densities;
}
