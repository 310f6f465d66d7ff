import { type Box, boxAround, contains, diagonalMetres, type Position, widen } from "../geometry.ts";
import type { PbfFile } from "../pbf/file.ts";

/** A smaller file is read whole, so that one cached graph serves every list of places. */
const MIN_CROPPED_BYTES = 16 << 20;
/** Routes between places in a town seldom stray more than 2 km from their box. */
const MIN_MARGIN_METRES = 5000;
/** Main roads are kept this many margins out. */
const MAIN_ROAD_REACH = 6;
/** How much wider the second try is. */
const WIDENING = 5;
/** Sides are rounded outwards to this, so that much the same places find the same cached graph. */
const GRID_DEGREES = 1 / 32;
/** A place this far beyond the extract's stated bounds is a mistake, and must not widen the crop. */
const STRAY_METRES = 100_000;

/** The part of a large extract that is read. */
export interface Crop {
  /** Every street that touches this box. */
  detailed: Box;
  /** Main roads and ferries within this one. */
  outer: Box;
}

function onGrid({ south, west, north, east }: Box): Box {
  const down = (degrees: number): number => Math.floor(degrees / GRID_DEGREES) * GRID_DEGREES;
  return { south: down(south), west: down(west), north: -down(-north), east: -down(-east) };
}

/** The crops to try, until one links all the places. Undefined stands for the whole file. */
export function cropsFor(
  file: PbfFile,
  positions: readonly Position[],
  snapMetres: number,
): (Crop | undefined)[] {
  if (file.size < MIN_CROPPED_BYTES) return [undefined];
  const plausible = file.bounds && widen(file.bounds, STRAY_METRES);
  const kept = positions.filter(({ lat, lon }) => !plausible || contains(plausible, lat, lon));
  const box = boxAround((kept.length > 0 ? kept : positions.slice(0, 1)).map(({ lat, lon }) => [lon, lat]));
  const margin = Math.max(MIN_MARGIN_METRES, diagonalMetres(box) / 4, 2 * snapMetres);
  const crops: (Crop | undefined)[] = [];
  for (const metres of [margin, WIDENING * margin]) {
    const detailed = onGrid(widen(box, metres));
    const { bounds } = file;
    if (
      bounds &&
      contains(detailed, bounds.south, bounds.west) &&
      contains(detailed, bounds.north, bounds.east)
    ) {
      return [...crops, undefined];
    }
    crops.push({ detailed, outer: onGrid(widen(detailed, (MAIN_ROAD_REACH - 1) * metres)) });
  }
  return crops;
}
