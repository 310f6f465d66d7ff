// Whole positions in one cell, as map apps, cameras and GIS tools save them.
import { headingKey } from "@karakuri/table";
import { parseAngle, signed } from "./degrees.ts";

const NUMBER = String.raw`([-+]?\d+(?:\.\d+)?(?:e[-+]?\d+)?)`;
const NUMBER_PAIR = new RegExp(String.raw`^[([]?\s*${NUMBER}\s*[,;\s]\s*${NUMBER}\s*[)\]]?$`, "i");
const WKT_POINT = new RegExp(
  String.raw`^(?:SRID=4326;)?(?:MULTI)?POINT ?Z?[ (]+${NUMBER} +${NUMBER}(?: +[-+\d.]+)?[ )]+$`,
  "i",
);
const WKT_LINE = /^(?:SRID=4326;)?(?:MULTI)?LINESTRING\b/i;
const LONGEST_PAIR = 80;

const LAT_LON =
  /^(?:wkt|(?:the)?geom(?:etry)?|lat(?:itude)?(?:lon|lng|long|longitude)|gps|(?:gps|geo)?(?:location|position|point|coord(?:inate)?s?)|coordenadas|coordonnées(?:gps)?|koordinaten|緯度経度|座標|位置)$/;
const LON_LAT = /^(?:(?:lon|lng|long|longitude)lat(?:itude)?|経度緯度)$/;

export type LatLon = [lat: number, lon: number];

export function headsPairs(heading: string): boolean {
  return LAT_LON.test(headingKey(heading)) || LON_LAT.test(headingKey(heading));
}

export function isLine(cell: string): boolean {
  return WKT_LINE.test(cell);
}

/** Hemispheres say which half is which, and WKT has longitude first. Otherwise the heading decides. */
export function parsePair(cell: string, heading = ""): LatLon | undefined {
  if (cell.length > LONGEST_PAIR) return undefined;
  const point = WKT_POINT.exec(cell);
  if (point) return [Number(point[2]), Number(point[1])];
  const numbers = NUMBER_PAIR.exec(cell);
  if (!numbers) return parseAngles(cell);
  const isLonFirst = /^\W*(?:lon|lng|経度)|\([^)]*(?:lon|lng)[^)]*lat/i.test(heading);
  return isLonFirst ? [Number(numbers[2]), Number(numbers[1])] : [Number(numbers[1]), Number(numbers[2])];
}

/** Tries each gap, since the halves of `N 51° 28.872 W 0° 00.630` have gaps of their own. */
function parseAngles(cell: string): LatLon | undefined {
  for (const { index, 0: gap } of cell.matchAll(/[,;]? +|[,;]/g)) {
    const [first, second] = [cell.slice(0, index), cell.slice(index + gap.length)].map(parseAngle);
    if (!first || !second) continue;
    const sides = `${first.side ?? ""}${second.side ?? ""}`;
    if (/^[NS][EW]$/.test(sides) || (sides === "" && /^[,;] /.test(gap)))
      return [signed(first), signed(second)];
    if (/^[EW][NS]$/.test(sides)) return [signed(second), signed(first)];
  }
  return undefined;
}
